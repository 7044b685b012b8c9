//! `muehle serve`: the page and its requests over HTTP.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{StatusCode, Uri, header::CONTENT_TYPE};
use axum::middleware::{map_request_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use include_dir::{Dir, include_dir};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::task::{JoinHandle, spawn_blocking};
use tokio::time::{sleep, timeout};

use super::api::{Api, Error};
use super::guard::{self, PATIENCE, Rejection};
use super::shelf::Shelf;
use crate::{Control, STACK_BYTES};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web/page");

const MAX_CONNECTIONS: usize = 32;
/// Browsers send the cookies of every other program on `localhost` too.
const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 64;
/// A game as JSON is several times the text that it was loaded from.
const LARGEST_TREE_MIB: u64 = 16;
/// A browser opens six connections to a server at most, and searches must not take them all.
const SEATS: usize = 4;
/// Long enough for a search that was just called off to end.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";
const COMMON_HEADERS: [(&str, &str); 6] = [
    ("cache-control", "no-store"),
    ("content-security-policy", CONTENT_POLICY),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

const JSON: [(&str, &str); 1] = [("content-type", "application/json; charset=utf-8")];

#[derive(Clone)]
struct Site {
    api: Arc<Api>,
    shelf: Arc<Shelf>,
    searches: Arc<Semaphore>,
    others: Arc<Semaphore>,
}

/// Serves until the process ends.
pub fn serve(listener: std::net::TcpListener, api: Api, shelf: Shelf) -> io::Result<()> {
    let [searches, others] = [SEATS; 2].map(Semaphore::new).map(Arc::new);
    let router = Router::new()
        .route("/api/v1/{route}", post(answer))
        .route("/games", get(read_games))
        .route("/games/{id}", put(write_game))
        .fallback(get(page_file))
        .layer(map_request_with_state(listener.local_addr()?.port(), guard::same_site))
        .layer(map_response(async |response: Response| (COMMON_HEADERS, response)))
        .with_state(Site { api: api.into(), shelf: shelf.into(), searches, others });
    listener.set_nonblocking(true)?;
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime.enable_all().thread_stack_size(STACK_BYTES).build()?;
    runtime.block_on(async { accept(TcpListener::from_std(listener)?, router).await })
}

/// The oldest connection makes room for a new one, so stalled clients cannot lock the player out.
async fn accept(listener: TcpListener, router: Router) -> ! {
    let mut open = VecDeque::<JoinHandle<()>>::new();
    loop {
        match listener.accept().await {
            Ok((stream, _)) => open.push_back(tokio::spawn(converse(stream, router.clone()))),
            Err(error) => {
                log::warn!("a connection could not be taken: {error}");
                // It fails again at once while descriptors are short.
                sleep(LONGEST_WAIT).await;
            }
        }
        open.retain(|connection| !connection.is_finished());
        if open.len() > MAX_CONNECTIONS {
            // A burst of prompt requests is over by then.
            sleep(LONGEST_WAIT / 10).await;
            open.pop_front().inspect(|oldest| oldest.abort());
        }
    }
}

async fn converse(mut stream: TcpStream, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    http.max_header_size(MAX_HEAD_BYTES).max_headers(MAX_HEADERS);
    http.keep_alive(false).title_case_headers(true);
    let service = TowerToHyperService::new(router);
    if let Err(error) = http.serve_connection(TokioIo::new(&mut stream), service).await {
        log::debug!("a connection ended early: {error}");
    }
    // Closing with bytes unread would reset the connection, and hide why a request was refused.
    stream.shutdown().await.ok();
    let mut unread = [0; 4096];
    timeout(PATIENCE, async { while let Ok(1..) = stream.read(&mut unread).await {} }).await.ok();
}

async fn page_file(uri: Uri) -> Result<impl IntoResponse, impl IntoResponse> {
    let name = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain",
    };
    let found = PAGE.get_file(name).map(|file| ([(CONTENT_TYPE, media_type)], file.contents()));
    found.ok_or((StatusCode::NOT_FOUND, "no such page; the board is at /"))
}

async fn answer(
    State(site): State<Site>,
    Path(route): Path<String>,
    body: Body,
) -> Result<impl IntoResponse, Rejection> {
    let is_tree = matches!(&*route, "export" | "replay");
    let body = guard::at_most(if is_tree { LARGEST_TREE_MIB } else { 1 }, body).await?;
    let is_search = matches!(&*route, "move" | "analyse" | "review");
    let seats = if is_search { site.searches } else { site.others };
    let Ok(seat) = timeout(LONGEST_WAIT, seats.acquire_owned()).await else {
        return Err((StatusCode::SERVICE_UNAVAILABLE, "all engines are busy; ask again".into()));
    };
    let waiting = StopOnDrop(Control::default());
    let control = waiting.0.clone();
    let work = spawn_blocking(move || {
        let _seat = seat;
        log::debug!("answering {route:?}");
        let answer = site.api.answer(&route, &body, &control);
        log::debug!("the request was {}", if control.is_stopped() { "stopped" } else { "done" });
        answer
    });
    match work.await {
        Ok(Ok(json)) => Ok((JSON, json)),
        Ok(Err(error @ Error::NoRoute)) => Err((StatusCode::NOT_FOUND, error.to_string())),
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, error.to_string())),
        Err(error) => Err((StatusCode::INTERNAL_SERVER_ERROR, error.to_string())),
    }
}

async fn read_games(State(site): State<Site>) -> Result<impl IntoResponse, Rejection> {
    Ok((JSON, on_disk(move || site.shelf.read()).await?))
}

async fn write_game(
    site: State<Site>,
    Path(id): Path<String>,
    body: Body,
) -> Result<(), Rejection> {
    let entry = guard::at_most(LARGEST_TREE_MIB, body).await?;
    on_disk(move || site.shelf.write(&id, &entry)).await
}

async fn on_disk<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Result<T, Rejection> {
    spawn_blocking(work).await.unwrap_or_else(|error| Err(error.into())).map_err(|error| {
        if error.kind() == io::ErrorKind::InvalidInput {
            return (StatusCode::BAD_REQUEST, error.to_string());
        }
        log::error!("the games are only in the browser: {error}");
        (StatusCode::INTERNAL_SERVER_ERROR, error.to_string())
    })
}

/// A handler is dropped when its client hangs up.
struct StopOnDrop(Control);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}
