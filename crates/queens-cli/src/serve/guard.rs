//! Whom the server answers, and the headers that every answer has.

use axum::extract::Request;
use axum::http::header::{
    CACHE_CONTROL, CONNECTION, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use queens_web::Reply;

const MAX_ADDRESS_BYTES: usize = 16 * 1024;

pub async fn guard(request: Request, next: Next) -> Response {
    // Only the page itself may frame the sandbox, whose file holds the rest of its policy.
    let policy = match request.uri().path() {
        "/sandbox.html" => "frame-ancestors 'self'",
        _ => "default-src 'self'; frame-ancestors 'none'",
    };
    let mut response = match refusal(&request) {
        Some(refusal) => respond(refusal),
        None => next.run(request).await,
    };
    let headers = [
        (CACHE_CONTROL, "no-store"),
        (CONNECTION, "close"),
        (CONTENT_SECURITY_POLICY, policy),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in headers {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request) -> Option<Reply> {
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    // Another site can point its own name at 127.0.0.1, but cannot make a browser send one of these
    // as the host.
    let host = header(HOST.as_str()).and_then(|host| host.to_lowercase().parse::<Authority>().ok());
    if !host.is_some_and(|host| ["127.0.0.1", "localhost"].contains(&host.host())) {
        let message = "this server answers only to the hosts 127.0.0.1 and localhost";
        return Some(Reply::refusal(403, message));
    }
    if request.uri().path().starts_with("/api/") && header("sec-fetch-site") == Some("cross-site") {
        return Some(Reply::refusal(403, "other sites may not use the engine"));
    }
    if request.uri().to_string().len() > MAX_ADDRESS_BYTES {
        let message = format!("an address is limited to {MAX_ADDRESS_BYTES} bytes");
        return Some(Reply::refusal(431, &message));
    }
    None
}

pub fn respond(reply: Reply) -> Response {
    let status = StatusCode::from_u16(reply.status).expect("the engine gives only real statuses");
    (status, [(CONTENT_TYPE, "application/json; charset=utf-8")], reply.body).into_response()
}
