//! Serves the page and its API on the loopback address. `docs/page.md` lists the routes.

mod api;
mod assets;
mod engine;

use std::{
    io::{self, Write},
    net::Ipv4Addr,
    process::ExitCode,
    thread,
    time::Duration,
};

use axum::{
    Router,
    extract::Request,
    http::{HeaderValue, header, uri::Authority},
    middleware::{self, Next},
    response::Response,
    serve::Listener,
};
use clap::Parser;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use noughts_gui::Refusal;
use tokio::net::TcpListener;
use tokio_io_timeout::TimeoutStream;

use api::refuse;

/// A connection is closed when it has gone this long without sending a request, or without taking
/// any of an answer that waits for it.
const LONGEST_IDLE: Duration = Duration::from_secs(5);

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
    let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await?;
    let url = format!("http://{}/", listener.local_addr()?);
    writeln!(io::stdout(), "Play at {url} (Ctrl-C to stop)")?;
    if !args.no_open {
        // A text browser does not return until it is closed.
        thread::spawn(move || {
            webbrowser::open(&url)
                .inspect_err(|error| eprintln!("note: cannot open a browser: {error}"))
        });
    }
    let router = router();
    loop {
        // Unlike the listener's own `accept`, axum's waits out passing errors.
        let (stream, _) = Listener::accept(&mut listener).await;
        let mut stream = TimeoutStream::new(stream);
        stream.set_write_timeout(Some(LONGEST_IDLE));
        let stream = TokioIo::new(Box::pin(stream));
        // `axum::serve` gives hyper no timer, so it would keep idle connections for ever.
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(LONGEST_IDLE)
            .serve_connection(stream, TowerToHyperService::new(router.clone()));
        tokio::spawn(connection);
    }
}

fn router() -> Router {
    assets::router()
        .nest("/api", api::router())
        .fallback(async || refuse(Refusal::no_such_route()))
        .method_not_allowed_fallback(async || {
            refuse(Refusal::new(405, "every route takes GET only"))
        })
        .layer(middleware::from_fn(guard))
}

/// Another site can point its own name at this machine, but its requests then carry that name.
async fn guard(request: Request, next: Next) -> Response {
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
        return refuse(Refusal::new(403, "the Host header must name localhost"));
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
