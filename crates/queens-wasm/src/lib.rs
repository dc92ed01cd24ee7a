//! The page's engine as WebAssembly. `npm run site` builds it twice, once for each half.

use queens::Work;
use queens_front::page::{self, BOARD_ROUTES, PASTE_ROUTES, PageReply, TIME_LIMIT};
use wasm_bindgen::prelude::wasm_bindgen;

/// Takes the arguments as a JSON object of strings, and gives the JSON that the server would.
#[wasm_bindgen]
pub fn answer(route: &str, arguments: &str) -> String {
    let routes = if cfg!(feature = "pastes") { PASTE_ROUTES } else { BOARD_ROUTES };
    let work = Work::new().threads(1).time_limit(TIME_LIMIT);
    let reply = match serde_json::from_str(arguments) {
        Ok(query) => page::answer(routes, route, &query, &work),
        Err(fault) => PageReply::refusal(400, &fault.to_string()),
    };
    reply.body
}
