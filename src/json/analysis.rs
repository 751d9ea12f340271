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
pub(super) fn name(cell: Cell, board: Board) -> impl Serialize {
    struct Name(Cell, Board);

    impl Serialize for Name {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            CellStyle::Name.check(self.1).map_err(S::Error::custom)?;
            serializer.collect_str(&self.1.name_of(self.0))
        }
    }

    Name(cell, board)
}

struct Move(Board, Cell, Evaluation);

impl Entries for Move {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &Self(board, cell, evaluation) = self;
        entries!(map, "index" => cell, "name" => name(cell, board));
        evaluation.write(map)
    }
}

struct Moves<'a>(&'a Analysis);

impl Serialize for Moves<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (board, moves) = (self.0.answer.board, self.0.moves.iter());
        serializer
            .collect_seq(moves.map(|&(cell, evaluation)| Object(Move(board, cell, evaluation))))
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
