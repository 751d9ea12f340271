//! `prove`, `check` and the player `proof:FILE`.

use std::{
    fs,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use serde_json::json;

use crate::{NOUGHTS, Run, includes, run};

fn command(folder: &Path, words: &str) -> Command {
    #[cfg(unix)]
    let mut command = crate::interruptible(NOUGHTS);
    #[cfg(not(unix))]
    let mut command = Command::new(NOUGHTS);
    command.current_dir(folder).args(words.split_whitespace());
    command
}

fn noughts_in(folder: &Path, words: &str) -> Run {
    run(&mut command(folder, words), b"")
}

#[test]
fn what_is_proven_is_what_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("grid"), "X O .\n. X .\n. . .\n").unwrap();
    let cases = [
        ("", json!({"position": ".../.../... x", "k": 3, "misere": false, "value": "draw"})),
        ("--size 4x3 -k 3", json!({"width": 4, "height": 3, "value": "win"})),
        ("--moves 0 --misere", json!({"misere": true, "value": "win"})),
        ("--file grid", json!({"position": "XO./.X./... o", "value": "loss"})),
        ("XXX/OO./...", json!({"value": "loss"})),
    ];
    for (name, (words, expected)) in cases.iter().enumerate() {
        let proven = noughts_in(folder, &format!("prove {words} --save {name} --json")).json();
        let checked = noughts_in(folder, &format!("check {name} --json")).json();
        assert!(includes(&checked, expected) && includes(&proven, expected), "{proven} {checked}");
        assert_eq!(proven["position"], checked["position"]);
        assert!(checked["claims"].is_u64() && checked["line"].is_array(), "{checked}");
        assert_eq!(proven["bytes"], fs::metadata(folder.join(name.to_string())).unwrap().len());
    }
    let text = noughts_in(folder, "check 3").out;
    assert!(
        text.contains("(O to move) is a win for X") && text.contains("One game by it: "),
        "{text}"
    );
    assert!(!text.contains('\x1b'), "{text:?}");
    assert_ne!(noughts_in(folder, "check 3 --rows up").out, text);
}

#[test]
fn bad_input_is_named_and_no_file_is_spoilt() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let positions = "X../.../...\n.X./.../...\n";
    fs::write(folder.join("two"), positions).unwrap();
    for (words, status, cause) in [
        ("prove --save two", 1, "something other than a proof"),
        ("prove --save no/such/folder", 1, "cannot write the proof"),
        ("prove --file two --save new", 1, "one position, and the input has more"),
        ("prove XXX/XXX/... --save new", 1, "X has"),
        ("prove --depth 3 --save new", 2, "--depth"),
        ("check two", 1, "at byte 0: this is not a proof file"),
        ("check new", 1, "cannot open"),
        ("best empty --player proof:two", 1, "not a proof file"),
    ] {
        noughts_in(folder, words).assert_fails(status, cause);
    }
    assert_eq!(fs::read_to_string(folder.join("two")).unwrap(), positions);

    noughts_in(folder, "prove --save 3x3");
    noughts_in(folder, "check 3x3 --memory 0").assert_fails(1, "--memory");
    noughts_in(folder, "prove --memory 0 --save small").assert_fails(1, "--memory");
    noughts_in(folder, "prove --misere --save 3x3").assert_fails(1, "another position");
    noughts_in(folder, "match proof:3x3 random --size 4x4").assert_fails(2, "3x3");
}

#[test]
fn a_proof_plays_in_every_command_that_takes_a_player() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    noughts_in(folder, "prove --size 6x5 -k 4 --save p");
    // One node is no search, so only the proof can have won these.
    let game = "--size 6x5 -k 4 --nodes 1";
    let score =
        noughts_in(folder, &format!("match proof:p random --games 20 {game} --json")).json();
    assert_eq!(score["as_x"], json!({"win": 10, "draw": 0, "loss": 0}));

    let (mut moves, mut opening) = (Vec::new(), None);
    for player in ["proof:p", "random"].iter().cycle() {
        let words = format!(
            "best empty --moves={} --player {player} --seed 1 {game} --json",
            moves.join(",")
        );
        let answer = noughts_in(folder, &words).json();
        let Some(cell) = answer["best"].as_u64() else {
            assert_eq!(answer["status"], "x_won");
            break;
        };
        opening.get_or_insert(cell);
        moves.push(cell.to_string());
    }
    let play = noughts_in(folder, &format!("play --opponent proof:p --as o --cells index {game}"));
    assert!(play.out.contains(&format!("X plays {}", opening.unwrap())), "{play:?}");
}

#[test]
fn a_player_never_leaves_its_proof_without_a_word() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    noughts_in(folder, "prove --save draw");
    noughts_in(folder, "prove --moves 4,1 --save late");
    let outside = |words| {
        noughts_in(folder, &format!("match {words} --json")).json()["moves_outside_proof"].clone()
    };
    assert_eq!(outside("proof:draw random --first o"), json!([0, 0]));
    assert!(outside("random proof:draw --random-plies 3")[1].as_u64() > Some(0));
    noughts_in(folder, "match proof:late random").assert_fails(2, "does not cover");
    noughts_in(folder, "match proof:draw random --memory 0").assert_fails(2, "--memory");
    fs::write(folder.join("book"), "4 1").unwrap();
    assert_eq!(outside("proof:late random --openings book --games 1"), json!([0, 0]));

    for (moves, status) in [("4,1", 0), ("0", 3)] {
        let words = format!("best --moves {moves} --player proof:late --require-proof --json");
        let run = noughts_in(folder, &words);
        assert_eq!((run.status, &run.json()["outside_proof"]), (status, &json!(status == 3)));
    }
    noughts_in(folder, "best empty --player proof:late").assert_fails(0, "outside the proof");
    noughts_in(folder, "best empty --player hard --require-proof").assert_fails(2, "proof:FILE");
}

#[test]
fn the_files_of_a_release_still_hold_and_go_on() {
    let (folder, released) = (tempfile::tempdir().unwrap(), Path::new("tests/cli/released/0.3.0"));
    for (name, game, value) in [
        ("6x5-k4.proof", "--size 6x5 -k 4", "win"),
        ("4x3-misere.proof", "--size 4x3 -k 3 --misere", "loss"),
        ("7x7-unfinished.proof", "--size 7x7", "draw"),
    ] {
        let (old, path) = (fs::read(released.join(name)).unwrap(), folder.path().join(name));
        fs::write(&path, &old).unwrap();
        let report =
            noughts_in(folder.path(), &format!("prove {game} --save {name} --json")).json();
        assert_eq!(report["added"] != 0, name.contains("unfinished"));
        assert!(fs::read(path).unwrap().starts_with(&old));
        assert_eq!(
            noughts_in(folder.path(), &format!("check {name} --json")).json()["value"],
            value
        );
    }
}

const LONG: &str = "prove --size 9x6 --save p --threads 1";

#[test]
fn a_run_out_of_budget_leaves_parts_for_the_next() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let stopped = noughts_in(folder, &format!("{LONG} --nodes 20000 --json"));
    stopped.assert_fails(3, "of 54 parts done");
    assert!(stopped.json()["value"].is_null());
    noughts_in(folder, "check p").assert_fails(1, "unfinished");

    let start = fs::read(folder.join("p")).unwrap();
    noughts_in(folder, &format!("{LONG} --nodes 1")).assert_fails(3, "a larger --time or --nodes");
    assert_eq!(noughts_in(folder, LONG).status, 0);
    assert!(fs::read(folder.join("p")).unwrap().starts_with(&start));
    assert_eq!(noughts_in(folder, "check p").status, 0);
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    assert!(Command::new("kill").args([name, &child.id().to_string()]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_signal_loses_no_finished_part() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, endless) = (folder.path(), "prove --size 9x9 --save p --threads 1");
    let file = || fs::read(folder.join("p")).unwrap_or_default();
    for (name, status) in [("-KILL", None), ("-TERM", Some(3))] {
        let before = file();
        let mut child = command(folder, endless).stderr(Stdio::null()).spawn().unwrap();
        while file().len() < before.len() + 100 {
            assert!(child.try_wait().unwrap().is_none());
            thread::sleep(Duration::from_millis(20));
        }
        signal(&child, name);
        assert_eq!(child.wait().unwrap().code(), status);
        assert!(file().starts_with(&before));
        noughts_in(folder, "check p").assert_fails(1, "unfinished");
    }
}

/// The search reports within a tenth of a second, and only from then on is the signal caught.
#[cfg(unix)]
#[test]
fn a_search_that_is_interrupted_gives_an_estimate() {
    for name in ["best", "analyze"] {
        let caught = [300, 1000, 5000, 20_000].into_iter().find_map(|wait| {
            let mut search = command(
                Path::new("."),
                &format!("{name} empty --size 8x8 --misere --time inf --json --threads 1"),
            );
            let child = search.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            thread::sleep(Duration::from_millis(wait));
            signal(&child, "-TERM");
            Some(child.wait_with_output().unwrap()).filter(|output| output.status.code().is_some())
        });
        let output = caught.expect("the signal is never caught");
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(130));
        assert!(answer["value"].is_null() && answer["best"].is_u64(), "{answer}");
        assert!(String::from_utf8(output.stderr).unwrap().contains("interrupted"));
    }
}

/// A limit on the size of files fails a write half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_the_next_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 8; exec \"$0\" {LONG}");
    let full = run(Command::new("sh").current_dir(&folder).args(["-c", &script, NOUGHTS]), b"");
    full.assert_fails(1, "cannot write the proof");
    assert_eq!(noughts_in(folder.path(), LONG).status, 0);
    assert_eq!(noughts_in(folder.path(), "check p").status, 0);
}
