//! Plays the best moves out: a proven win to its completed line, against the most stubborn defence.

use std::iter;

use super::{Analysis, Budget, Defence, Inquiry, Method, OpenLines, Probe, Scope};
use crate::{
    rules::{Board, Cell, Value},
    search::{
        Evaluator,
        budget::{Meter, Part},
        evaluation::Evaluation,
    },
};

/// Nodes for the best line, and as many for all the others.
const LINE_NODES: u64 = 250_000;

/// Nodes for choosing a defence, or recalling a win. Also all that a lesser line to a draw gets.
const GLANCE: Part = Part::nodes(4000);

const MOST_DEFENCES: usize = 8;

impl Inquiry {
    /// The analysis, with the lines of its best moves played out.
    pub fn analyze_with_lines(&self, board: Board, meter: &mut Meter) -> Analysis {
        let mut analysis = self.analyze(board, meter);
        let (spent, overtime) = (meter.nodes(), &mut self.overtime(meter));
        for (rank, line) in analysis.lines.iter_mut().enumerate() {
            let (cell, worth) = analysis.moves[rank];
            let play_out = |meter: &mut Meter| self.line(board, cell, worth, meter);
            *line = match (worth.value(), rank) {
                (None, _) => continue,
                (Some(Value::Draw), 0) => meter.within(Part::nodes(LINE_NODES), play_out),
                (Some(Value::Draw), _) => meter.within(GLANCE, play_out),
                (_, 0) => play_out(overtime),
                _ => overtime.within(Part::nodes((LINE_NODES + spent / 10) / 5), play_out),
            };
        }
        if analysis.answer.method != Method::Table {
            let defences = |meter: &mut Meter| self.defences(&analysis, meter);
            analysis.defences = overtime.within(Part::nodes(LINE_NODES / 5), defences);
        }
        analysis
    }

    /// A meter for the lines of wins, which are owed even once the budget is spent. They seldom take
    /// long, but a proof that has been forgotten for lack of memory must be found again.
    pub fn overtime(&self, meter: &Meter) -> Meter<'_> {
        self.solver.meter(Budget::new().nodes(meter.nodes().saturating_add(2 * LINE_NODES)))
    }

    /// `cell`, whose `worth` is proven, and the rest of the game as far as the meter allows.
    pub fn line(
        &self,
        board: Board,
        cell: Cell,
        worth: Evaluation,
        meter: &mut Meter,
    ) -> Vec<Cell> {
        let lookup = self.solver.lookup(board.rules());
        let steps = iter::successors(Some((board, cell, worth)), |&(board, cell, worth)| {
            let (board, worth) = (board.after(cell), worth.for_opponent(-1));
            let (cell, worth) = match &lookup {
                _ if board.is_over() => return None,
                Some(lookup) => (lookup.best_moves(board).first()?, worth),
                None => self.next_move(board, worth, meter)?,
            };
            Some((board, cell, worth))
        });
        steps.map(|(_, cell, _)| cell).collect()
    }

    /// A move that keeps the position's proven `worth`, and that worth with any distance found.
    fn next_move(
        &self,
        board: Board,
        worth: Evaluation,
        meter: &mut Meter,
    ) -> Option<(Cell, Evaluation)> {
        let (rules, value) = (board.rules(), worth.value()?);
        if let Some(plies) = worth.plies() {
            let cell = self.probe(rules, meter, |probe| keep_distance(board, value, plies, probe));
            return Some((cell?, worth));
        }
        if value == Value::Win
            && !rules.is_misere()
            && let Ok(Some(cell)) = meter.within(GLANCE, |meter| {
                self.solver.knowledge.with_threats(rules, self.solver.budget, |threats| {
                    threats.winning_move(board.sides(), board.legal_moves(), meter)
                })
            })
        {
            return Some((cell, worth));
        }
        // Any defence loses, so that needs no second proof.
        let part = if value == Value::Loss { GLANCE } else { Part::ALL };
        let answer = meter.within(part, |meter| self.search(board, Scope::Value, meter)).answer;
        match answer.evaluation {
            exact if exact.plies().is_some() => self.next_move(board, exact, meter),
            found if found.value().is_some() || value == Value::Loss => Some((answer.best?, worth)),
            _ => None,
        }
    }

    /// The loser's moves that hold out longer than its weakest, each with the winner's answer.
    fn defences(&self, analysis: &Analysis, meter: &mut Meter) -> Vec<Defence> {
        let mut board = analysis.answer.board;
        let moves = match (analysis.answer.evaluation.value(), analysis.answer.best) {
            (Some(Value::Loss), _) => analysis.moves.clone(),
            (Some(Value::Win), Some(best)) => {
                board = board.after(best);
                meter.within(GLANCE, |meter| self.search(board, Scope::Value, meter)).moves
            }
            _ => return Vec::new(),
        };
        let mut line_of = |&(cell, worth): &(Cell, Evaluation)| {
            let loss = Evaluation::Proven { value: Value::Loss, plies: worth.plies() };
            self.line(board, cell, loss, meter)
        };
        let shortest = moves.last().map_or(0, |weakest| line_of(weakest).len());
        let lines = moves.iter().take(MOST_DEFENCES).map(line_of);
        let longer = lines.filter(|line| line.len() > shortest);
        longer.map(|line| Defence { cell: line[0], answer: line[1] }).collect()
    }
}

/// A move after which a game that is won or lost in exactly `plies` still takes just that long.
fn keep_distance(board: Board, value: Value, plies: u32, probe: &mut dyn Probe) -> Option<Cell> {
    let mut cells = Vec::from_iter(board.legal_moves());
    cells.sort_by_cached_key(|&cell| OpenLines.evaluate(&board.after(cell)));
    for cell in cells {
        if probe.keeps_distance(board, cell, value, plies).ok()? {
            return Some(cell);
        }
    }
    None
}
