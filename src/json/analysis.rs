//! The solver's answers and a game's counts.

use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeMap},
};

use super::{Entries, Object, Text, object};
use crate::{
    notation::CellStyle,
    rules::{Board, Cell},
    solver::{Analysis, Answer, Counts, Evaluation, Method, Stats},
};

serialize_as_object!(Answer, Analysis, Stats);

impl Entries for Evaluation {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "value" => self.value(), "plies" => self.plies());
        if let Self::Estimate { score, depth } = self {
            entries!(map, "estimate" => score, "depth" => depth);
        }
        Ok(())
    }
}

impl Entries for Answer {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.board.write(map)?;
        self.evaluation.write(map)?;
        entries!(map, "best" => self.best);
        match self.method {
            Method::Table => entries!(map, "method" => "table"),
            Method::Search { nodes } => entries!(map, "method" => "search", "nodes" => nodes),
        }
        Ok(())
    }
}

/// A cell's name, such as `b2`. It fails where that would go against the labels of the board's grid.
pub(super) struct Name(pub Cell, pub Board);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        CellStyle::Name.check(self.1).map_err(S::Error::custom)?;
        serializer.collect_str(&self.1.name_of(self.0))
    }
}

pub(super) fn cell(cell: Cell, board: Board) -> impl Entries {
    fields!("index" => cell, "name" => Name(cell, board))
}

impl Entries for Analysis {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        analysis(self, |_| None::<Evaluation>).write(map)
    }
}

/// `more` has further entries for each move, given its place in the list.
pub(super) fn analysis<E: Entries>(
    analysis: &Analysis,
    more: impl Fn(usize) -> Option<E>,
) -> impl Entries {
    let (board, line) = (analysis.answer.board, analysis.line());
    let moves = Vec::from_iter(analysis.moves.iter().enumerate().map(|(at, &(mv, worth))| {
        let line = analysis.lines().get(at).map(|line| fields!("line" => line));
        Object(((cell(mv, board), worth), (line, more(at))))
    }));
    let defence = |&(mv, answer): &_| Object((cell(mv, board), fields!("answer" => answer)));
    let defences = Vec::from_iter(analysis.defences().iter().map(defence));
    (analysis.answer, fields!("moves" => moves, "line" => line, "defences" => defences))
}

impl Entries for Counts {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        entries!(map, "positions" => self.positions, "win" => self.win, "loss" => self.loss, "draw" => self.draw);
        Ok(())
    }
}

impl Entries for Stats {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.start.rules().write(map)?;
        entries!(map, "first" => Text(self.start.turn()));
        self.total.write(map)?;
        entries!(map, "games" => self.games, "x_wins" => self.x_wins, "o_wins" => self.o_wins);
        entries!(map, "perfect_games" => self.perfect_games);
        Evaluation::from(self.outcome).write(map)?;
        entries!(map, "by_ply" => self.by_ply.iter().copied().map(Object).collect::<Vec<_>>());
        Ok(())
    }
}
