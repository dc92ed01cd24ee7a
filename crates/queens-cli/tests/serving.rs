//! `queens serve`: its routes as they were released, and its limits.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use common::command;
use serde_json::{Value, json};

struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        let mut child = command("serve --port 0 --no-open").spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let host = line.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { child, host }
    }

    /// `rest` is any further headers, a blank line and the body.
    fn send(&self, request: &str, host: &str, rest: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{request} HTTP/1.1\r\nHost: {host}\r\n{rest}").unwrap();
        stream
    }

    fn begin(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path}"), &self.host, "\r\n")
    }

    fn get(&self, path: &str) -> (u16, String) {
        reply(self.begin(path))
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }
}

/// The status and the body.
fn reply(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn the_released_routes_keep_their_fields() {
    let server = Server::start();
    assert_eq!(server.get("/api/count?n=8&place=4:1,3:3").1, r#"{"count":"2"}"#);
    assert_eq!(server.json("/api/count?n=8&classes=")["count"], "12");
    assert_eq!(server.json("/api/seek?n=8&strategy=scan&step=0")["step"], 1858);
    assert_eq!(server.json("/api/seek?n=8&strategy=scan&step=1859&back")["step"], 1858);
    assert_eq!(
        server.json("/api/hint?n=8&place=,4:1,3:3,4:3&block=")["undo"][0]["square"],
        json!([4, 3])
    );
    assert_eq!(server.json("/api/puzzle?n=4&seed=1")["queens"].as_array().unwrap().len(), 1);

    let position = server.json("/api/position?n=2&place=0:0,1:1&block=0:1");
    assert_eq!(position["queens"], json!([[0, 0], [1, 1]]));
    assert_eq!(position["blocked"], json!([[0, 1]]));
    assert_eq!(position["attacked"], json!([[0, 0], [0, 1], [1, 0], [1, 1]]));
    assert_eq!(position["attacks"][0]["squares"], position["queens"]);

    let steps = server.json("/api/steps?n=1&strategy=scan&step=1");
    assert_eq!([&steps["steps"][0]["event"], &steps["steps"][0]["text"]], ["place", "place a1"]);
    assert_eq!([&steps["last"], &steps["nodes"][0]["step"]], [4, 2]);
    assert_eq!(steps["nodes"][0]["solvedAt"], 3);
    let classes = server.json("/api/classes?n=4");
    assert_eq!(classes["classes"][0]["members"].as_array().unwrap().len(), 2);
    assert_eq!(classes["more"], false);
}

#[test]
fn it_answers_only_what_it_should() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    assert!(server.get("/").1.contains("<title>queens</title>"));
    for path in ["/", "/style.css", "/api/count?n=8"] {
        let head = server.send(&format!("HEAD {path}"), "LOCALHOST:1", "\r\n");
        assert_eq!(reply(head), (200, String::new()));
    }
    let from_elsewhere = "Sec-Fetch-Site: cross-site\r\n\r\n";
    assert_eq!(reply(server.send("GET /api/count?n=8", "localhost", from_elsewhere)).0, 403);
    assert_eq!(reply(server.send("GET /", "queens.invalid", "\r\n")).0, 403);
    assert_eq!(reply(server.send("DELETE /", "localhost", "\r\n")).0, 405);
    assert_eq!(server.get(&format!("/{}", "a".repeat(20_000))).0, 431);
    assert_eq!([server.get("/../Cargo.toml").0, server.get("/api/nothing").0], [404, 404]);
    for n in ["0", "-1", "50", "x"] {
        assert!(server.get(&format!("/api/position?n={n}")).1.contains("size 1 to 24"));
    }

    let post = |body: &str| {
        let kind = "Content-Type: application/json";
        let rest = format!("{kind}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        reply(server.send("POST /api/check", "localhost", &rest))
    };
    assert!(post(r#"{"text": "1 3 0 2"}"#).1.contains("it is a solution"));
    assert_eq!(post("1 3 0 2").0, 422);
}

#[test]
fn under_200_heavy_requests_it_stays_small_and_keeps_answering() {
    let server = Server::start();
    let silent = TcpStream::connect(&server.host).unwrap();
    let paths = [
        "count?n=24&block=a2",
        "count?n=23&classes",
        "seek?n=9&strategy=brute",
        "classes?n=20&page=9999999",
    ];
    let heavy = Vec::from_iter((0..200).map(|at| server.begin(&format!("/api/{}", paths[at % 4]))));
    assert_eq!(server.get("/").0, 200);
    assert_eq!(server.json("/api/count?n=8")["count"], "92");

    let replies = Vec::from_iter(heavy.into_iter().map(reply));
    assert!(replies.iter().all(|(status, _)| [422, 503].contains(status)), "{replies:?}");
    assert!(replies.iter().any(|(_, body)| body.contains("timedOut")));
    if cfg!(target_os = "linux") {
        let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.id()));
        let peak = status.unwrap().split("VmHWM:").nth(1).unwrap().to_owned();
        let kilobytes: u64 = peak.split_whitespace().next().unwrap().parse().unwrap();
        assert!(kilobytes < 500_000, "{kilobytes} kB");
    }
    drop(silent);
}

#[test]
fn work_for_a_client_that_has_gone_makes_room_for_others() {
    let server = Server::start();
    let gone = Vec::from_iter((0..6).map(|_| server.begin("/api/count?n=24&block=a2")));
    std::thread::sleep(std::time::Duration::from_millis(300));
    drop(gone);
    // This needs the slow lane, and would be told that the server is busy.
    assert_eq!(server.json("/api/count?n=16")["count"], "14772512");
}
