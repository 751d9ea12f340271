//! Each move's worth and its cause, in the short terms of `docs/reviewing.md`.

use std::cmp::Reverse;

use super::{
    ExplainedMove, Explanation,
    deeds::{Deed, Voice, deeds, is_gomoku, open_rows},
    grammar::{LONGEST_LIST, Names, agree},
};
use crate::{
    notation::CellStyle,
    rules::{Board, Cell, Value},
    solver::Evaluation,
    sort::sort_by_key,
};

/// Up to this many sentences are all shown, which is always enough for 3x3.
const MOST_SENTENCES: usize = 9;

/// Beyond that, the moves of each value get this many sentences, and one more for the rest.
const SENTENCES_PER_VALUE: usize = 2;

impl ExplainedMove {
    /// The move's worth and its cause, such as `c1 loses in 4: X blocks at a3 and forks.`
    pub fn sentence(&self, style: CellStyle) -> String {
        let names = Names { board: self.board, style };
        format!("{} {}.", names.one(self.cell), self.predicate(names, 1))
    }

    /// What was or may have been better, and why, such as `c1 would have drawn: it blocks.`
    pub fn correction(&self, style: CellStyle) -> Option<String> {
        let names = Names { board: self.board, style };
        let (better, choices) = if self.blunder().is_some() || self.missed().is_some() {
            (self.missed_chance(names), self.right_moves.len())
        } else if let choices @ 1.. = self.safer.len() {
            let cells = names.list(self.safer.iter().copied(), "and");
            (format!("{cells} {} not proven to lose", agree(choices, "is", "are")), choices)
        } else {
            (format!("{} would have held out longer", names.one(self.holds_longer?)), 1)
        };
        let subject = if choices == 1 { "it".into() } else { names.one(self.best) };
        let why = what_it_does(self.best, names).map(|deeds| format!(": {subject} {deeds}"));
        Some(format!("{better}{}.", why.unwrap_or_default()))
    }

    /// Such as `a1 or c1 would have drawn`.
    pub(super) fn missed_chance(&self, names: Names) -> String {
        let result = if self.before == Some(Value::Win) { "won" } else { "drawn" };
        let fives = self.board.threats(self.board.turn());
        match names.list(self.right_moves, "or") {
            _ if is_gomoku(self.board) && !fives.is_empty() => {
                format!("{} would have won at once", names.list(fives, "or"))
            }
            cells if cells.is_empty() => format!("another move would have {result}"),
            cells if self.unproven_moves == 0 => format!("{cells} would have {result}"),
            cells => format!("{cells} would have {result}, and perhaps other moves too"),
        }
    }

    /// The sentence without its subject, so that a group of equal `moves` can share it.
    fn predicate(&self, names: Names, moves: usize) -> String {
        let only = if self.blunder() == Some((Value::Win, Value::Draw)) { "only " } else { "" };
        let detail = match self.evaluation {
            Evaluation::Proven { plies: Some(plies), .. } => format!(" in {plies}"),
            Evaluation::Estimate { score, depth: 1.. } => format!(", estimate {score:+}"),
            _ => String::new(),
        };
        let result = format!("{only}{}{detail}", verb(self.evaluation.value(), moves));

        let subject = agree(moves, "it", "each");
        let is_punished = self.evaluation.value() == Some(Value::Loss) || self.blunder().is_some();
        let cause = match self.reply.filter(|_| is_punished) {
            Some(reply) if deeds(self.board, self.cell).contains(&Deed::Block) => {
                Some(format!("{subject} blocks, but {}", self.punishment(reply, names)))
            }
            Some(reply) => Some(self.punishment(reply, names)),
            None => what_it_does(self.cell, names).map(|deeds| format!("{subject} {deeds}")),
        };
        let link = if is_punished { "; " } else { ", and " };
        let clauses = Vec::from_iter(cause.into_iter().chain(self.trap_clause()));
        if clauses.is_empty() { result } else { format!("{result}: {}", clauses.join(link)) }
    }

    /// What the opponent's reply does, such as `X blocks at a3 and forks`.
    fn punishment(&self, reply: Cell, names: Names) -> String {
        let names = Names { board: self.board.after(self.cell), ..names };
        let (side, cell) = (names.board.turn(), names.one(reply));
        let phrase = |deed: Deed| deed.phrase(reply, Voice::Terse, names);
        match deeds(names.board, reply)[..] {
            [] | [Deed::BlocksFork] => format!("{side} replies {cell}"),
            [Deed::Win] => format!("{side} wins at {cell}"),
            [Deed::Threat, ..] if !is_gomoku(names.board) => {
                format!("{side} plays {cell} and {}", phrase(Deed::Threat))
            }
            [only] => format!("{side} {} at {cell}", phrase(only)),
            [first, next, ..] => format!("{side} {} at {cell} and {}", phrase(first), phrase(next)),
        }
    }

    /// Traps are no excuse for a blunder, and no comfort where the opponent wins at once.
    fn telling_traps(&self) -> Option<usize> {
        let is_of_use = self.blunder().is_none() && self.evaluation.plies() != Some(2);
        self.traps.filter(|&traps| traps > 0 && is_of_use)
    }

    /// Such as `4 of X's 5 replies lose`.
    pub(super) fn trap_clause(&self) -> Option<String> {
        let traps = self.telling_traps()?;
        let cost = match self.evaluation.value()? {
            Value::Loss => agree(traps, "gives the win away", "give the win away"),
            _ => verb(Some(Value::Loss), traps),
        };
        let replies = self.board.legal_moves().len() - 1;
        Some(format!("{traps} of {}'s {replies} replies {cost}", !self.board.turn()))
    }
}

impl Explanation {
    /// Whether there is a choice of moves, and all of them are proven to draw. None is then best.
    pub fn every_move_draws(&self) -> bool {
        let draws = |mv: &ExplainedMove| mv.evaluation.value() == Some(Value::Draw);
        self.moves().len() > 1 && self.moves().iter().all(draws)
    }

    /// The threats on the board, if any matter, such as `X threatens to win at a3.`
    pub fn sentence(&self, style: CellStyle) -> Option<String> {
        let (board, line) = (self.analysis().answer().board(), self.analysis().line());
        let is_won = self.analysis().value() == Some(Value::Win);
        let (names, mover, opponent) = (Names { board, style }, board.turn(), !board.turn());
        let (own, theirs) = (board.threats(mover), board.threats(opponent));
        let (own_cells, their_cells) = (names.list(own, "or"), names.list(theirs, "and"));
        let four = if is_gomoku(board) { "has a four, and " } else { "" };
        Some(match (board.rules().is_misere(), own.len(), theirs.len()) {
            (true, 0, _) => return None,
            (true, ..) => format!("{mover} would complete a line at {own_cells}."),
            (_, 1.., _) => format!("{mover} can win at {own_cells}."),
            (_, _, 1) => format!("{opponent} {four}threatens to win at {their_cells}."),
            (_, _, 2..) => format!(
                "{opponent} threatens to win at {their_cells}, and {mover} can block only one."
            ),
            _ if is_won && is_win_by_fours(board, line) => format!("{mover} has a win by fours."),
            _ if open_rows(board, opponent, 3).is_empty() => return None,
            _ => format!("{opponent} has an open three."),
        })
    }

    /// A few sentences that cover every move, best first, each with the value of its moves.
    /// Equal moves share a sentence. In an unproven position, the best come with their lines.
    pub fn move_sentences(&self, style: CellStyle) -> Vec<(Option<Value>, String)> {
        let names = Names { board: self.analysis().answer().board(), style };
        let is_guess = |mv: &&ExplainedMove| mv.evaluation.value().is_none() && !mv.line.is_empty();
        let with_line = |mv: &ExplainedMove| {
            let labels = mv.line.iter().map(|&cell| format!(" {}", style.label(cell, mv.board)));
            (None, format!("{} Line:{}", mv.sentence(style), String::from_iter(labels)))
        };
        let mut sentences = Vec::from_iter(self.moves().iter().take_while(is_guess).map(with_line));

        let groups = equal_moves(&self.moves()[sentences.len()..], names);
        let limit = if groups.len() > MOST_SENTENCES { SENTENCES_PER_VALUE } else { groups.len() };
        let value_of = |group: &[&ExplainedMove]| group[0].evaluation.value();
        let mut untold = self.moves().len() - sentences.len();
        // A great many moves that do not win are only counted.
        let mut subject = |group: &[&ExplainedMove]| {
            untold -= group.len();
            match group.len() {
                moves if moves <= LONGEST_LIST || value_of(group) == Some(Value::Win) => {
                    (names.list(group.iter().map(|mv| mv.cell), "and"), moves)
                }
                moves if moves == self.moves().len() => ("Every move".to_owned(), 1),
                _ if untold == 0 => ("Every other move".to_owned(), 1),
                moves => (format!("{moves} moves"), moves),
            }
        };
        for groups in groups.chunk_by(|a, b| value_of(a) == value_of(b)) {
            let value = value_of(&groups[0]);
            let (told, rest) = groups.split_at(value.map_or(0, |_| limit.min(groups.len())));
            for group in told {
                let (subject, moves) = subject(group);
                sentences.push((value, format!("{subject} {}.", group[0].predicate(names, moves))));
            }
            let mut rest = rest.concat();
            sort_by_key(&mut rest, |mv| mv.cell);
            if let Some(first) = rest.first() {
                let (subject, moves) = subject(&rest);
                let end = match (value, first.before) {
                    (None, Some(Value::Win)) => ", and may win too",
                    _ if sentences.last().is_some_and(|last| last.0 == value) => " too",
                    _ => "",
                };
                sentences.push((value, format!("{subject} {}{end}.", verb(value, moves))));
            }
        }
        sentences
    }
}

/// The moves in groups of which the same is said. The best come first, and among those the ones
/// with the most traps.
fn equal_moves(moves: &[ExplainedMove], names: Names) -> Vec<Vec<&ExplainedMove>> {
    let mut moves = Vec::from_iter(moves);
    for equals in moves.chunk_by_mut(|a, b| a.evaluation == b.evaluation) {
        sort_by_key(equals, |mv| Reverse(mv.telling_traps()));
    }
    let mut groups: Vec<(String, Vec<&ExplainedMove>)> = Vec::new();
    for mv in moves {
        let predicate = mv.evaluation.value().map(|_| mv.predicate(names, 1)).unwrap_or_default();
        match groups.iter_mut().find(|(said, _)| *said == predicate) {
            Some((_, group)) => group.push(mv),
            None => groups.push((predicate, vec![mv])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

/// Whether the mover wins by this line of gomoku with two or more fours, and nothing else.
pub(super) fn is_win_by_fours(mut board: Board, line: &[Cell]) -> bool {
    let winner = board.turn();
    let is_forced = line.iter().all(|&cell| {
        let is_free = board.turn() != winner && board.threats(winner).is_empty();
        board = board.after(cell);
        !is_free
    });
    is_gomoku(board) && is_forced && line.len() > 3 && board.winner() == Some(winner)
}

/// What a move does, such as `blocks and forks`, if it does anything.
fn what_it_does(cell: Cell, names: Names) -> Option<String> {
    let phrase = |deed: Deed| deed.phrase(cell, Voice::Terse, names);
    deeds(names.board, cell).into_iter().map(phrase).reduce(|one, two| one + " and " + &two)
}

fn verb(value: Option<Value>, moves: usize) -> &'static str {
    match value {
        Some(Value::Win) => agree(moves, "wins", "win"),
        Some(Value::Draw) => agree(moves, "draws", "draw"),
        Some(Value::Loss) => agree(moves, "loses", "lose"),
        None => agree(moves, "is unproven", "are unproven"),
    }
}
