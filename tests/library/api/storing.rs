//! Serde, both ways, in JSON and in a format that does not describe itself.

use std::fmt::Debug;

use fastrand::Rng;
use noughts::{
    Board, Cell, CellSet, Outcome, Position, Rules, Side, Size, Solver, Status, Strategy, Value,
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::{cell, rules};

fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    let text = serde_json::to_vec(&value).unwrap();
    assert_eq!(serde_json::from_reader::<_, T>(&text[..]).unwrap(), value);
    let mut buffer = [0; 512];
    let bytes = postcard::to_slice(&value, &mut buffer).unwrap();
    assert_eq!(postcard::take_from_bytes::<T>(bytes).unwrap(), (value, &[][..]));
}

fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: &str) {
    assert_eq!(serde_json::to_string(&value).unwrap(), json);
    round_trip(value);
}

fn error<T: DeserializeOwned + Debug>(json: impl ToString) -> String {
    serde_json::from_str::<T>(&json.to_string()).unwrap_err().to_string()
}

#[test]
fn each_type_has_its_shape() {
    let position: Position = "XX./OO./...".parse().unwrap();
    check(position, r#""XX./OO./... x""#);
    check(
        Board::from(position).play(cell(2)).unwrap(),
        r#"{"position":"XXX/OO./... o","width":3,"height":3,"k":3,"misere":false,"turn":"O","status":"x_won","winning_cells":[0,1,2]}"#,
    );
    check(rules(4, 3, 2).misere(true), r#"{"width":4,"height":3,"k":2,"misere":true}"#);
    check([Side::X, Side::O], r#"["X","O"]"#);
    check(
        [Status::Ongoing, Status::Won(Side::X), Status::Won(Side::O), Status::Draw],
        r#"["ongoing","x_won","o_won","draw"]"#,
    );
    check([Value::Win, Value::Draw, Value::Loss], r#"["win","draw","loss"]"#);
    check([Some(cell(0)), Some(cell(63)), None], "[0,63,null]");
    check(position.legal_moves(), "[2,5,6,7,8]");
    check(position.outcome(), r#"{"value":"win","plies":1}"#);
    check(Position::EMPTY.outcome(), r#"{"value":"draw","plies":null}"#);
    check([Strategy::Hard, Strategy::Depth(3)], r#"["hard","depth:3"]"#);
}

#[test]
fn every_position_comes_back() {
    for position in [Side::X, Side::O].into_iter().flat_map(Position::all) {
        round_trip((position, position.outcome()));
    }
}

#[test]
fn a_board_of_any_size_comes_back_with_its_rules() {
    let mut rng = Rng::with_seed(6);
    for (width, height) in (1..=16).flat_map(|width| (1..=16).map(move |height| (width, height))) {
        if Size::new(width, height).is_ok_and(|size| size.area() > 1) {
            let game = rules(width, height, rng.usize(2..=width.max(height))).misere(rng.bool());
            let mut board = Board::new(game, if rng.bool() { Side::X } else { Side::O });
            while let Some(cell) = rng.choice(board.legal_moves()) {
                board = board.play(cell).unwrap();
                round_trip(board);
            }
        }
    }
}

#[test]
fn a_board_is_read_from_an_answer_or_from_its_essentials() {
    let board: Board = "XX./OO./...".parse().unwrap();
    let answer = serde_json::to_value(Solver::new().analyze(board)).unwrap();
    let essentials =
        json!({"position": "XX.OO....", "width": 3, "height": 3, "k": 3, "misere": false});
    for object in [answer, essentials] {
        assert_eq!(serde_json::from_value::<Board>(object).unwrap(), board);
    }
}

#[test]
fn a_board_that_is_illegal_or_contradicts_itself_is_refused() {
    let good = serde_json::to_value("XX./OO./X..".parse::<Board>().unwrap()).unwrap();
    for (key, value, cause) in [
        ("position", json!("XXX/OOO/..."), "both sides have a line"),
        ("position", json!("XXX/X../... o"), "counts"),
        ("position", json!(".".repeat(400)), "320 bytes"),
        ("position", json!(7), "a position as a string"),
        ("width", json!(4), "4x3"),
        ("width", json!(99), "limit"),
        ("k", json!(4), "longer than both sides"),
        ("turn", json!("X"), "to move"),
        ("status", json!("draw"), "`status` contradicts"),
        ("winning_cells", json!([0]), "`winning_cells` contradicts"),
    ] {
        let mut bad = good.clone();
        bad[key] = value;
        assert!(error::<Board>(&bad).contains(cause), "{}", error::<Board>(&bad));
    }
    for key in ["position", "width", "height", "k", "misere"] {
        let mut bad = good.clone();
        bad.as_object_mut().unwrap().remove(key);
        assert!(error::<Board>(bad).contains(&format!("missing field `{key}`")));
    }
}

#[test]
fn other_bad_values_name_their_cause() {
    for (message, cause) in [
        (error::<Position>(r#""XXX/OOO/...""#), "both sides have a line"),
        (error::<Position>(r#""..../..../..../....""#), "4x4"),
        (error::<Rules>(r#"{"k":3,"k":4}"#), "duplicate field `k`"),
        (error::<Side>(r#""Z""#), "Z"),
        (error::<Status>(r#""won""#), "x_won"),
        (error::<Cell>(256), "expected u8"),
        (error::<CellSet>("[1,256]"), "expected u8"),
        (error::<Outcome>(r#"{"value":"draw","plies":3}"#), "null in a draw"),
        (error::<Outcome>(r#"{"value":"win","plies":null}"#), "0 to 64"),
        (error::<Outcome>(r#"{"value":"loss","plies":127}"#), "0 to 64"),
        (error::<Strategy>(r#""depth:0""#), "perfect"),
    ] {
        assert!(message.contains(cause), "{message}");
    }
}
