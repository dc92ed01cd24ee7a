//! The page's files, which are built into the command.

use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, File, include_dir};
use queens_front::page::PageReply;

use super::guard::respond;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");
/// The page calls pasted JavaScript just as `queens test` does.
const CALLING: &[u8] = include_bytes!("../../harness/calling.mjs");

pub async fn serve(address: Uri) -> Response {
    let name = match address.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let contents = match name {
        "harness/calling.mjs" => Some(CALLING),
        _ => PAGE.get_file(name).map(File::contents),
    };
    let Some(contents) = contents else {
        return respond(PageReply::refusal(404, "there is no such page; start from /"));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind)], contents).into_response()
}
