//! `table`. The C header is compiled and checked with the C binding's tests.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::{noughts, piped};

#[test]
fn csv_has_a_row_for_each_position() {
    let table = noughts("table").out;
    assert_eq!(table.lines().count(), 1 + 5478);
    assert!(table.starts_with(
        "position,value,plies,best,best_moves\n.../.../... x,draw,,0,0 1 2 3 4 5 6 7 8\n"
    ));
    for row in ["XXO/OX./O.. x,win,1,7,7 8", "XXX/OO./... o,loss,0,,", "XOX/XOO/OXX o,draw,,,"] {
        assert!(table.lines().any(|line| line == row), "{row}");
    }
    assert!(noughts("table --first o --cells name").out.contains("\nOO./XX./... o,win,1,c1,c1\n"));
    assert_eq!(noughts("table --size 4x3").out.lines().count(), 1 + 111_973);
}

#[test]
fn jsonl_states_the_rules_in_each_row() {
    let row: Value =
        serde_json::from_str(noughts("table --misere --format jsonl").out.lines().next().unwrap())
            .unwrap();
    assert_eq!(
        json!([row["position"], row["misere"], row["best"], row["best_moves"]]),
        json!([".../.../... x", true, 4, [4]])
    );
}

#[test]
fn stats_has_the_known_counts() {
    let stats = noughts("table --stats --json").json();
    let figures = ["positions", "win", "loss", "draw", "games", "perfect_games", "value", "plies"]
        .map(|key| &stats[key]);
    assert_eq!(json!(figures), json!([5478, 2836, 1574, 1068, 255_168, 3584, "draw", null]));
    let text = noughts("table --stats --size 4x3").out;
    assert!(
        text.starts_with("4x3, 3 in a row")
            && text.contains("win in 7")
            && text.contains("111,973"),
        "{text}"
    );
    assert!(text.lines().any(|line| line.split_whitespace().take(2).eq(["2", "132"])), "{text}");
}

#[test]
fn filters_leave_the_known_counts() {
    let all = noughts("table").out;
    let rows: HashSet<&str> = all.lines().collect();
    for (flags, count) in [("--unique", 765), ("--critical", 3191), ("--unique --critical", 431)] {
        let part = noughts(&format!("table {flags}")).out;
        assert_eq!(part.lines().count(), 1 + count, "{flags}");
        assert!(part.lines().all(|row| rows.contains(row)), "{flags}");
    }
}

#[test]
fn puzzles_are_of_the_kind_asked_for() {
    for game in ["--size 4x3", "--size 7x7 -k 4"] {
        let flags = "--value win --plies 4-5 --right-moves 2 --sample 10 --json";
        let puzzles = noughts(&format!("table {game} {flags}")).out;
        assert_eq!(puzzles.lines().count(), 10);
        for line in puzzles.lines() {
            let row: Value = serde_json::from_str(line).unwrap();
            assert_eq!(json!([row["value"], row["plies"]]), json!(["win", 5]));
            let right = row["right_moves"].as_array().unwrap();
            assert!(right.len() <= 2 && right.contains(&row["best"]), "{row}");
        }
    }
}

/// No machine may differ in the positions that it draws.
#[test]
fn a_seed_draws_known_positions() {
    let position = |flags| {
        let table = noughts(&format!("table {flags} --sample 1 --seed 1")).out;
        table.lines().nth(1).unwrap().split(',').next().unwrap().to_owned()
    };
    assert_eq!(position("--critical"), "XOX/O../.OX x");
    assert_eq!(position("--size 5x5 -k 4 --plies 2"), "..X../XOOXO/.O.O./OOX.X/.X.X. x");
}

#[test]
fn a_sample_states_its_rules_and_is_answered_the_same_when_read_back() {
    for (game, rules) in [("--misere", "k=3 misere"), ("--size 5x4 -k 3", "k=3")] {
        let sample = |seed| noughts(&format!("table {game} --sample 30 --seed {seed}")).out;
        let table = sample(1);
        assert!(table == sample(1) && table != sample(2));
        assert!(table.starts_with("position,value,plies,best,best_moves,rules\n"));
        let rows: Vec<Vec<&str>> =
            table.lines().skip(1).map(|row| row.split(',').collect()).collect();
        assert_eq!(rows.iter().map(|row| row[0]).collect::<HashSet<_>>().len(), 30);
        assert!(rows.iter().all(|row| row[5] == rules), "{table}");
        let best: Vec<&str> = rows.iter().map(|row| row[3]).collect();
        assert_eq!(piped("best", &table).answers(), best.join(" "));
    }
}

#[test]
fn rows_and_columns_are_quoted() {
    let table = noughts("table --cells rowcol").out;
    assert!(table.contains("\nXXO/OX./O.. x,win,1,\"3,2\",\"3,2 3,3\"\n"));
}

#[test]
fn a_part_that_cannot_be_given_is_an_error() {
    let too_many = noughts("table --sample 5000");
    too_many.assert_fails(1, "only 4,520 positions");
    assert_eq!(too_many.out.lines().count(), 1 + 4520);
    noughts("table --size 5x5").assert_fails(2, "--sample N works");
    noughts("table --size 5x5 --sample 4000000000").assert_fails(2, "10000000");
    noughts("table --value draw --plies 3 --sample 1").assert_fails(1, "only 0 positions");
    noughts("table --value won").assert_fails(2, "win, draw or loss");
    noughts("table --plies 5-3").assert_fails(2, "rising range");
    noughts("table --right-moves 0").assert_fails(2, "--right-moves");
    noughts("table --format c --plies 3").assert_fails(2, "holds every position");
    noughts("table --seed 1").assert_fails(2, "--sample");
    noughts("table --stats --unique").assert_fails(2, "cannot be used with");
    noughts("table --format c --critical").assert_fails(2, "holds every position");
}

#[test]
fn a_file_of_games_gives_each_of_its_unfinished_positions_once() {
    let (games, all) = ("4 1 0 2 8\nb2 b1 c3\n4 3\n", noughts("table").out);
    let table = piped("table --from -", games).out;
    let rows = Vec::from_iter(table.lines().skip(1).map(|row| row.strip_suffix(",k=3").unwrap()));
    assert!(rows.iter().all(|row| all.lines().any(|known| known == *row)), "{table}");
    assert_eq!((rows.len(), &rows[4][..13]), (7, "XOO/.X./... x"));
    for (flags, count) in [("--unique", 6), ("--value win --plies 1", 1), ("--sample 3", 3)] {
        let part = piped(&format!("table --from - --json {flags}"), games).out;
        assert_eq!(part.lines().count(), count, "{flags}");
    }

    let spoilt = piped("table --from -", format!("{games}4 77\n"));
    spoilt.assert_fails(1, "line 4");
    assert_eq!(spoilt.out, table);
    piped("table --from -", "").assert_fails(1, "no games");
    noughts("table --columns moves=2").assert_fails(2, "--from");
}

#[test]
fn a_gomoku_record_gives_puzzles_with_its_own_rows() {
    let record = "(;GM[4]SZ[9];B[ce];W[aa];B[de];W[ba];B[ee];W[ca];B[fe];W[da];B[ge])";
    let run = piped("table --from - --value win --plies 1 --cells name", record);
    run.assert_fails(0, "--nodes");
    assert!(run.out.ends_with(" x,win,1,b5,b5 g5,k=5,up\n"), "{run:?}");
    assert!(
        noughts("table --rows up --cells name").out.contains("\nXX./OO./... x,win,1,c3,c3,up\n")
    );
}
