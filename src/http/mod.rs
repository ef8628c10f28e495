//! Serves MCP, `POST /v1/map` and `/v1/extract` over HTTP, to clients that must not see each other.
//!
//! A request passes the [`gate`], then its route. Each MCP session has a browser context of its own and belongs
//! to the key that opened it.

mod extract;
mod gate;
#[cfg(feature = "heal")]
mod heal;
mod keys;
mod listen;
mod map;
mod mcp;
mod metrics;
mod options;
mod overtaking;
mod page;
mod peer;
mod refusal;
#[cfg(any(feature = "awp", feature = "cdp"))]
mod sockets;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{any, get, post};
use axum::{Json, Router};
use serde_json::json;
use tokio::sync::{Semaphore, watch};
use tokio_util::sync::CancellationToken;

pub use options::HttpOptions;
#[cfg(any(feature = "awp", feature = "cdp"))]
pub use sockets::{SocketProtocol, serve_sockets};

use crate::{Browser, Server};
use gate::Gate;
use listen::Listening;
use metrics::Metrics;
use refusal::Refusal;

const USUAL_PORT: u16 = 8000;
/// After the last call has ended, its answer gets this long to leave the socket's buffer.
const LAST_BYTES: Duration = Duration::from_millis(200);

/// Why the server did not start.
#[derive(Debug)]
pub enum StartError {
    /// The flags are wrong, or unsafe together.
    Usage(String),
    Listen(String),
}

struct Service {
    options: HttpOptions,
    browser: Browser,
    mcp: mcp::Endpoint,
    maps: Arc<Semaphore>,
    #[cfg(feature = "heal")]
    model: Option<crate::heal::Endpoint>,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
    in_progress: watch::Sender<usize>,
}

/// A call in progress, which a stopping server waits for.
struct Work {
    service: Arc<Service>,
    /// The route under which its time is counted, if it is.
    route: Option<&'static str>,
    started: Instant,
}

impl Service {
    fn begin_work(self: &Arc<Self>, route: Option<&'static str>) -> Result<Work, Refusal> {
        // Counted first, so that no call starts unseen between the check and the drain.
        self.in_progress.send_modify(|count| *count += 1);
        let work = Work { service: self.clone(), route, started: Instant::now() };
        self.check_running().map(|()| work)
    }

    fn check_running(&self) -> Result<(), Refusal> {
        if self.stopping.is_cancelled() {
            return Err(Refusal::unavailable("The server is shutting down. Start a new session on another, or later."));
        }
        Ok(())
    }

    async fn drain(&self) {
        self.stopping.cancelled().await;
        tracing::info!(calls = *self.in_progress.borrow(), "draining");
        let limit = Duration::from_secs(self.options.drain_timeout.into());
        if tokio::time::timeout(limit, self.in_progress.subscribe().wait_for(|count| *count == 0)).await.is_err() {
            tracing::warn!("calls were cut off at --drain-timeout");
        }
        tokio::time::sleep(LAST_BYTES).await;
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.route.inspect(|route| self.service.metrics.worked(route, self.started.elapsed()));
        self.service.in_progress.send_modify(|count| *count -= 1);
    }
}

/// Serves until `stopping` is cancelled and the calls in progress have ended. `new_server` makes each session's.
pub async fn serve(
    options: &HttpOptions,
    browser: &Browser,
    new_server: impl Fn() -> Server + Send + Sync + 'static,
    stopping: CancellationToken,
) -> Result<(), StartError> {
    let gate = Arc::new(Gate::new(options, browser)?);
    let listening = Listening::start(options, USUAL_PORT).await?;
    let url = format!("{}://{}/mcp", if listening.is_encrypted() { "https" } else { "http" }, listening.address);

    let service = Arc::new(Service {
        options: options.clone(),
        browser: browser.clone(),
        mcp: mcp::Endpoint::new(options, new_server),
        maps: Arc::new(Semaphore::new(options.max_maps.into())),
        #[cfg(feature = "heal")]
        model: heal::model(options, browser)?,
        metrics: gate.metrics.clone(),
        stopping,
        in_progress: watch::Sender::new(0),
    });
    tracing::info!(url, "listening");
    tokio::select! {
        () = listening.accept(router(service.clone(), gate)) => {}
        () = service.mcp.sweep() => {}
        () = service.drain() => {}
    }
    Ok(())
}

fn router(service: Arc<Service>, gate: Arc<Gate>) -> Router {
    let heal = if cfg!(feature = "heal") { " /v1/heal, /v1/compress," } else { "" };
    let unknown = move || {
        let message =
            format!("No such route. There are /mcp, /v1/map, /v1/extract,{heal} /health, /ready and /metrics.");
        Refusal::new(StatusCode::NOT_FOUND, message)
    };
    let routes = Router::new();
    #[cfg(feature = "heal")]
    let routes = routes.route("/v1/heal", post(heal::heal)).route("/v1/compress", post(heal::compress));
    routes
        .route("/mcp", any(mcp::answer))
        .route("/v1/map", post(map::answer))
        .route("/v1/extract", post(extract::answer))
        .route("/health", get(async || Json(json!({"status": "ok"}))))
        .route("/ready", get(ready))
        .route("/metrics", get(metrics))
        .fallback(async move || unknown())
        .layer(axum::middleware::from_fn_with_state(gate, gate::pass))
        .with_state(service)
}

async fn ready(State(service): State<Arc<Service>>) -> Result<impl IntoResponse, Refusal> {
    service.check_running()?;
    let options = service.browser.options();
    if !options.attaches() && crate::chromium::find(options.chrome.as_deref()).is_err() {
        return Err(Refusal::unavailable("The program named by --chrome is missing. Run `pagelens doctor`."));
    }
    Ok(Json(json!({"status": "ready"})))
}

async fn metrics(State(service): State<Arc<Service>>) -> impl IntoResponse {
    let gauges = [
        ("sessions", "MCP sessions that are open.", service.mcp.sessions.count()),
        ("sessions_max", "The most MCP sessions that may be open.", service.options.max_sessions.into()),
        ("calls_in_progress", "Tool calls and maps being worked on.", *service.in_progress.borrow()),
    ];
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], service.metrics.render(&gauges))
}
