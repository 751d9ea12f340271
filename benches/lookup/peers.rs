//! Our positions as other crates hold them. They reach a position only by playing moves.

use noughts::{Cell, Position, Side};

fn moves(position: Position) -> impl Iterator<Item = u8> {
    let sides = [Side::X, Side::O].map(|side| Vec::<Cell>::from_iter(position.marks(side)));
    (0..sides[0].len() + sides[1].len()).map(move |ply| sides[ply % 2][ply / 2].index() as u8)
}

pub fn ai_tictactoe_move(cell: u8) -> ai_tictactoe::Move {
    ai_tictactoe::Move::new(ai_tictactoe::Square::new(cell))
}

pub fn ai_tictactoe(position: Position) -> ai_tictactoe::Position {
    let moves: Vec<_> = moves(position).map(ai_tictactoe_move).collect();
    ai_tictactoe::Position::from_moves(&moves).unwrap()
}

pub fn norts(position: Position) -> norts::Board {
    let mut board = norts::Board::new();
    moves(position).for_each(|cell| assert!(board.play(cell as i8).is_ok()));
    board
}
