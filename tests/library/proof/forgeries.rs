//! Proofs of false values, each of which breaks one rule and no other.

use noughts::{
    Board, Parser, Size,
    Value::{self, Draw, Loss, Win},
};

use super::bytes::{LINE, NOTHING, case, claim, on, proof, sequel};

pub struct Forgery {
    pub rule: &'static str,
    pub board: Board,
    pub value: Value,
    pub file: Vec<u8>,
    pub refusal: &'static str,
}

fn board(text: &str) -> Board {
    let rows: Vec<&str> = text.split(' ').next().unwrap().split('/').collect();
    Parser::new().size(Size::new(rows[0].len(), rows.len()).unwrap()).parse(text).unwrap()
}

#[rustfmt::skip]
pub fn all() -> Vec<Forgery> {
    let mut all = Vec::new();
    let mut forge = |rule, text, value, claims: &[Vec<u8>], play: &[Vec<u8>], refusal| {
        let board = board(text);
        all.push(Forgery { rule, board, value, file: proof(board, claims, value, play), refusal });
    };
    let rest = |basis| sequel(&[], basis);

    // With two in a row on three cells, X wins by the middle. These say that O holds.
    let (row, middle) = ("... x k=2", case(1, NOTHING));
    let left_line = &[claim(&[], &[], &[case(0, NOTHING), case(1, NOTHING)])];
    forge("pairs do not overlap", row, Draw, &[], &[middle.clone(), sequel(&[[0, 1], [1, 2]], NOTHING)], "cell 1 is in a pair");
    forge("a pair has two cells", row, Draw, &[], &[middle.clone(), sequel(&[[1, 1]], NOTHING)], "cell 1 is in a pair");
    forge("a pair is not reserved", row, Draw, left_line, &[middle.clone(), sequel(&[[2, 1]], on(0))], "cell 1 is in a pair");
    forge("a pair is wholly on its lines", row, Draw, &[], &[middle.clone(), sequel(&[[0, 2]], NOTHING)], "O leaves the opponent a line");
    forge("a line is stopped in every case", row, Draw, left_line, &[middle.clone(), rest(on(0))], "O leaves the opponent a line");
    forge("every move has a case", row, Draw, &[claim(&[], &[], &[case(1, NOTHING)])], &[middle.clone(), rest(on(0))], "no case answers the move 1");
    forge("a move is spared only by a mark", row, Draw, &[claim(&[1], &[], &[case(1, NOTHING)])], &[middle.clone(), rest(on(0))], "O does not fit");
    forge("a case fits its claim", row, Draw, &[claim(&[], &[1], &[case(1, NOTHING)])], &[middle.clone(), rest(on(0))], "the answer 1 does not fit");
    forge("a claim rests on earlier ones", row, Draw, &[claim(&[], &[], &[case(0, on(0))])], &[middle.clone(), rest(on(0))], "claim 0, which does not come before");
    forge("no moves is no win", row, Loss, &[claim(&[], &[0, 1, 2], &[])], &[rest(on(0))], "O leaves the opponent a line");
    forge("an answer is not the opponent's", ".X. o k=2", Draw, &[], &[middle, rest(NOTHING)], "O does not fit");

    // After X takes an end, it is a draw. These say that X wins.
    let end = "X.. o k=2";
    let fork = &[claim(&[1], &[], &[case(0, LINE), case(2, LINE)])];
    forge("a line is complete", "X../.O./... x", Win, &[], &[case(8, LINE)], "said to complete a line");
    forge("every case wins", end, Loss, &[claim(&[0], &[], &[case(1, LINE), case(2, NOTHING)])], &[rest(on(0))], "X does not always win");
    forge("the hero has what it needs", end, Loss, fork, &[rest(on(0))], "X does not fit");

    // X has a fork, but O completes a line first.
    let (late, ends) = ("XX./X../.OO o", [case(2, LINE), case(6, LINE)]);
    forge("a move may spoil a race", late, Loss, &[claim(&[0, 1, 3], &[7, 8], &ends)], &[rest(on(0))], "no case answers the move 6");
    forge("a move shortens its lines", late, Loss, &[claim(&[0, 1, 3], &[], &ends)], &[rest(on(0))], "X leaves the opponent a line");
    let open_three = claim(&[1, 2, 3], &[5, 6, 7, 8, 9], &[case(0, LINE), case(4, LINE)]);
    forge("conceded cells count", ".XXX./OOO.. o k=4", Loss, &[open_three], &[rest(on(0))], "X leaves the opponent a line");

    // X can make an open three in either of two rows, but O is faster.
    let two_ways = |width: u8, conceded: &[u8]| [
        claim(&[1, 2, 3, width + 2, width + 3], conceded, &[case(0, LINE), case(4, LINE)]),
        claim(&[2, 3, width + 1, width + 2, width + 3], conceded, &[case(width, LINE), case(width + 4, LINE)]),
        claim(&[2, 3, width + 2, width + 3], &[], &[case(1, on(0)), case(width + 1, on(1))]),
    ];
    let (by_a_row, last_row) = ("..XX..O/..XX.../..OO... o k=4", [14, 15, 16, 17, 18, 19, 20]);
    forge("what a case concedes shortens its lines", by_a_row, Loss, &two_ways(7, &last_row), &[rest(on(2))], "X leaves the opponent a line");
    let by_a_pair = "..XX.....O../..XX.....O../............/........O... o k=4";
    forge("a pair shortens its other lines", by_a_pair, Loss, &two_ways(12, &[]), &[sequel(&[[33, 45]], on(2))], "X leaves the opponent a line");

    // The claim is about a mark in cell 1, so its mirror image is about cell 2.
    forge("a symmetry turns the marks", "OX.. o k=2", Loss, fork, &[rest(on(0) + 1)], "X does not fit");
    forge("only a square is transposed", end, Loss, fork, &[rest(on(0) + 4)], "not square");
    forge("a finished game has its result", "XXX/OO./... o", Win, &[], &[], "ended otherwise");

    // In misère, X must take the middle and loses.
    let last = "X.O x k=2 misere";
    let o_wins = claim(&[2], &[0], &[]);
    forge("misère has no rule for a line", last, Win, &[], &[case(1, LINE)], "in misère");
    forge("a claim has no line", last, Draw, &[claim(&[0, 1], &[2], &[]), o_wins.clone()], &[case(1, on(0)), rest(on(1))], "already has a line");
    forge("the hero cannot pass", "X.OO x k=3 misere", Win, &[claim(&[0], &[2, 3], &[])], &[case(1, on(0))], "in misère");
    forge("every move has a case in misère", "X.. o k=2 misere", Loss, &[claim(&[0], &[], &[])], &[rest(on(0))], "no case answers the move 1");
    forge("a plan is for one position", "..O x k=2 misere", Loss, &[o_wins], &[rest(on(0))], "O does not fit");
    forge("a full board is no win", "X.O x k=3 misere", Loss, &[claim(&[2], &[0], &[])], &[rest(on(0))], "O does not always win");
    all
}
