//! The solver's answers and a game's counts.

use std::sync::OnceLock;

use serde::{Serialize, Serializer, ser::SerializeMap};

use super::{Entries, Object, Text, object};
use crate::{
    notation::CellStyle,
    rules::{Cell, Rules, Size},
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

/// A cell's name, such as `b2`. The names are kept for each width, because formatting one for every
/// move is a noticeable part of writing an analysis.
pub(super) fn name(cell: Cell, size: Size) -> &'static str {
    static BY_WIDTH: [OnceLock<Vec<String>>; 16] = [const { OnceLock::new() }; 16];
    let names = BY_WIDTH[size.width() - 1].get_or_init(|| {
        (0..)
            .map_while(Cell::new)
            .map(|cell| CellStyle::Name.label(cell, size).to_string())
            .collect()
    });
    &names[cell.index()]
}

struct Move(Rules, Cell, Evaluation);

impl Entries for Move {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &Self(rules, cell, evaluation) = self;
        entries!(map, "index" => cell, "name" => name(cell, rules.size()));
        evaluation.write(map)
    }
}

struct Moves<'a>(&'a Analysis);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rules, moves) = (self.0.answer.board.rules(), self.0.moves.iter());
        serializer
            .collect_seq(moves.map(|&(cell, evaluation)| Object(Move(rules, cell, evaluation))))
    }
}

impl Entries for Analysis {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        self.answer.write(map)?;
        entries!(map, "moves" => Moves(self), "line" => self.line);
        Ok(())
    }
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
