//! Just enough HTTP for one page on loopback, with limits on a request's size and time.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use queens::Work;
use serde_json::{Value, json};

const MAX_REQUEST: usize = 16 * 1024;
const PATIENCE: Duration = Duration::from_secs(5);

pub type Query = HashMap<String, String>;

pub struct Request {
    pub path: String,
    pub query: Query,
}

impl Request {
    pub fn read(stream: &mut TcpStream) -> Result<Self, Response> {
        let (mut bytes, mut len, deadline) = ([0; MAX_REQUEST], 0, Instant::now() + PATIENCE);
        while !bytes[..len].windows(4).any(|end| end == b"\r\n\r\n") {
            if len == MAX_REQUEST {
                return Err(Response::error(
                    431,
                    &format!("a request is limited to {MAX_REQUEST} bytes"),
                ));
            }
            let left = deadline.saturating_duration_since(Instant::now());
            match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut bytes[len..]))
            {
                Ok(more @ 1..) => len += more,
                _ => return Err(Response::error(408, "the request did not arrive whole in time")),
            }
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        head.parse(&bytes[..len])
            .map_err(|error| Response::error(400, &format!("this is not HTTP: {error}")))?;
        let header = |name: &str| {
            let found = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
            found.map_or(String::new(), |header| {
                String::from_utf8_lossy(header.value).to_lowercase()
            })
        };
        // Another site can point its own name at 127.0.0.1, but cannot make a browser send one of
        // these as the host.
        let host = header("host");
        let name = host
            .rsplit_once(':')
            .filter(|(_, port)| port.parse::<u16>().is_ok())
            .map_or(&host[..], |it| it.0);
        if !["127.0.0.1", "localhost"].contains(&name) {
            return Err(Response::error(
                403,
                "this server answers only to the hosts 127.0.0.1 and localhost",
            ));
        }
        if head.method != Some("GET") {
            return Err(Response::error(405, "only GET is served"));
        }
        let target = head.path.unwrap_or("/");
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        if path.starts_with("/api/") && header("sec-fetch-site") == "cross-site" {
            return Err(Response::error(403, "other sites may not use the engine"));
        }
        Ok(Self {
            path: path.to_owned(),
            query: form_urlencoded::parse(query.as_bytes()).into_owned().collect(),
        })
    }
}

/// Runs a job, and cancels it if the page hangs up because it has moved on.
pub fn while_connected<T>(mut stream: &TcpStream, work: &Work, job: impl FnOnce() -> T) -> T {
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let _ = stream.set_read_timeout(Some(2 * PATIENCE));
            let _ = std::io::copy(
                &mut Read::take(&mut stream, MAX_REQUEST as u64),
                &mut std::io::sink(),
            );
            work.cancel();
        });
        let result = job();
        let _ = stream.shutdown(Shutdown::Read);
        result
    })
}

pub struct Response {
    status: u16,
    kind: &'static str,
    body: String,
}

impl Response {
    pub fn file(name: &str, text: &str) -> Self {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript",
        };
        Self { status: 200, kind, body: text.to_owned() }
    }

    pub fn json(status: u16, value: &Value) -> Self {
        Self { status, kind: "application/json", body: value.to_string() }
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::json(status, &json!({"error": message}))
    }

    /// A client that has gone needs no answer, so failure is ignored.
    pub fn send(self, stream: &mut TcpStream) {
        let Self { status, kind, body } = self;
        let head = format!(
            "HTTP/1.1 {status} {}\r\nContent-Type: {kind}; charset=utf-8\r\n\
             Content-Length: {}\r\nConnection: close\r\n\
             Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
             Content-Security-Policy: default-src 'self'; frame-ancestors 'none'\r\n\r\n",
            if status == 200 { "OK" } else { "Refused" },
            body.len()
        );
        let _ = stream.set_write_timeout(Some(PATIENCE));
        let _ = stream
            .write_all((head + &body).as_bytes())
            .and_then(|()| stream.shutdown(Shutdown::Write));
        // Closing with part of a request unread would reset the connection, and the answer could be
        // lost.
        if status == 405 || status == 431 {
            let _ = stream.set_read_timeout(Some(Duration::from_millis(200)));
            let _ = std::io::copy(&mut stream.take(64 * MAX_REQUEST as u64), &mut std::io::sink());
        }
    }
}
