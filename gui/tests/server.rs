//! The real server, over HTTP on the loopback address.

use std::{
    io::{BufRead, BufReader, ErrorKind, Read, Write},
    iter,
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

use noughts::{Board, CellStyle, Parser, Solver};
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
        self.write(&format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n"))
    }

    fn write(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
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

fn is_unanswered(stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    let peeked = stream.peek(&mut [0]);
    stream.set_nonblocking(false).unwrap();
    peeked.is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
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
fn a_route_checks_only_the_parameters_that_it_uses() {
    let server = Server::start();
    for (parameter, statuses) in [
        ("time", [200, 400, 400]),
        ("nodes", [200, 400, 400]),
        ("seed", [200, 200, 400]),
        ("opponent", [200, 200, 400]),
    ] {
        let status = |route| server.get(&format!("/api/{route}?position=empty&{parameter}=x")).0;
        assert_eq!(["position", "analyze", "move"].map(status), statuses, "{parameter}");
    }
}

#[test]
fn blank_parameters_are_left_out_but_a_bare_misere_is_on() {
    let server = Server::start();
    let blanks = "size=&k=&turn=&first=&digits=&moves=&time=&opponent=&seed=";
    for (misere, expected) in [("", true), ("=1", true), ("=0", false), ("=false", false)] {
        let (status, body) =
            server.get(&format!("/api/move?position=empty&{blanks}&misere{misere}"));
        assert_eq!((status, &body["after"]["misere"]), (200, &json!(expected)), "{misere}");
    }
}

#[test]
fn explanations_hints_and_reviews_are_the_json_of_the_library() {
    let (server, solver) = (Server::start(), Solver::new());
    let board: Board = "XX./.O./...".parse().unwrap();
    let review = solver.review_written(board, "c3,c3,2", CellStyle::Index).unwrap();
    for (path, expected) in [
        ("explain?position=X../.O./...&moves=b1", json!(solver.explain(board))),
        ("hint?position=XX./.O./...", json!(solver.hint(board))),
        ("hint?position=XXX/OO./...", Value::Null),
        ("review?position=XX./.O./...&moves=c3,c3,2", json!(review)),
    ] {
        assert_eq!(server.get(&format!("/api/{path}")), (200, expected), "{path}");
    }
}

#[test]
fn a_game_is_replayed_as_far_as_it_is_legal() {
    let server = Server::start();
    let (_, game) = server.get("/api/game?position=empty&k=2&moves=4,a1,b1,c3&opponent=DEPTH:3");
    let steps = game["steps"].as_array().unwrap();
    let names: Vec<_> = steps.iter().map(|step| &step["name"]).collect();
    assert_eq!(json!(names), json!([null, "b2", "a1", "b1"]));
    assert_eq!(steps[3]["full_form"], "OX./.X./... o k=2");
    assert!(game["unplayed"].as_str().unwrap().contains("already over"));
    assert_eq!(game["opponent"], "depth:3");
    assert!(game["sgf"].as_str().unwrap().contains(";B[bb];W[aa];B[ba])"));
}

#[test]
fn like_supplies_only_the_rules_that_a_position_leaves_out() {
    let server = Server::start();
    for (position, k, misere) in [
        ("X.../..../..../....", 2, true),
        ("X../.../...", 3, true),
        ("X.../..../..../....+o+k=3", 3, false),
        ("X.../..../..../....+o+misere", 4, true),
        ("X.../..../..../....&k=3", 3, false),
    ] {
        let like = "..../..../..../....+x+k=2+misere";
        let (_, board) = server.get(&format!("/api/position?like={like}&position={position}"));
        assert_eq!(json!([board["k"], board["misere"]]), json!([k, misere]), "{position}");
    }
}

#[test]
fn like_numbers_the_rows_of_a_board_of_its_size_unless_the_question_does() {
    let server = Server::start();
    for (position, rows) in [
        ("X../.../...", json!("up")),
        ("X../.../...&rows=down", Value::Null),
        ("X.../..../....", Value::Null),
    ] {
        let like = ".../.../...+x+rows=up";
        let (_, board) = server.get(&format!("/api/position?like={like}&position={position}"));
        assert_eq!((&board["turn"], &board["rows"]), (&json!("O"), &rows), "{position}");
    }
}

/// The answer to `text`, pasted while the page shows 4x4 with three in a row.
fn paste(server: &Server, text: &str) -> (u16, Value) {
    let text: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
    server.get(&format!("/api/paste?like=..../..../..../....+x+k=3&position={text}"))
}

#[test]
fn a_paste_is_a_position_or_a_game() {
    let server = Server::start();
    for (text, moves, end) in [
        ("XO./.../...", 0, "XO./.../... x"),
        ("1 2 3\n4 5 6\n7 8 9", 0, ".../.../... x"),
        ("4,1,0,8", 4, "XO../X.../O.../.... x k=3"),
        ("b2 b1", 2, ".O../.X../..../.... x k=3"),
        (r#"[{"player":"O","move":"a1"}]"#, 1, "O.../..../..../.... x k=3"),
        (r#"{"moves":["d4"]}"#, 1, "..../..../..../...X o k=3"),
        (r#"{"width":3,"height":3,"moves":[4]}"#, 1, ".../.X./... o"),
        (r#"{"board":"empty","moves":[4,1]}"#, 2, ".O./.X./... x"),
        (r#"{"board":"X../.../...","moves":[4]}"#, 1, "X../.O./... x"),
        (r#"{"board":"X../.O./...","moves":[0,4]}"#, 2, "X../.O./... x"),
    ] {
        let (_, game) = paste(&server, text);
        let steps = game["steps"].as_array().unwrap_or_else(|| panic!("{text}: {game}"));
        assert_eq!((steps.len() - 1, &steps[moves]["full_form"]), (moves, &json!(end)), "{text}");
        assert_eq!(game["unplayed"], Value::Null, "{text}");
    }
}

#[test]
fn a_faulty_paste_is_explained_as_what_it_is() {
    let server = Server::start();
    for (text, cause) in [
        ("h8,h9", "“Shape”"),
        ("1,16", "“Moves as”"),
        ("2,2 1,1", "“Moves as”"),
        ("000 001 002", "“Numbers”"),
        ("000000001", "“Numbers”"),
        ("X...........", "“Shape”"),
        ("XXX/OOO/...", "both sides"),
    ] {
        let (status, body) = paste(&server, text);
        assert!(status == 400 && body["error"].as_str().unwrap().contains(cause), "{text}: {body}");
    }
}

/// The command is held to the same cases.
#[test]
fn a_paste_gives_the_position_game_or_cause_that_the_command_does() {
    let server = Server::start();
    for line in include_str!("../../tests/cli/pastes.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut query = form_urlencoded::Serializer::new(String::new());
        query.append_pair("position", case["text"].as_str().unwrap());
        for (name, value) in case["options"].as_object().unwrap() {
            query.append_pair(name, value.as_str().unwrap());
        }
        let (_, body) = server.get(&format!("/api/paste?{}", query.finish()));
        if let Some(cause) = case["cause"].as_str() {
            assert!(body["error"].as_str().is_some_and(|it| it.contains(cause)), "{line}: {body}");
            continue;
        }
        let steps = body["steps"].as_array().unwrap_or_else(|| panic!("{line}: {body}"));
        assert_eq!(
            [&steps[0]["position"], &steps[steps.len() - 1]["position"]],
            [case.get("start").unwrap_or(&case["end"]), &case["end"]],
            "{line}"
        );
    }
}

#[test]
fn a_paste_says_what_it_leaves_out() {
    let server = Server::start();
    let two_games = "(;GM[4]SZ[3];B[bb])\n(;GM[4]SZ[3])";
    for (text, note) in [("b2,b2", "cannot play 'b2'"), (two_games, "first of 2 games")] {
        let (_, game) = paste(&server, text);
        assert_eq!(game["steps"].as_array().unwrap().len(), 2);
        assert!(game["unplayed"].as_str().unwrap().contains(note), "{game}");
    }
}

#[test]
fn no_route_takes_a_player_from_a_file_or_a_program() {
    let server = Server::start();
    for player in ["proof:Cargo.toml", "run:true"] {
        let query = format!("position=empty&opponent={player}");
        assert_eq!(server.get(&format!("/api/move?{query}")).0, 400);
        assert_eq!(server.get(&format!("/api/game?{query}")).1["opponent"], Value::Null);
    }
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
        ("analyze?position=empty&size=17x17", "256"),
        ("analyze?position=a+b+d%0AX+X+.%0AO+O+.%0A.+.+.", "labels"),
        ("analyze?position=empty+rows%3Dup&rows=down", "rows"),
        ("analyze?position=empty&misere=maybe", "misere"),
        ("analyze?position=empty&misre=1", "unknown parameter"),
        ("analyze?position=empty&memory=99999", "unknown parameter"),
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
fn wrong_routes_and_methods_are_refused_in_json() {
    let server = Server::start();
    for (request, expected) in
        [("GET /api/nothing", 404), ("POST /api/analyze", 405), ("DELETE /", 405)]
    {
        let head = format!("{request} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
        let (status, body) = receive(server.write(&head));
        assert!(status == expected && body["error"].is_string(), "{request}: {status} {body}");
    }
}

#[test]
fn idle_connections_are_closed() {
    let server = Server::start();
    let kept_alive = "GET /api/position?position=empty HTTP/1.1\r\nHost: localhost\r\n\r\n";
    for mut stream in ["", "GET / HT", kept_alive].map(|sent| server.write(sent)) {
        stream.read_to_end(&mut Vec::new()).expect("the server should hang up");
    }
}

#[test]
fn a_client_that_never_reads_is_dropped() {
    let server = Server::start();
    let requests = "GET /style.css HTTP/1.1\r\nHost: localhost\r\n\r\n".repeat(100);
    let mut stream = server.write(&requests);
    stream.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
    // The answers fill the buffers, the server stops reading, and a write waits until it hangs up.
    let end = iter::repeat_with(|| stream.write_all(requests.as_bytes())).find_map(Result::err);
    let end = end.unwrap().kind();
    assert!(matches!(end, ErrorKind::ConnectionReset | ErrorKind::BrokenPipe), "{end}");
}

#[test]
fn an_abandoned_search_gives_up_its_place() {
    let server = Server::start();
    let begin = || {
        let search = server.send("/api/analyze?position=empty&size=8x8", &server.1);
        // The server has one thread for requests, so it has begun the search once this is answered.
        server.get("/api/position?position=empty");
        search
    };
    let (kept, abandoned) = (begin(), begin());
    drop(abandoned);

    // Both places were taken. Had the later search run on, the earlier one would have ended first.
    assert_eq!(server.get("/api/analyze?position=empty&size=8x8&time=0").0, 200);
    assert!(is_unanswered(&kept));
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
    let searches = ["time=9999", "nodes=999999999999", "time=inf"].map(|budget| {
        server.send(&format!("/api/analyze?position=empty&size=8x8&{budget}"), &server.1)
    });
    assert_eq!(server.get("/api/analyze?position=empty").1["value"], "draw");
    assert_eq!(server.get("/api/analyze?position=empty&size=4x3").1["value"], "win");

    // The third search cannot have begun before one of the others ended.
    assert!(is_unanswered(&searches[2]));
    for (status, body) in searches.map(receive) {
        assert!(status == 200 && body["value"].is_null() && body["estimate"].is_i64());
    }
}
