//! `/mcp`: rmcp's Streamable HTTP, with each request checked against the book of sessions first.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::Response;
use http_body_util::BodyExt;
use rmcp::model::ProtocolVersion;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::streamable_http_server::{SessionManager, StreamableHttpServerConfig, StreamableHttpService};
use serde::Deserialize;
use serde_json::Value;

use super::gate::read_body;
use super::keys::Caller;
use super::overtaking::Passed;
use super::refusal::Refusal;
use super::{HttpOptions, Service};
use crate::browser::lock;
use crate::mcp::sessions::{Denial, Owner, Sessions};
use crate::mcp::{Admission, HANDLE, Line, NEEDS_INITIALIZE, Server};

const SESSION_HEADER: &str = "mcp-session-id";
const VERSION_HEADER: &str = "mcp-protocol-version";
const CALL: &str = "tools/call";

pub struct Endpoint {
    transport: StreamableHttpService<Server, LocalSessionManager>,
    manager: Arc<LocalSessionManager>,
    pub sessions: Sessions,
    /// By session id or handle.
    passed: Mutex<HashMap<String, Passed>>,
    /// Calls that name their session by a handle, on their way to its line.
    arrivals: Line,
    /// What clients see before rmcp's own session ids.
    prefix: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Message {
    method: String,
    id: Value,
    params: Value,
}

impl Message {
    /// The id of the request that this must not overtake, if the client counts them.
    fn follows(&self) -> Option<i64> {
        match self.method.as_str() {
            CALL => self.id.as_i64()?.checked_sub(1),
            "notifications/cancelled" => self.params["requestId"].as_i64(),
            _ => None,
        }
    }
}

impl Endpoint {
    pub fn new(options: &HttpOptions, new_server: impl Fn() -> Server + Send + Sync + 'static) -> Self {
        let mut manager = LocalSessionManager::default();
        // Our sweep ends idle sessions. This catches one whose client left before it learnt the id.
        manager.session_config.keep_alive = Some(Duration::from_secs(u64::from(options.session_idle) + 60));
        let manager = Arc::new(manager);
        // The gate has checked Host and Origin, for every route alike.
        let config = StreamableHttpServerConfig::default()
            .disable_allowed_hosts()
            .with_max_request_body_bytes(options.max_body_bytes);
        let sessions = Sessions::new(options.quotas(), new_server);
        // rmcp makes a server for each of its sessions, and for each request that it takes to be in none.
        // So a call is told by the book where to work.
        let (book, handles) = (sessions.clone(), options.session_handles.then(|| sessions.clone()));
        let new_server = move || Ok(book.new_server().with_handles(handles.clone()));
        let transport = StreamableHttpService::new(new_server, manager.clone(), config);
        let prefix = options.replica.as_ref().map(|replica| format!("{replica}.")).unwrap_or_default();
        Self { transport, manager, sessions, passed: Mutex::default(), arrivals: Line::default(), prefix }
    }

    /// Destroys the sessions that have ended or are idle, until it is dropped.
    pub async fn sweep(&self) {
        loop {
            for id in self.sessions.sweep().await {
                lock(&self.passed).remove(&id);
                self.manager.close_session(&id.into()).await.ok();
            }
        }
    }

    async fn pass_on(&self, request: Request) -> Response {
        self.transport.handle(request).await.map(Body::new)
    }

    /// The answer is a stream, and a call lasts as long as that does.
    async fn pass_on_call(&self, mut request: Request, admission: Admission, held: impl Send + 'static) -> Response {
        request.extensions_mut().insert(admission.packed());
        let hold = move |frame| {
            let _ = &held;
            frame
        };
        self.pass_on(request).await.map(|body| Body::new(body.map_frame(hold)))
    }

    fn passed(&self, id: &str) -> Passed {
        lock(&self.passed).entry(id.into()).or_default().clone()
    }

    async fn open(&self, owner: Owner, request: Request, message: &Message) -> Result<Response, Refusal> {
        let place = self.sessions.reserve(owner)?;
        let mut response = self.pass_on(request).await;
        if let Some(header) = response.headers_mut().get_mut(SESSION_HEADER)
            && let Ok(id) = header.to_str()
            && let Ok(prefixed) = HeaderValue::try_from(format!("{}{id}", self.prefix))
        {
            place.fill(id);
            self.passed(id).note(&message.id);
            *header = prefixed;
        }
        Ok(response)
    }

    /// Strips our prefix from the request's session id, and gives that id.
    fn session_of(&self, request: &mut Request) -> Result<Option<String>, Refusal> {
        if request.headers().get_all(SESSION_HEADER).iter().count() > 1 {
            return Err(Refusal::new(StatusCode::BAD_REQUEST, "Send one Mcp-Session-Id header."));
        }
        let Some(header) = request.headers_mut().get_mut(SESSION_HEADER) else { return Ok(None) };
        let id = header.to_str().ok().and_then(|id| id.strip_prefix(&self.prefix)).ok_or(Denial::Unknown)?.to_owned();
        *header = HeaderValue::try_from(&id).map_err(|_| Denial::Unknown)?;
        Ok(Some(id))
    }
}

pub async fn answer(
    State(service): State<Arc<Service>>,
    Extension(caller): Extension<Caller>,
    mut request: Request,
) -> Result<Response, Refusal> {
    let owner = Owner(caller.0);
    match service.mcp.session_of(&mut request)? {
        Some(id) => in_session(&service, owner, &id, request).await,
        None => without_session(&service, owner, request).await,
    }
}

async fn in_session(service: &Arc<Service>, owner: Owner, id: &str, request: Request) -> Result<Response, Refusal> {
    let endpoint = &service.mcp;
    let (line, passed) = (endpoint.sessions.enter(id, owner)?, endpoint.passed(id));
    // Before the body is read, so that a short call does not pass a long one.
    let mut turn = line.join();
    let (request, message) = read(service, request).await?;
    if let Some(earlier) = message.follows().filter(|earlier| passed.lacks(*earlier)) {
        drop(turn);
        passed.wait_for(earlier).await;
        turn = line.join();
    }
    if message.method == CALL {
        let (work, seat) = (service.begin_work(Some("/mcp"))?, Arc::new(endpoint.sessions.begin_call(id, owner)?));
        // The call holds its seat too, since it goes on if the client hangs up.
        let response = endpoint.pass_on_call(request, Admission::Seated(turn, seat.clone()), (work, seat)).await;
        passed.note(&message.id);
        return Ok(response);
    }
    drop(turn);
    passed.note(&message.id);
    let closes = request.method() == Method::DELETE;
    let mut response = endpoint.pass_on(request).await;
    let closed = closes && response.status().is_success();
    if closed {
        // The Python client takes rmcp's 202 for a failure.
        *response.status_mut() = StatusCode::NO_CONTENT;
    }
    if closed || !endpoint.manager.has_session(&id.into()).await.unwrap_or(true) {
        // Another request may have ended it meanwhile.
        let _ = endpoint.sessions.end(id, owner);
    }
    Ok(response)
}

async fn without_session(service: &Arc<Service>, owner: Owner, request: Request) -> Result<Response, Refusal> {
    let endpoint = &service.mcp;
    let (request, message) = read(service, request).await?;
    let work = service.begin_work((message.method == CALL).then_some("/mcp"))?;
    let version = request.headers().get(VERSION_HEADER).and_then(|version| version.to_str().ok());
    let by_handle = service.options.session_handles
        && version.is_some_and(|version| version >= ProtocolVersion::V_2026_07_28.as_str());
    match message.method.as_str() {
        "initialize" => endpoint.open(owner, request, &message).await,
        CALL if by_handle => {
            let handle = message.params["arguments"][HANDLE].as_str();
            let handle = handle.filter(|handle| endpoint.sessions.enter(handle, owner).is_ok());
            let passed = handle.map(|handle| endpoint.passed(handle));
            if let Some((passed, earlier)) = passed.as_ref().zip(message.follows())
                && passed.lacks(earlier)
            {
                passed.wait_for(earlier).await;
            }
            let admission = Admission::ByHandle(endpoint.arrivals.join(), owner);
            passed.inspect(|passed| passed.note(&message.id));
            Ok(endpoint.pass_on_call(request, admission, work).await)
        }
        // What has no method cannot be run, and rmcp says what is wrong with it.
        method if by_handle || method.is_empty() => Ok(endpoint.pass_on(request).await),
        // On a 400 with no error code of 2026-07-28, a client of that version falls back to `initialize`.
        _ => Err(Refusal::new(StatusCode::BAD_REQUEST, format!("No Mcp-Session-Id was sent. {NEEDS_INITIALIZE}"))),
    }
}

async fn read(service: &Service, request: Request) -> Result<(Request, Message), Refusal> {
    let (head, body) = request.into_parts();
    let body = read_body(body, service.options.max_body_bytes).await?;
    let message = match serde_json::from_slice(&body) {
        Ok(message) => message,
        // With two `method` keys, rmcp might read one that no quota has counted.
        Err(error) if error.to_string().starts_with("duplicate field") => {
            return Err(Refusal::new(StatusCode::BAD_REQUEST, "The message has a key twice. Send it once."));
        }
        Err(_) => Message::default(),
    };
    Ok((Request::from_parts(head, Body::from(body)), message))
}
