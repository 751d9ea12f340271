//! Serves the page and its API on the loopback address. `docs/playing.md` lists the routes.

mod api;
mod query;
mod refusal;

use std::{
    io::{self, Write},
    net::Ipv4Addr,
    process::ExitCode,
    thread,
};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, StatusCode, header, uri::Authority},
    middleware::{self, Next},
    response::Response,
    routing::{MethodRouter, get},
};
use clap::Parser;
use tokio::net::TcpListener;

use refusal::Refusal;

/// Play tic-tac-toe on a page in your browser.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// The port to listen on; 0 picks a free one
    #[arg(long, default_value = "3333")]
    port: u16,
    /// Only print the address, without opening a browser
    #[arg(long)]
    no_open: bool,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let args = Args::parse();
    match serve(&args).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!(
                "error: cannot serve on port {}: {error}; choose another with --port",
                args.port
            );
            ExitCode::FAILURE
        }
    }
}

async fn serve(args: &Args) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await?;
    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "Play at {url} (Ctrl-C to stop)")?;
    if !args.no_open {
        // A text browser does not return until it is closed.
        thread::spawn(move || {
            webbrowser::open(&url)
                .inspect_err(|error| eprintln!("note: cannot open a browser: {error}"))
        });
    }
    axum::serve(listener, router()).await
}

fn router() -> Router {
    Router::new()
        .route("/", asset("text/html; charset=utf-8", include_str!("../assets/index.html")))
        .route("/style.css", asset("text/css", include_str!("../assets/style.css")))
        .route("/icon.svg", asset("image/svg+xml", include_str!("../assets/icon.svg")))
        .route("/app.js", asset("text/javascript", include_str!("../assets/app.js")))
        .route("/api.js", asset("text/javascript", include_str!("../assets/api.js")))
        .route("/view.js", asset("text/javascript", include_str!("../assets/view.js")))
        .nest("/api", api::router())
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such route"))
        .layer(middleware::from_fn(guard))
}

fn asset(content_type: &'static str, text: &'static str) -> MethodRouter {
    get(async move || ([(header::CONTENT_TYPE, content_type)], text))
}

/// Another site can point its own name at this machine, but its requests then carry that name.
async fn guard(request: Request, next: Next) -> Result<Response, Refusal> {
    let host = request
        .headers()
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let is_local = |host: Authority| {
        !host.as_str().contains('@')
            && ["localhost", "127.0.0.1", "[::1]"]
                .iter()
                .any(|local| host.host().eq_ignore_ascii_case(local))
    };
    if !host.is_some_and(is_local) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "the Host header must name localhost"));
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}
