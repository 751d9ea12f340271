//! The real server, over HTTP on the loopback address.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use noughts::{Parser, Solver};
use serde_json::{Value, json};

struct Server(Child, String);

impl Server {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_noughts-gui"));
        let mut child =
            command.args(["--port", "0", "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self(child, address)
    }

    fn send(&self, path: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").unwrap();
        stream
    }

    fn get(&self, path: &str) -> (u16, Value) {
        receive(self.send(path, &self.1))
    }
}

fn receive(mut stream: TcpStream) -> (u16, Value) {
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    (
        response[9..12].parse().unwrap(),
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap(),
    )
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn analyze_gives_the_json_of_the_command_line() {
    let server = Server::start();
    let board = Parser::new().k(4).misere(true).parse("X.../.O../....").unwrap();
    let expected = serde_json::to_value(Solver::new().analyze(board)).unwrap();
    assert_eq!(
        server.get("/api/analyze?position=X....O......+x&size=4x3&k=4&misere=true"),
        (200, expected)
    );
    assert_eq!(
        server.get("/api/position?position=empty&moves=4,+a1").1["position"],
        "O../.X./... x"
    );
}

#[test]
fn an_opponent_moves_unless_the_game_is_over() {
    let server = Server::start();
    let (_, reply) = server.get("/api/move?position=XX./OO./...&opponent=hard");
    assert_eq!(
        json!([reply["move"], reply["name"], reply["after"]["status"]]),
        json!([2, "c1", "x_won"])
    );
    assert_eq!(server.get("/api/move?position=XXX/OO./...").1["move"], Value::Null);
    let seeded = || server.get("/api/move?position=empty&size=8x8&opponent=random&seed=5");
    assert_eq!(seeded(), seeded());
}

#[test]
fn bad_input_is_a_400_with_the_cause() {
    let server = Server::start();
    for (path, cause) in [
        ("analyze", "position is missing"),
        ("analyze?position=XXX/OOO/...", "both"),
        ("analyze?position=%FF", "not a cell"),
        ("analyze?position=empty&k=many", "k:"),
        ("analyze?position=empty&size=9x9", "64"),
        ("analyze?position=empty&misere=maybe", "misere"),
        ("analyze?position=empty&misre=1", "unknown parameter"),
        ("analyze?position=empty&k=2&k=3", "twice"),
        ("analyze?position=empty&time=-1", "seconds"),
        ("position?position=empty&moves=4,4", "taken"),
        ("move?position=empty&opponent=nobody", "perfect"),
        ("move?position=empty&size=4x4&opponent=blocker", "3x3"),
    ] {
        let (status, body) = server.get(&format!("/api/{path}"));
        assert!(status == 400 && body["error"].as_str().unwrap().contains(cause), "{path}: {body}");
    }
}

#[test]
fn foreign_hosts_are_refused() {
    let server = Server::start();
    for (host, status) in [
        ("localhost:1", 200),
        ("example.test", 403),
        ("localhost.example.test", 403),
        ("a@localhost", 403),
    ] {
        assert_eq!(receive(server.send("/api/position?position=empty", host)).0, status, "{host}");
    }
    assert_eq!(receive(server.send("/", "example.test")).0, 403);
}

#[test]
fn small_boards_do_not_wait_for_searches_and_searches_end() {
    let server = Server::start();
    let searches =
        [(); 3].map(|()| server.send("/api/analyze?position=empty&size=8x8&time=9999", &server.1));
    assert_eq!(server.get("/api/analyze?position=empty").1["value"], "draw");
    assert_eq!(server.get("/api/analyze?position=empty&size=4x3").1["value"], "win");

    // The third search cannot have begun before one of the others ended.
    searches[2].set_nonblocking(true).unwrap();
    assert_eq!(searches[2].peek(&mut [0]).unwrap_err().kind(), ErrorKind::WouldBlock);
    searches[2].set_nonblocking(false).unwrap();
    for (status, body) in searches.map(receive) {
        assert!(status == 200 && body["value"].is_null() && body["estimate"].is_i64());
    }
}
