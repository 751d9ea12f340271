//! The routes over HTTP.

use axum::{
    Router,
    extract::State,
    http::{StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};
use noughts_gui::{Refusal, Request};

use crate::engine::Engine;

pub fn router() -> Router {
    Router::new().route("/{route}", get(answer)).with_state(Engine::new())
}

async fn answer(State(engine): State<Engine>, address: Uri) -> Response {
    let route = address.path().trim_start_matches('/');
    let answer = match Request::new(route, address.query().unwrap_or_default()) {
        Ok(request) => engine.answer(request).await,
        Err(refusal) => Err(refusal),
    };
    answer.map_or_else(refuse, |body| json(StatusCode::OK, body))
}

pub fn refuse(refusal: Refusal) -> Response {
    let status = StatusCode::from_u16(refusal.status).expect("a refusal has an HTTP status");
    json(status, refusal.json())
}

fn json(status: StatusCode, body: String) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
