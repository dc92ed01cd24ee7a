//! `trace`, `compare`, `--strategy`, and the page's server. `tests/page` drives the page itself.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use common::{command, fails, out};

#[test]
fn a_trace_names_the_attacker() {
    let text = out("trace 4 --limit 1");
    assert!(text.starts_with(
        "try a4\nplace a4\n  try a3\n  reject a3: the queen on a4 attacks it along a column\n"
    ));
    assert!(text.ends_with("solution 1: b4 d3 a2 c1\n"));
    assert!(out("trace 4 --block a4 --place c1").contains("reject a4: it is blocked"));
    assert!(
        out("trace 2 --strategy rows")
            .contains("the board is full, but a2 attacks a1 along a column")
    );
    let lines = out("trace 8 --limit 1 --format jsonl");
    let events: Vec<serde_json::Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let count = |event: &str| events.iter().filter(|it| it["event"] == event).count();
    assert_eq!(
        [count("try"), count("place"), count("undo"), count("solution")],
        [876, 113, 105, 1]
    );
}

#[test]
fn compare_skips_the_hopeless_and_ends_with_the_fast_counter() {
    let table = out("compare 10");
    let row = |name| {
        table
            .lines()
            .find(|line| line.starts_with(name))
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
    };
    assert_eq!(row("scan")[1..4], ["724", "35,538", "348,150"]);
    assert_eq!(
        [row("brute")[1], row("rows")[1], row("fast counter")[2]],
        ["skipped:", "skipped:", "724"]
    );
}

#[test]
fn strategies_serve_list_count_and_solve_or_refuse_by_name() {
    assert_eq!(out("list 6 --strategy sets"), out("list 6"));
    assert_eq!(out("count 7 --strategy mirror"), "40\n");
    assert_eq!(out("solve 8 --strategy attacks"), out("list 8 --limit 1"));
    fails("count 8 --strategy mirror --place b4", 2, "left to right");
    fails("count 8 --strategy scan --torus", 2, "--torus");
    fails("solve 8 --strategy scan --seed 1", 2, "--seed");
    fails("count 9 --strategy brute --time-limit 0.1", 3, "time limit");
}

struct Server(Child, String);

impl Server {
    fn start() -> Self {
        let mut child = command("serve --port 0 --no-open").spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Self(child, line.trim().trim_start_matches("http://").trim_end_matches('/').to_owned())
    }

    fn send(&self, path: &str, host: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.1).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        stream
    }

    fn get(&self, path: &str) -> String {
        reply(self.send(path, &self.1))
    }
}

fn reply(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn the_server_keeps_its_limits() {
    let server = Server::start();
    assert!(server.1.starts_with("127.0.0.1:"));
    let heavy = server.send("/api/count?n=24", "localhost");
    let silent = TcpStream::connect(&server.1).unwrap();
    assert!(server.get("/").contains("<title>queens</title>"));
    assert!(server.get("/api/count?n=8&place=4:1,3:3").ends_with(r#"{"count":"2"}"#));
    assert!(reply(server.send("/", "queens.invalid")).starts_with("HTTP/1.1 403"));
    assert!(server.get(&format!("/{}", "a".repeat(20_000))).starts_with("HTTP/1.1 431"));
    assert!(server.get("/../Cargo.toml").starts_with("HTTP/1.1 404"));
    for n in ["0", "-1", "50", "x"] {
        assert!(server.get(&format!("/api/position?n={n}")).contains("size 1 to 24"));
    }
    assert!(reply(heavy).contains("timedOut"));
    assert!(reply(silent).starts_with("HTTP/1.1 408"));
}
