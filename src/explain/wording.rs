//! Each move's worth and its cause, in the short terms of `docs/explaining.md`.

use std::cmp::Reverse;

use super::{
    ExplainedMove, Explanation, Reason,
    grammar::{Names, Number},
};
use crate::{
    notation::CellStyle,
    rules::{Board, Cell, Value},
};

/// Up to this many sentences are all shown, which is always enough for 3x3.
const MOST_SENTENCES: usize = 9;

/// Beyond that, the moves of each value get this many sentences, and one more for the rest.
const SENTENCES_PER_VALUE: usize = 2;

impl ExplainedMove {
    /// The move's worth and its cause, such as `c1 loses in 4: X blocks at a3 and forks.`
    pub fn sentence(&self, style: CellStyle) -> String {
        let names = Names { board: self.board, style };
        format!("{} {}.", names.one(self.cell), self.predicate(names, Number::One))
    }

    /// For a blunder, what was right and why, such as `c1 would have drawn: it blocks.`
    pub fn correction(&self, style: CellStyle) -> Option<String> {
        self.blunder()?;
        let names = Names { board: self.board, style };
        let subject = if self.right_moves.len() == 1 { "it".into() } else { names.one(self.best) };
        let why = deeds(self.board, self.best).map(|deeds| format!(": {subject} {deeds}"));
        Some(format!("{}{}.", self.missed_chance(names), why.unwrap_or_default()))
    }

    /// Such as `a1 or c1 would have drawn`.
    pub(super) fn missed_chance(&self, names: Names) -> String {
        let result = if self.before == Some(Value::Win) { "won" } else { "drawn" };
        format!("{} would have {result}", names.list(self.right_moves, "or"))
    }

    /// The sentence without its subject, so that equal moves can share it.
    fn predicate(&self, names: Names, number: Number) -> String {
        let value = self.evaluation.value();
        let only = if self.blunder() == Some((Value::Win, Value::Draw)) { "only " } else { "" };
        let distance = self.evaluation.plies().map(|plies| format!(" in {plies}"));
        let result = format!("{only}{}{}", verb(value, number), distance.unwrap_or_default());

        let subject = number.choose("it", "each");
        let is_punished = value == Some(Value::Loss) || self.blunder().is_some();
        let cause = match self.reply.filter(|_| is_punished) {
            Some(reply) if self.reasons().any(|reason| reason == Reason::Block) => {
                Some(format!("{subject} blocks, but {}", self.punishment(reply, names)))
            }
            Some(reply) => Some(self.punishment(reply, names)),
            None => deeds(self.board, self.cell).map(|deeds| format!("{subject} {deeds}")),
        };
        let link = if is_punished { "; " } else { ", and " };
        match (cause, self.trap_clause()) {
            (Some(cause), Some(traps)) => format!("{result}: {cause}{link}{traps}"),
            (Some(clause), None) | (None, Some(clause)) => format!("{result}: {clause}"),
            (None, None) => result,
        }
    }

    /// What the opponent's reply does, such as `X blocks at a3 and forks`.
    fn punishment(&self, reply: Cell, names: Names) -> String {
        let board = self.board.after(self.cell);
        let (side, cell) = (board.turn(), names.one(reply));
        let reasons: Vec<Reason> = board.reasons(reply).collect();
        match reasons[..] {
            [Reason::Win, ..] => format!("{side} wins at {cell}"),
            [Reason::Block, attack, ..] => format!("{side} blocks at {cell} and {}", deed(attack)),
            [Reason::Block] => format!("{side} blocks at {cell}"),
            [Reason::Fork, ..] => format!("{side} forks at {cell}"),
            [Reason::Threat, ..] => format!("{side} plays {cell} and {}", deed(Reason::Threat)),
            _ => format!("{side} replies {cell}"),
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
        let number = Number::of(traps);
        let cost = match self.evaluation.value()? {
            Value::Loss => number.choose("gives the win away", "give the win away"),
            _ => verb(Some(Value::Loss), number),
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
        let board = self.analysis().answer().board();
        let names = Names { board, style };
        let (mover, opponent) = (board.turn(), !board.turn());
        let (own, theirs) = (board.threats(mover), board.threats(opponent));
        Some(match (board.rules().is_misere(), own.len(), theirs.len()) {
            (true, 0, _) | (false, 0, 0) => return None,
            (true, ..) => format!("{mover} would complete a line at {}.", names.list(own, "or")),
            (false, 1.., _) => format!("{mover} can win at {}.", names.list(own, "or")),
            (false, 0, 1) => {
                format!("{opponent} threatens to win at {}.", names.list(theirs, "and"))
            }
            (false, 0, 2..) => format!(
                "{opponent} threatens to win at {}, and {mover} can block only one.",
                names.list(theirs, "and")
            ),
        })
    }

    /// A few sentences that cover every move, best first, each with the value of its moves.
    /// Equal moves share a sentence.
    pub fn move_sentences(&self, style: CellStyle) -> Vec<(Option<Value>, String)> {
        let names = Names { board: self.analysis().answer().board(), style };
        let groups = self.equal_moves(names);
        let limit = if groups.len() > MOST_SENTENCES { SENTENCES_PER_VALUE } else { groups.len() };
        let value_of = |group: &[&ExplainedMove]| group[0].evaluation.value();
        let subject = |group: &[&ExplainedMove]| names.list(group.iter().map(|mv| mv.cell), "and");

        let mut sentences = Vec::new();
        for groups in groups.chunk_by(|a, b| value_of(a) == value_of(b)) {
            let value = value_of(&groups[0]);
            let (told, rest) = groups.split_at(limit.min(groups.len()));
            for group in told {
                let predicate = group[0].predicate(names, Number::of(group.len()));
                sentences.push((value, format!("{} {predicate}.", subject(group))));
            }
            let mut rest = rest.concat();
            rest.sort_by_key(|mv| mv.cell);
            if !rest.is_empty() {
                let verb = verb(value, Number::of(rest.len()));
                sentences.push((value, format!("{} {verb} too.", subject(&rest))));
            }
        }
        sentences
    }

    /// The moves in groups of which the same is said. The best come first, and among those the
    /// ones with the most traps.
    fn equal_moves(&self, names: Names) -> Vec<Vec<&ExplainedMove>> {
        let mut moves: Vec<&ExplainedMove> = self.moves().iter().collect();
        for equals in moves.chunk_by_mut(|a, b| a.evaluation == b.evaluation) {
            equals.sort_by_key(|mv| Reverse(mv.telling_traps()));
        }
        let mut groups: Vec<(String, Vec<&ExplainedMove>)> = Vec::new();
        for mv in moves {
            let predicate = mv.predicate(names, Number::One);
            match groups.iter_mut().find(|(said, _)| *said == predicate) {
                Some((_, group)) => group.push(mv),
                None => groups.push((predicate, vec![mv])),
            }
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }
}

/// What a move does, such as `blocks and forks`, if it does anything.
fn deeds(board: Board, cell: Cell) -> Option<String> {
    let mut reasons: Vec<Reason> = board.reasons(cell).collect();
    if reasons.contains(&Reason::Win) {
        reasons = vec![Reason::Win];
    }
    let deeds: Vec<&str> = reasons.into_iter().map(deed).collect();
    (!deeds.is_empty()).then(|| deeds.join(" and "))
}

fn deed(reason: Reason) -> &'static str {
    match reason {
        Reason::Win | Reason::CompletesLine => "completes a line",
        Reason::Block => "blocks",
        Reason::Threat => "threatens to win",
        Reason::Fork => "forks",
        Reason::BlocksFork => "stops a fork",
    }
}

fn verb(value: Option<Value>, number: Number) -> &'static str {
    match value {
        Some(Value::Win) => number.choose("wins", "win"),
        Some(Value::Draw) => number.choose("draws", "draw"),
        Some(Value::Loss) => number.choose("loses", "lose"),
        None => number.choose("is unproven", "are unproven"),
    }
}
