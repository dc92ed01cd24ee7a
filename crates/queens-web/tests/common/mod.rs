//! Asks the page's engine, as a transport does.
#![allow(dead_code, reason = "each test file uses a part")]

use queens::Work;
use queens_web::{BOARD_ROUTES, PASTE_ROUTES, Reply, answer};
use serde_json::Value;

pub fn reply(route: &str, arguments: Value) -> Reply {
    let query = serde_json::from_value(arguments).unwrap();
    answer(&[BOARD_ROUTES, PASTE_ROUTES].concat(), route, &query, &Work::new().threads(1))
}

/// The answer to a request that must succeed.
pub fn ask(route: &str, arguments: Value) -> Value {
    let reply = reply(route, arguments.clone());
    assert_eq!(reply.status, 200, "{arguments}: {}", reply.body);
    serde_json::from_str(&reply.body).unwrap()
}

/// The message of a request that must be refused.
pub fn refusal(route: &str, arguments: Value) -> String {
    let reply = reply(route, arguments);
    assert_eq!(reply.status, 400, "{}", reply.body);
    let body: Value = serde_json::from_str(&reply.body).unwrap();
    body["error"].as_str().unwrap().to_owned()
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap_or_else(|| panic!("{list} is no list"))
}
