//! What every request passes before its route: TLS, Host, Origin, key and rate, then logging on the way out.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};

use super::keys::{Caller, Keys};
use super::metrics::{self, Metrics};
use super::options::KEYS_VARIABLE;
use super::peer::Peer;
use super::refusal::Refusal;
use super::{HttpOptions, StartError};
use crate::Browser;

const BODY_TIMEOUT: Duration = Duration::from_secs(60);
const SECURITY_HEADERS: [(&str, &str); 5] = [
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("content-security-policy", "default-src 'none'; frame-ancestors 'none'"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-store"),
];

pub struct Gate {
    pub options: HttpOptions,
    keys: Keys,
    pub metrics: Arc<Metrics>,
}

impl Gate {
    /// Refuses settings under which strangers could come in, or clients would share something.
    pub fn new(options: &HttpOptions, browser: &Browser) -> Result<Self, StartError> {
        let keys = std::env::var_os(KEYS_VARIABLE).unwrap_or_default();
        let keys = Keys::new(&keys.to_string_lossy(), options.rate_limit);
        options.check(keys.are_required()).map_err(StartError::Usage)?;
        let shared = [
            (browser.options().profile.is_some(), "--profile would share its logins"),
            #[cfg(feature = "storage")]
            (browser.options().storage_state.is_some(), "--storage-state would share its logins"),
            #[cfg(any(feature = "storage", feature = "plans"))]
            (browser.options().save_dir.is_some(), "--save-dir would share its files"),
        ];
        if let Some((_, harm)) = shared.into_iter().find(|(is_set, _)| *is_set) {
            return Err(StartError::Usage(format!("{harm} among clients; leave it out, or serve over stdio")));
        }
        Ok(Self { options: options.clone(), keys, metrics: Arc::default() })
    }
}

pub async fn pass(
    State(gate): State<Arc<Gate>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let (started, method, route) = (Instant::now(), request.method().clone(), metrics::route(request.uri().path()));
    let options = &gate.options;
    let client = peer.client(request.headers(), &options.trusted_proxy);
    let origin = request.headers().get(header::ORIGIN);
    let origin = origin.filter(|origin| options.cors_origin.iter().any(|allowed| allowed == *origin)).cloned();
    let caller = gate.keys.identify(request.headers());

    let served = async {
        // Load balancers probe by IP address and without a key, and learn nothing.
        if matches!(route, "/health" | "/ready") {
            return Ok(next.run(request).await);
        }
        check_route_in(options, request.headers(), client, origin.is_some())?;
        if method == Method::OPTIONS && origin.is_some() {
            return Ok(preflight(request.headers()));
        }
        request.extensions_mut().insert(admit(&gate, caller, started)?);
        Ok::<_, Refusal>(next.run(request).await)
    };
    let mut response = served.await.map_err(|refusal| refusal.on_route(route)).into_response();
    add_headers(response.headers_mut(), client, origin);

    let (status, took) = (response.status().as_u16(), started.elapsed());
    gate.metrics.answered(route, status);
    let (key, ms) = (caller.filter(|_| gate.keys.are_required()).map(|caller| caller.0 + 1), took.as_millis() as u64);
    if !matches!(route, "/health" | "/ready") {
        tracing::info!(%method, route, status, ms, client = %client.address, key, "request");
    }
    response
}

fn check_route_in(
    options: &HttpOptions,
    headers: &HeaderMap,
    client: Peer,
    origin_listed: bool,
) -> Result<(), Refusal> {
    let problem = if options.require_tls && !client.encrypted {
        "This server requires TLS. Use https, through its proxy if it has one."
    } else if !is_our_host(options, headers) {
        "This Host is not served. Start the server with --public-host and the name."
    } else if headers.contains_key(header::ORIGIN) && !origin_listed {
        "This Origin may not call the server. Start it with --cors-origin and the origin."
    } else {
        return Ok(());
    };
    Err(Refusal::new(StatusCode::FORBIDDEN, problem))
}

/// A page that rebinds its own name to us still sends that name. It cannot send an IP address or localhost.
fn is_our_host(options: &HttpOptions, headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok()) else {
        return false;
    };
    let is_named = |name: &str| name.eq_ignore_ascii_case(host.host()) || name.eq_ignore_ascii_case(host.as_str());
    host.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || is_named("localhost")
        || options.public_host.iter().any(|name| is_named(name))
}

fn admit(gate: &Gate, caller: Option<Caller>, now: Instant) -> Result<Caller, Refusal> {
    let unknown = || Refusal::new(StatusCode::UNAUTHORIZED, "Send a valid API key as `Authorization: Bearer KEY`.");
    let caller = caller.ok_or_else(unknown)?;
    gate.keys.spend(caller, now).map_err(|wait| {
        let limit = gate.options.rate_limit;
        let message = format!("This key is over its limit of {limit} requests a minute (--rate-limit). Try later.");
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, message).retry_after(wait)
    })?;
    Ok(caller)
}

fn preflight(asked: &HeaderMap) -> Response {
    let allowed =
        [(header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, DELETE"), (header::ACCESS_CONTROL_MAX_AGE, "600")];
    let mut response = (StatusCode::NO_CONTENT, allowed).into_response();
    let headers = asked.get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    response.headers_mut().extend(headers.map(|headers| (header::ACCESS_CONTROL_ALLOW_HEADERS, headers)));
    response
}

fn add_headers(headers: &mut HeaderMap, client: Peer, origin: Option<HeaderValue>) {
    for (name, value) in SECURITY_HEADERS {
        headers.insert(name, HeaderValue::from_static(value));
    }
    if client.encrypted {
        headers.insert(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static("max-age=31536000"));
    }
    if let Some(origin) = origin {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("mcp-session-id, retry-after"));
        headers.append(header::VARY, HeaderValue::from_static("origin"));
    }
}

/// Reads a request's body, within the limits of size and time.
pub async fn read_body(body: Body, limit: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("The body is larger than the limit of {limit} bytes (--max-body-bytes).");
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    if axum::body::HttpBody::size_hint(&body).lower() > limit as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(BODY_TIMEOUT, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(Refusal::new(StatusCode::BAD_REQUEST, "The body broke off. Send it again.")),
        Err(_) => Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "The body came too slowly. Send it again.")),
    }
}
