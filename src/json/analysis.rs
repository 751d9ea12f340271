//! The solver's answers and a game's counts.

use serde::{
    Serialize, Serializer,
    ser::{Error, SerializeMap},
};

use super::{Entries, Object, Text, object};
use crate::{
    notation::CellStyle,
    rules::{Board, Cell},
    solver::{Analysis, Answer, Counts, Defence, Evaluation, Method, Stats},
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

/// A move, and its line if it is one of the best.
pub(super) struct Move<'a>(pub Board, pub Cell, pub Evaluation, pub Option<&'a Vec<Cell>>);

impl Entries for Move<'_> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &Self(board, cell, evaluation, line) = self;
        entries!(map, "index" => cell, "name" => name(cell, board));
        evaluation.write(map)?;
        line.map_or(Ok(()), |line| map.serialize_entry("line", line))
    }
}

impl Entries for (Board, Defence) {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        let &(board, Defence { cell, answer }) = self;
        entries!(map, "index" => cell, "name" => name(cell, board), "answer" => answer);
        Ok(())
    }
}

impl Entries for Analysis {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        write_analysis(self, |_, mv| mv, map)
    }
}

/// `extend` may add to the entries of each move, given its place in the list.
pub(super) fn write_analysis<'a, M: SerializeMap, E: Entries>(
    analysis: &'a Analysis,
    extend: impl Fn(usize, Move<'a>) -> E,
    map: &mut M,
) -> Result<(), M::Error> {
    let board = analysis.answer.board;
    let moves = analysis.moves.iter().enumerate().map(|(at, &(cell, evaluation))| {
        Object(extend(at, Move(board, cell, evaluation, analysis.lines().get(at))))
    });
    let defences = analysis.defences().iter().map(|&defence| Object((board, defence)));
    analysis.answer.write(map)?;
    entries!(map, "moves" => Vec::from_iter(moves), "line" => analysis.line());
    entries!(map, "defences" => Vec::from_iter(defences));
    Ok(())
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
