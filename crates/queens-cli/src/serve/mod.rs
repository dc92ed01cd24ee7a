//! The page's server: its files, and the engine behind `/api/`.

mod api;
mod http;
mod query;
mod watch;

use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use queens::{Error, Setting, Work};
use serde_json::json;

use crate::wording::as_option;
use http::{Request, Response};

const MAX_CONNECTIONS: usize = 64;
const TIME_LIMIT: Duration = Duration::from_secs(4);

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: [(&str, &str); 11] = files!(
    "index.html",
    "style.css",
    "icon.svg",
    "app.js",
    "board.js",
    "browse.js",
    "page.js",
    "play.js",
    "tree.js",
    "watch.js",
    "memory.js"
);

/// Each connection has a thread, so a heavy request holds up no other.
pub fn forever(listener: &TcpListener) -> ! {
    static OPEN: AtomicUsize = AtomicUsize::new(0);
    loop {
        let Ok((mut stream, _)) = listener.accept() else {
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        if OPEN.load(Relaxed) >= MAX_CONNECTIONS {
            Response::error(503, "the server is busy; try again in a moment").send(&mut stream);
            continue;
        }
        OPEN.fetch_add(1, Relaxed);
        let handler = thread::Builder::new().spawn(move || {
            let _ = std::panic::catch_unwind(move || match Request::read(&mut stream) {
                Ok(request) => respond(&request, &stream).send(&mut stream),
                Err(refusal) => refusal.send(&mut stream),
            });
            OPEN.fetch_sub(1, Relaxed);
        });
        OPEN.fetch_sub(handler.is_err().into(), Relaxed);
    }
}

fn respond(request: &Request, stream: &TcpStream) -> Response {
    let Some(route) = request.path.strip_prefix("/api/") else {
        let name =
            if request.path == "/" { "index.html" } else { request.path.trim_start_matches('/') };
        return match FILES.iter().find(|file| file.0 == name) {
            Some((name, text)) => Response::file(name, text),
            None => Response::error(404, "there is no such page; start from /"),
        };
    };
    let work = Work::new().threads(1).time_limit(TIME_LIMIT);
    match http::while_connected(stream, &work, || api::answer(route, &request.query, &work)) {
        Ok(Some(answer)) => Response::json(200, &answer),
        Ok(None) => Response::error(404, "there is no such request"),
        Err(Error::TimedOut) => {
            let message = format!(
                "that takes more than the {} seconds that the page allows",
                TIME_LIMIT.as_secs()
            );
            Response::json(422, &json!({"error": message, "timedOut": true}))
        }
        Err(error) => Response::error(400, &error.worded(beyond_the_page)),
    }
}

/// The page has no control for any setting that the library offers as a cure.
fn beyond_the_page(setting: Setting, value: Option<&str>) -> String {
    format!("the `queens` command's {}", as_option(setting, value))
}
