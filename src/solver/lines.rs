//! Plays the best moves out: a proven win to its completed line, against the most stubborn defence.

use super::{Analysis, Answer, Budget, Evaluation, OpenLines, Scope, Solver};
use crate::{
    rules::{Board, Cell, Value},
    search::{
        Evaluator,
        budget::{Meter, Part},
    },
    sort::sort_by_key,
};

/// So many of the best moves have a line.
const LINES: usize = 5;
const MOST_DEFENCES: usize = 8;

/// Nodes for the best line, and as many for all the others.
const LINE_NODES: u64 = 250_000;
const LESSER_LINE: Part = Part::nodes(LINE_NODES / LINES as u64);

/// Nodes for choosing a defence, or recalling a win.
const GLANCE: Part = Part::nodes(4000);

impl Solver {
    /// The worth of the position and of every move, and the lines of the best ones.
    pub fn analyze(&self, board: impl Into<Board>) -> Analysis {
        let (inquiry, mut meter) = self.inquire();
        inquiry.analyze_with_lines(board.into(), &mut meter)
    }

    /// As [`best`](Self::best), with the best move's line as far as the rest of the budget allows.
    pub fn best_with_line(&self, board: impl Into<Board>) -> (Answer, Vec<Cell>) {
        let (inquiry, mut meter) = self.inquire();
        let found = inquiry.search_on(board.into(), Scope::BestMove, &mut meter);
        let line = found.moves.first().map(|&best| inquiry.line(&found, best, &mut meter));
        (found.answer, line.unwrap_or_default())
    }

    pub(crate) fn analyze_with_lines(&self, board: Board, meter: &mut Meter) -> Analysis {
        let analysis = self.search_on(board, Scope::EveryMove, meter);
        let overtime = &mut self.overtime(meter);
        // Nothing rests on a lesser move's line to a draw, so it must add little to the work.
        let trifle = Part::nodes(100 + meter.nodes() / 100);
        let lines = Vec::from_iter(analysis.moves.iter().zip(0..LINES).map(|(&mv, rank)| {
            let play_out = |meter: &mut Meter| self.line(&analysis, mv, meter);
            match (mv.1.value(), rank) {
                (Some(Value::Draw), 0) => meter.within(Part::nodes(LINE_NODES), play_out),
                (Some(Value::Draw), _) => meter.within(trifle, play_out),
                (_, 0) => play_out(overtime),
                _ => overtime.within(LESSER_LINE, play_out),
            }
        }));
        let defences = overtime.within(LESSER_LINE, |meter| self.defences(&analysis, meter));
        Analysis { lines, defences, ..analysis }
    }

    /// A meter for the lines of wins, which are owed even once the budget is spent. They seldom take
    /// long, but a proof that has been forgotten for lack of memory must be found again.
    pub(crate) fn overtime(&self, meter: &Meter) -> Meter<'_> {
        self.meter(Budget::new().nodes(meter.nodes().saturating_add(2 * LINE_NODES)))
    }

    /// A move of an analysis and the rest of the game, as far as the meter allows. If the move is
    /// unproven, it is the line that was searched, which may have been that of a mirror image.
    pub(crate) fn line(
        &self,
        of: &Analysis,
        mv: (Cell, Evaluation),
        meter: &mut Meter,
    ) -> Vec<Cell> {
        let (mut board, (cell, mut worth)) = (of.answer.board, mv);
        if worth.value().is_none() {
            let mut images = board.symmetries().flat_map(|by| {
                of.lines.iter().map(move |line| line.iter().map(move |&it| by.map(it)))
            });
            return images
                .find(|line| line.clone().next() == Some(cell))
                .map_or(vec![cell], Vec::from_iter);
        }
        let (lookup, mut line) = (self.lookup(board.rules()), Vec::new());
        let mut next = Some(cell);
        while let Some(cell) = next {
            line.push(cell);
            (board, worth) = (board.after(cell), worth.for_opponent(-1));
            next = match &lookup {
                _ if board.is_over() => None,
                Some(lookup) => lookup.best_move(board),
                None => self.next_move(board, &mut worth, meter),
            };
        }
        line
    }

    /// A move that keeps the position's proven `worth`, to which it adds any distance that it finds.
    fn next_move(&self, board: Board, worth: &mut Evaluation, meter: &mut Meter) -> Option<Cell> {
        let (rules, value) = (board.rules(), worth.value()?);
        if worth.plies().is_none() {
            let recall = |meter: &mut Meter| {
                let threats = self.knowledge.threats(rules, self.budget);
                threats.winning_move(board.sides(), board.legal_moves(), meter)
            };
            if value == Value::Win
                && !rules.is_misere()
                && let Ok(Some(cell)) = meter.within(GLANCE, recall)
            {
                return Some(cell);
            }
            // Any defence loses, so that needs no second proof.
            let part = if value == Value::Loss { GLANCE } else { Part::ALL };
            let found =
                meter.within(part, |meter| self.search_on(board, Scope::Value, meter)).answer;
            if found.evaluation.plies().is_none() {
                return found.best.filter(|_| value == Value::Loss || found.evaluation == *worth);
            }
            *worth = found.evaluation;
        }
        let (plies, mut cells) = (worth.plies()?, Vec::from_iter(board.legal_moves()));
        sort_by_key(&mut cells, |&cell| OpenLines.evaluate(&board.after(cell)));
        self.probe(rules, meter, |probe| {
            cells
                .into_iter()
                .find(|&cell| matches!(probe.keeps_distance(board, cell, value, plies), Ok(true)))
        })
    }

    /// The loser's moves that hold out longer than its weakest, each with the winner's answer.
    fn defences(&self, analysis: &Analysis, meter: &mut Meter) -> Vec<(Cell, Cell)> {
        let Answer { board, evaluation, best, .. } = analysis.answer;
        let lost = match (evaluation.value(), best) {
            _ if !self.searches(board.rules()) => return Vec::new(),
            (Some(Value::Loss), _) => analysis,
            (Some(Value::Win), Some(best)) => {
                &meter.within(GLANCE, |it| self.search_on(board.after(best), Scope::Value, it))
            }
            _ => return Vec::new(),
        };
        let mut line_of = |&(cell, worth): &(Cell, Evaluation)| {
            let loss = Evaluation::Proven { value: Value::Loss, plies: worth.plies() };
            self.line(lost, (cell, loss), meter)
        };
        let Some(weakest) = lost.moves.last() else { return Vec::new() };
        let shortest = weakest.1.plies().map_or_else(|| line_of(weakest).len(), |it| it as usize);
        let may_last = |mv: &&(Cell, Evaluation)| mv.1.plies() != Some(shortest as u32);
        let lines = lost.moves.iter().filter(may_last).take(MOST_DEFENCES).map(line_of);
        lines.filter(|line| line.len() > shortest).map(|line| (line[0], line[1])).collect()
    }
}
