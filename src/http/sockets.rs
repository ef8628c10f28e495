//! Serves a protocol that runs over a WebSocket. A client passes the same [`gate`](super::gate) as one of MCP.

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::gate::{self, Gate};
use super::peer::Peer;
use super::refusal::Refusal;
use super::{HttpOptions, Listening, StartError};
use crate::Browser;

/// Where Chromium's and Plasmate's clients look.
const USUAL_PORT: u16 = 9222;

pub trait SocketProtocol: Send + Sync + 'static {
    /// What a plain `GET` of a path gives. `socket_url` is this server as the client reached it, with no path.
    fn describe(&self, _path: &str, _socket_url: &str) -> impl Future<Output = Option<Value>> + Send {
        async { None }
    }

    /// Serves one client until it leaves. When the server stops, the future is dropped.
    fn converse(&self, socket: WebSocket, path: &str) -> impl Future<Output = ()> + Send;
}

struct Service<P> {
    protocol: P,
    options: HttpOptions,
    places: Arc<Semaphore>,
    stopping: CancellationToken,
}

/// Serves until `stopping` is cancelled. A client is taken on any path, since each tool's docs name another.
pub async fn serve_sockets(
    options: &HttpOptions,
    browser: &Browser,
    protocol: impl SocketProtocol,
    stopping: CancellationToken,
) -> Result<(), StartError> {
    let unheeded = [
        (options.max_sessions_per_key.is_some(), "--max-sessions-per-key"),
        (options.replica.is_some(), "--replica"),
        (options.session_handles, "--session-handles"),
        #[cfg(feature = "heal")]
        (options.model.is_on_command_line(), "--heal-url"),
    ];
    if let Some((_, flag)) = unheeded.into_iter().find(|(is_set, _)| *is_set) {
        return Err(StartError::Usage(format!("{flag} is not for this --protocol; leave it out")));
    }
    let mut gate = Gate::new(options, browser)?;
    let listening = Listening::start(options, USUAL_PORT).await?;
    let (address, secure) = (listening.address, if listening.is_encrypted() { "s" } else { "" });
    let network = browser.network().await.map_err(|error| StartError::Listen(error.in_brief()))?;
    network.guard().shut_control_port(address.port());
    // Some clients send the server's own origin. No page has it, since none is served here.
    let own_hosts = [address.to_string(), format!("localhost:{}", address.port())];
    gate.options.cors_origin.extend(own_hosts.map(|host| format!("http{secure}://{host}")));

    let places = Arc::new(Semaphore::new(options.max_sessions.into()));
    let service = Service { protocol, options: options.clone(), places: places.clone(), stopping: stopping.clone() };
    // The gate lets these two pass unchecked, so they must not reach the fallback.
    let router = Router::new()
        .route("/health", get(async || Json(json!({"status": "ok"}))))
        .route("/ready", get(async || Json(json!({"status": "ready"}))))
        .fallback(answer)
        .layer(axum::middleware::from_fn_with_state(Arc::new(gate), gate::pass))
        .with_state(Arc::new(service));
    tracing::info!(url = format!("ws{secure}://{address}"), "listening");
    stopping.run_until_cancelled(listening.accept(router)).await;
    // Once every place is free, each client's pages have been let go.
    drop(places.acquire_many(options.max_sessions.into()).await);
    Ok(())
}

async fn answer<P: SocketProtocol>(
    State(service): State<Arc<Service<P>>>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    request: Request,
) -> Result<Response, Refusal> {
    let path = request.uri().path().to_owned();
    let Ok(upgrade) = upgrade else {
        let socket_url = socket_url(&service.options, &request);
        let unknown = || Refusal::new(StatusCode::NOT_FOUND, format!("Connect a WebSocket to {socket_url}."));
        return Ok(Json(service.protocol.describe(&path, &socket_url).await.ok_or_else(unknown)?).into_response());
    };
    let place = service.places.clone().try_acquire_owned().map_err(|_| {
        let limit = service.options.max_sessions;
        Refusal::unavailable(format!("The server has its {limit} clients (--max-sessions). Close one, or try later."))
    })?;
    let limit = service.options.max_body_bytes;
    Ok(upgrade.max_message_size(limit).max_frame_size(limit).on_upgrade(async move |socket| {
        service.stopping.run_until_cancelled(service.protocol.converse(socket, &path)).await;
        drop(place);
    }))
}

fn socket_url(options: &HttpOptions, request: &Request) -> String {
    let client = request.extensions().get::<Peer>().map(|peer| peer.client(request.headers(), &options.trusted_proxy));
    let scheme = if client.is_some_and(|client| client.encrypted) { "wss" } else { "ws" };
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    format!("{scheme}://{}", host.unwrap_or_default())
}
