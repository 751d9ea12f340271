//! The program as a manager sees it.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

struct Engine {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    /// It moves at once, unless it is told otherwise.
    fn new() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-noughts"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut engine = Self { child, answers };
        engine.tell("INFO timeout_turn 0");
        engine
    }

    fn tell(&mut self, lines: &str) {
        write!(self.child.stdin.as_mut().unwrap(), "{lines}\r\n").unwrap();
    }

    fn ask(&mut self, lines: &str) -> String {
        self.tell(lines);
        self.heard().next().unwrap()
    }

    /// Its lines, without those that are only for the log.
    fn heard(&mut self) -> impl Iterator<Item = String> {
        self.answers.by_ref().map(Result::unwrap).filter(|line| !line.starts_with("MESSAGE "))
    }

    /// Each answer must start with the text that is given for it.
    fn converse(mut self, dialogue: &[(&str, &str)]) {
        for (lines, expected) in dialogue {
            let answer = self.ask(lines);
            assert!(answer.starts_with(expected), "{lines:?} got {answer:?}");
        }
        assert_eq!(self.end(), 0);
    }

    /// How many more lines it writes.
    fn end(mut self) -> usize {
        self.tell("end");
        assert!(self.child.wait().unwrap().success());
        self.heard().count()
    }
}

const OWN_FOUR: &str = "BOARD\n3,1,1\n2,1,2\n4,1,1\n0,4,2\n5,1,1\n1,4,2\n6,1,1\n8,4,2\nDONE";
const THEIR_FOUR: &str = "board\n9,0,2\n0,0,1\n9,1,2\n0,2,1\n\n9, 2, 2\n3,4,1\n9,4,2\ndone";

#[test]
fn it_opens_wins_and_blocks_with_columns_first() {
    Engine::new().converse(&[
        ("ABOUT", concat!("name=\"noughts\", version=\"", env!("CARGO_PKG_VERSION"), '"')),
        ("START 15", "OK"),
        ("BEGIN", "7,7"),
        (OWN_FOUR, "7,1"),
        (THEIR_FOUR, "9,3"),
        ("rectstart 15,5", "OK"),
        ("begin", "7,2"),
        (OWN_FOUR, "7,1"),
        ("TAKEBACK 7,1", "OK"),
        ("TAKEBACK 8,4", "OK"),
        ("TURN 14,4", "7,1"),
        ("RESTART", "OK"),
        ("BEGIN", "7,2"),
    ]);
}

#[test]
fn it_names_the_cause_of_an_error_and_goes_on() {
    Engine::new().converse(&[
        ("BEGIN", "ERROR there is no game"),
        ("BOARD\n1,1,2\nDONE", "ERROR there is no game"),
        ("START 4", "ERROR each side must have 5 to 16"),
        ("START many", "ERROR expected a whole number"),
        ("RECTSTART 15", "ERROR expected WIDTH,HEIGHT"),
        ("START 15", "OK"),
        ("SWAP2BOARD\n7,7\n8,8\nDONE", "UNKNOWN"),
        ("YXDRAW", "UNKNOWN"),
        (&format!("TURN 1,1{}2", " ".repeat(5000)), "ERROR a line has over 4096 bytes"),
        ("TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
        ("TURN 3", "ERROR expected COLUMN,ROW"),
        ("TAKEBACK 3,3", "ERROR 3,3 has no stone"),
        ("BOARD\n1,1,2\n1,1,1\n2,2,2\nDONE", "ERROR 1,1 is taken"),
        ("BOARD\n1,1,3\nDONE", "ERROR expected COLUMN,ROW,1"),
        ("BOARD\n1,1,1\n2,2,1\nDONE", "ERROR with noughts as X"),
        ("BEGIN", "7,7"),
        ("TURN 7,7", "ERROR 7,7 is taken"),
        (THEIR_FOUR, "9,3"),
        ("TAKEBACK 9,3", "OK"),
        ("TAKEBACK 9,4", "OK"),
        (
            "BOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n4,0,2\n0,5,1\n2,5,1\n4,5,1\n6,5,1\nDONE",
            "ERROR the game is over",
        ),
        ("START 17", "ERROR"),
        ("BEGIN", "ERROR there is no game"),
    ]);
}

#[test]
fn info_is_never_answered_but_another_rule_refuses_the_move() {
    Engine::new().converse(&[
        ("INFO\nINFO folder C:\\é\nINFO max_memory lots\nINFO rule 1\nSTART 15", "OK"),
        ("BEGIN", "ERROR only rule 0"),
        ("TURN 7,7", "ERROR only rule 0"),
        ("INFO rule 0\nINFO max_memory 1\nBEGIN", "7,7"),
    ]);
}

#[test]
fn end_cuts_a_search_short() {
    let mut engine = Engine::new();
    assert_eq!(engine.ask("INFO timeout_turn 86400000\nSTART 15"), "OK");
    engine.tell("BEGIN");
    assert_eq!(engine.end(), 1);
}

#[test]
fn it_moves_now_when_it_is_told_to_and_only_that_once() {
    for now in ["YXSTOP", "INFO timeout_turn 0"] {
        let mut engine = Engine::new();
        assert_eq!(engine.ask("INFO timeout_turn 86400000\nSTART 15"), "OK");
        assert!(engine.ask(&format!("TURN 7,7\n{now}")).starts_with(char::is_numeric));
        // An open three, which a search that was stopped would not prove to win.
        engine.tell("INFO timeout_turn 86400000\nINFO max_node 3000");
        engine.tell("BOARD\n5,7,1\n0,0,2\n6,7,1\n0,14,2\n7,7,1\n14,0,2\nDONE");
        let message = engine.answers.next().unwrap().unwrap();
        let line = Vec::from_iter(message.strip_prefix("MESSAGE win in 3: ").unwrap().split(' '));
        assert_eq!((line.len(), line[0]), (3, engine.heard().next().unwrap().as_str()));
        assert_eq!(engine.end(), 0);
    }
}

#[test]
fn the_refusal_of_a_large_board_does_not_make_piskvork_resize() {
    for start in ["START 20", "RECTSTART 20,15", "START 120"] {
        let answer = Engine::new().ask(start);
        assert!(answer.starts_with("ERROR") && answer.contains("15x15") && !answer.contains("20"));
    }
}

#[test]
fn it_plays_as_yixin_board_asks() {
    Engine::new().converse(&[
        ("info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO max_node -1\nINFO rule 0", "OK"),
        ("yxstop\nstart 15 15", "OK"),
        ("yxboard\n7,7,1\n8,8,2\ndone\nyxshowforbid", "FORBID ."),
        ("TAKEBACK 8,8", "OK"),
        // Five columns and fifteen rows, with the row first in each move.
        ("INFO time_left 100000000\nyxhashclear\nstart 5 15", "OK"),
        (OWN_FOUR, "7,1"),
    ]);
}

#[test]
fn two_engines_play_a_whole_game() {
    let mut engines = [Engine::new(), Engine::new()];
    engines.iter_mut().for_each(|engine| assert_eq!(engine.ask("START 11"), "OK"));
    let (mut answer, mut moves) = (engines[0].ask("BEGIN"), 0);
    while !answer.starts_with("ERROR") {
        moves += 1;
        answer = engines[moves % 2].ask(&format!("TURN {answer}"));
    }
    assert_eq!(answer, "ERROR the game is over");
    assert!(moves > 9);
    assert_eq!(engines.map(Engine::end), [0, 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn it_keeps_within_its_memory() {
    const KIBIBYTES: usize = 10 << 10;
    let mut engine = Engine::new();
    engine.tell(&format!("INFO max_memory {}\nINFO timeout_turn 4000", KIBIBYTES << 10));
    assert_eq!(engine.ask("START 16"), "OK");
    assert!(!engine.ask("TURN 0,0").starts_with("ERROR"));
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    let peak: usize = peak.trim_end_matches("kB").trim().parse().unwrap();
    assert!(peak <= KIBIBYTES, "{peak} KiB");
    assert_eq!(engine.end(), 0);
}
