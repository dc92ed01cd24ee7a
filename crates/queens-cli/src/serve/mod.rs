//! The page's server: its files, and the engine behind `/api/`.

mod files;
mod guard;
mod lanes;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, FromRequest, Path, Query, Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use axum::{Json, Router, middleware};
use queens_web::Reply;

use guard::respond;
use lanes::Lanes;

/// Pasted text grows when it is written as JSON.
const MAX_BODY_BYTES: usize = 10_000_000;

pub fn forever(listener: TcpListener) -> io::Result<()> {
    let router = Router::new()
        .route("/api/{route}", get(answer_query).post(answer_body))
        .fallback(get(files::serve))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(middleware::from_fn(guard::guard))
        .with_state(Arc::new(Lanes::new()?));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })
}

async fn answer_query(
    State(lanes): State<Arc<Lanes>>,
    Path(route): Path<String>,
    Query(query): Query<queens_web::Query>,
) -> Response {
    respond(lanes.answer(route, query).await)
}

/// Pasted text is too long for an address, so it comes as a JSON object of strings.
async fn answer_body(
    State(lanes): State<Arc<Lanes>>,
    Path(route): Path<String>,
    request: Request,
) -> Response {
    let query = async {
        match Json::from_request(request, &()).await {
            Ok(Json(query)) => Ok(query),
            Err(fault) if fault.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                Err(Reply::refusal(413, "that is too long for the page; use the `queens` command"))
            }
            Err(fault) => Err(Reply::refusal(fault.status().as_u16(), &fault.body_text())),
        }
    };
    respond(lanes.answer_paste(route, query).await)
}
