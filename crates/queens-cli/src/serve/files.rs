//! The page's files, which are built into the command.

use axum::http::Uri;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use queens_judge::Language;
use queens_web::Reply;

use super::guard::respond;

pub async fn serve(address: Uri) -> Response {
    let name = match address.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    // The page calls pasted JavaScript just as `queens test` does.
    let mut harness = Language::Javascript.harness().iter();
    let contents = match name.strip_prefix("harness/") {
        Some(name) => harness.find(|file| file.0 == name).map(|file| file.1.as_bytes()),
        None => queens_page::FILES.get_file(name).map(|file| file.contents()),
    };
    let Some(contents) = contents else {
        return respond(Reply::refusal(404, "there is no such page; start from /"));
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    ([(CONTENT_TYPE, kind)], contents).into_response()
}
