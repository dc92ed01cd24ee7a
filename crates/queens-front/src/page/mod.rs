//! The page's engine: one function, [`answer`]. `queens serve` reaches it by HTTP, and the static
//! site as WebAssembly. It keeps no state. `docs/page.md` lists the routes.

mod browse;
mod check;
mod gallery;
mod game;
mod naming;
mod play;
mod query;
mod take_back;
mod test;
mod transcript;
mod tree;
mod watch;

use queens::{Error, Result, Work};
use serde_json::{Value, json};

pub use query::{Query, TIME_LIMIT};

/// A count of this size is planned in about a millisecond.
const LARGEST_LIGHT_COUNT: u64 = 16;

/// An HTTP status, and JSON.
pub struct PageReply {
    pub status: u16,
    pub body: String,
}

impl PageReply {
    pub fn refusal(status: u16, message: &str) -> Self {
        Self { status, body: json!({"error": message}).to_string() }
    }
}

/// A request's name, and what answers it.
pub type PageRoute = (&'static str, fn(&Query, &Work) -> Result<Value>);

/// For Watch, Play and Browse.
pub const BOARD_ROUTES: &[PageRoute] = &[
    ("steps", watch::steps),
    ("seek", watch::seek),
    ("code", watch::code),
    ("position", play::position),
    ("hint", play::hint),
    ("puzzle", play::puzzle),
    ("count", browse::count),
    ("classes", browse::classes),
];
/// For Check. They are half of the engine's code, so the site loads them only when they are needed.
pub const PASTE_ROUTES: &[PageRoute] = &[("check", check::check), ("test", test::test)];

/// Answers a request, if it is among these routes.
pub fn answer(routes: &[PageRoute], route: &str, query: &Query, work: &Work) -> PageReply {
    let Some((_, answerer)) = routes.iter().find(|(name, _)| *name == route) else {
        return PageReply::refusal(404, "there is no such request");
    };
    match answerer(query, work) {
        Ok(body) => PageReply { status: 200, body: body.to_string() },
        Err(Error::TimedOut) => {
            let seconds = TIME_LIMIT.as_secs();
            let message = format!(
                "that takes more than the {seconds} seconds that the page allows; {}",
                cure_for_slowness(route)
            );
            let body = json!({"error": message, "timedOut": true});
            PageReply { status: 422, body: body.to_string() }
        }
        Err(error) => PageReply::refusal(400, &error.worded(naming::on_the_page)),
    }
}

/// Whether a request may need much memory, or much time before it first looks at the clock.
pub fn is_heavy(route: &str, query: &Query) -> bool {
    route == "count" && query.number("n").is_ok_and(|n| n > LARGEST_LIGHT_COUNT)
}

fn cure_for_slowness(route: &str) -> &'static str {
    match route {
        "steps" | "seek" => "try a smaller board, or a strategy further down the list",
        "classes" => "try an earlier page, or a smaller board",
        "hint" => "take back a move, and ask again",
        _ => "the `queens` command has no such limit",
    }
}
