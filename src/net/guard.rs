//! A proxy on loopback that all traffic is forced through. It resolves each name once, has the policy judge the
//! answer, and connects to that very answer, so a name that changes its address gains nothing.

use std::collections::{HashSet, VecDeque};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::Duration;

use http_body_util::{Either, Empty};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderValue};
use hyper::http::request::Parts;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, Uri, Version};
use hyper_util::rt::TokioIo;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::{CancellationToken, DropGuard};
use url::{Host, Url};

use super::gauged::Gauged;
use super::kept::{Kept, Outgoing};
use super::policy::Cleared;
use super::relayed::Relayed;
use super::{NetError, Policy, Proxy, Reach, root_cause, upstream};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// How many failed destinations are remembered. One page can ask for any number.
const MAX_FAILURES: usize = 512;
/// hyper's default of 100 is less than sites with many cookies send.
const MAX_HEADERS: usize = 1000;

type Answer = Response<Either<Relayed, Empty<Bytes>>>;

/// The running proxy. Dropping it ends all its connections.
pub struct Guard {
    address: SocketAddr,
    relay: Arc<Relay>,
    _stop: DropGuard,
}

#[derive(Clone, PartialEq, Eq)]
struct Destination {
    host: Host,
    port: u16,
}

impl Destination {
    fn unreachable(&self, proxy: Option<&Proxy>, cause: String) -> NetError {
        let host = format!("{}:{}", self.host, self.port);
        if proxy.is_some() { NetError::Proxy { host, cause } } else { NetError::Unreachable { host, cause } }
    }
}

struct Relay {
    policy: Arc<Policy>,
    failures: Mutex<VecDeque<(Destination, NetError)>>,
    /// The ports by which the browser is driven.
    control_ports: RwLock<HashSet<u16>>,
    /// How far a gzip body may unpack.
    max_unpacked: AtomicUsize,
    kept: Kept<Destination>,
    stopped: CancellationToken,
}

impl Guard {
    pub async fn start(policy: Arc<Policy>) -> Result<Self, NetError> {
        let setup = |error: std::io::Error| NetError::Setup { cause: error.to_string() };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.map_err(setup)?;
        let address = listener.local_addr().map_err(setup)?;
        let stopped = CancellationToken::new();
        let relay = Arc::new(Relay {
            policy,
            failures: Mutex::default(),
            control_ports: RwLock::default(),
            max_unpacked: AtomicUsize::new(usize::MAX),
            kept: Kept::new(),
            stopped: stopped.clone(),
        });
        relay.spawn(relay.clone().accept(listener));
        Ok(Self { address, relay, _stop: stopped.drop_guard() })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The flags that leave Chromium no other way out.
    pub fn chromium_flags(&self) -> Vec<String> {
        let fixed = [
            // Chromium would otherwise go straight to loopback and link-local addresses.
            "--proxy-bypass-list=<-loopback>",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
            // UDP passes no proxy. Full Chromium reads the first WebRTC flag, and the headless shell the second.
            "--disable-quic",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
        ];
        std::iter::once(format!("--proxy-server={}", self.url())).chain(fixed.map(String::from)).collect()
    }

    /// Keeps pages from a port by which the browser is driven, such as its debugging port.
    pub fn shut_control_port(&self, port: u16) {
        self.relay.control_ports.write().unwrap_or_else(PoisonError::into_inner).insert(port);
    }

    /// Keeps compressed bombs from a client that has no limit of its own. Only plain HTTP can be looked into.
    pub fn limit_unpacking(&self, bytes: usize) {
        self.relay.max_unpacked.store(bytes, Ordering::Relaxed);
    }

    /// Uses a server's connection again for a GET, which is then sent a second time if that connection fails.
    pub fn keep_connections(&self) {
        self.relay.kept.turn_on();
    }

    /// Why the latest connection to this address's host and port was refused or failed, if it was.
    ///
    /// The client sees only a closed connection (in Chromium, `ERR_EMPTY_RESPONSE` or
    /// `ERR_TUNNEL_CONNECTION_FAILED`), so that no page can mistake our refusal for a site's answer.
    pub fn why_failed(&self, url: &Url) -> Option<NetError> {
        let wanted = Destination { host: url.host()?.to_owned(), port: url.port_or_known_default()? };
        self.relay.failures().iter().find(|(destination, _)| *destination == wanted).map(|(_, why)| why.clone())
    }
}

impl Relay {
    fn spawn(&self, task: impl Future<Output: Send> + Send + 'static) {
        let stopped = self.stopped.clone();
        tokio::spawn(async move { drop(stopped.run_until_cancelled(task).await) });
    }

    fn failures(&self) -> MutexGuard<'_, VecDeque<(Destination, NetError)>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn accept(self: Arc<Self>, listener: TcpListener) {
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, most likely: let some connections end.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            stream.set_nodelay(true).ok();
            let relay = self.clone();
            let connection = hyper::server::conn::http1::Builder::new()
                .preserve_header_case(true)
                .auto_date_header(false)
                .max_headers(MAX_HEADERS)
                .serve_connection(TokioIo::new(stream), service_fn(move |request| relay.clone().answer(request)));
            self.spawn(connection.with_upgrades());
        }
    }

    async fn answer(self: Arc<Self>, request: Request<Incoming>) -> Result<Answer, NetError> {
        let Some(destination) = destination_of(&request) else { return Ok(empty(StatusCode::BAD_REQUEST)) };
        let (tunnels, is_safe) = (request.method() == Method::CONNECT, request.method().is_safe());
        let outcome =
            if tunnels { self.tunnel(request, &destination).await } else { self.forward(request, &destination).await };
        self.remember(destination, outcome.as_ref().err());
        match outcome {
            Err(_) if tunnels => Ok(empty(StatusCode::BAD_GATEWAY)),
            Err(failure) if !is_safe && !failure.is_refusal() => Ok(final_failure()),
            outcome => outcome,
        }
    }

    fn remember(&self, destination: Destination, failure: Option<&NetError>) {
        let mut failures = self.failures();
        failures.retain(|(known, _)| *known != destination);
        if let Some(failure) = failure {
            tracing::debug!("guard: {failure}");
            failures.truncate(MAX_FAILURES - 1);
            failures.push_front((destination, failure.clone()));
        }
    }

    /// The only place where an outgoing connection is made. It comes with the upstream proxy that it goes by.
    async fn connect(
        &self,
        destination: &Destination,
        is_tunnel: bool,
    ) -> Result<(TcpStream, Option<Proxy>), NetError> {
        let Destination { host, port } = destination;
        let Cleared { reach, addresses, proxy } = self.policy.clear(host, *port, is_tunnel).await?;
        if reach == Reach::Local && self.control_ports.read().unwrap_or_else(PoisonError::into_inner).contains(port) {
            return Err(NetError::ControlPort { port: *port });
        }
        let attempt = async {
            match &proxy {
                Some(proxy) if !is_tunnel && proxy.takes_requests() => proxy.connect().await,
                Some(proxy) => proxy.tunnel(host, *port).await,
                None => upstream::connect(&addresses, *port).await.map_err(|error| error.to_string()),
            }
        };
        let stream = tokio::time::timeout(CONNECT_TIMEOUT, attempt)
            .await
            .unwrap_or_else(|_| Err("the connection timed out".into()))
            .map_err(|cause| destination.unreachable(proxy.as_ref(), cause))?;
        stream.set_nodelay(true).ok();
        Ok((stream, proxy))
    }

    /// HTTPS and WebSockets: the bytes pass unread.
    async fn tunnel(&self, request: Request<Incoming>, destination: &Destination) -> Result<Answer, NetError> {
        let (mut server, _) = self.connect(destination, true).await?;
        self.spawn(async move {
            if let Ok(client) = hyper::upgrade::on(request).await {
                tokio::io::copy_bidirectional(&mut TokioIo::new(client), &mut server).await.ok();
            }
        });
        Ok(empty(StatusCode::OK))
    }

    /// Plain HTTP. The client's connection says nothing of the server's, since its next request may be for another host.
    async fn forward(&self, mut request: Request<Incoming>, destination: &Destination) -> Result<Answer, NetError> {
        drop_hop_headers(request.headers_mut());
        let (head, body) = request.into_parts();
        let mut response = match self.ask_again(&head, destination).await {
            Some(response) => response,
            None => self.ask_anew(Request::from_parts(head, Either::Left(body)), destination).await?,
        };
        drop_hop_headers(response.headers_mut());
        if !response.headers().contains_key(header::CONTENT_LENGTH) {
            // Only in chunks can the client tell a reset from the end.
            *response.version_mut() = Version::HTTP_11;
        }
        let limit = self.max_unpacked.load(Ordering::Relaxed);
        let response = Gauged::of(response, limit).await.ok_or(NetError::TooLarge { limit })?;
        Ok(response.map(|body| Either::Left(Relayed::new(body))))
    }

    /// On a connection that was kept. Nothing, if there is none or the server has closed it.
    async fn ask_again(&self, head: &Parts, destination: &Destination) -> Option<Response<Incoming>> {
        let mut sender = (head.method == Method::GET).then(|| self.kept.take(destination))??;
        let mut request = Request::from_parts(head.clone(), Either::Right(Empty::new()));
        *request.uri_mut() = path_of(request.uri());
        let response = sender.send_request(request).await.ok()?;
        self.kept.keep(destination, sender);
        Some(response)
    }

    async fn ask_anew(
        &self,
        mut request: Request<Outgoing>,
        destination: &Destination,
    ) -> Result<Response<Incoming>, NetError> {
        let (server, proxy) = self.connect(destination, false).await?;
        let failed = |error: hyper::Error| destination.unreachable(proxy.as_ref(), root_cause(&error));
        match proxy.as_ref().filter(|proxy| proxy.takes_requests()) {
            Some(proxy) => {
                request.headers_mut().extend(proxy.authorization().map(|value| (header::PROXY_AUTHORIZATION, value)));
            }
            None => *request.uri_mut() = path_of(request.uri()),
        }
        // As lenient with old servers as a browser is.
        let (mut sender, connection) = hyper::client::conn::http1::Builder::new()
            .preserve_header_case(true)
            .max_headers(MAX_HEADERS)
            .allow_spaces_after_header_name_in_responses(true)
            .allow_obsolete_multiline_headers_in_responses(true)
            .ignore_invalid_headers_in_responses(true)
            .handshake(TokioIo::new(server))
            .await
            .map_err(failed)?;
        self.spawn(connection);
        let response = sender.send_request(request).await.map_err(failed)?;
        if response.status() == StatusCode::PROXY_AUTHENTICATION_REQUIRED {
            return Err(destination.unreachable(proxy.as_ref(), "it asks for a proxy user and password".into()));
        }
        if proxy.is_none() {
            self.kept.keep(destination, sender);
        }
        Ok(response)
    }
}

fn path_of(uri: &Uri) -> Uri {
    uri.path_and_query().cloned().map(Uri::from).unwrap_or_default()
}

fn destination_of(request: &Request<Incoming>) -> Option<Destination> {
    let uri = request.uri();
    let port = match (request.method(), uri.scheme_str()) {
        (&Method::CONNECT, _) => uri.port_u16()?,
        (_, Some("http")) => uri.port_u16().unwrap_or(80),
        _ => return None,
    };
    // `Host::parse` reads every spelling of an IPv4 address as a browser does.
    Some(Destination { host: Host::parse(uri.host()?).ok()?, port })
}

fn drop_hop_headers(headers: &mut HeaderMap) {
    for name in ["connection", "keep-alive", "proxy-connection", "proxy-authorization", "upgrade"] {
        headers.remove(name);
    }
}

/// Chromium sends a request again, even a payment, if a connection that it has used before closes without a word.
/// An answer with two locations is a network error to it as well, but one that it does not retry.
fn final_failure() -> Answer {
    let mut answer = empty(StatusCode::BAD_GATEWAY);
    for location in ["/no", "/answer"] {
        answer.headers_mut().append(header::LOCATION, HeaderValue::from_static(location));
    }
    answer
}

fn empty(status: StatusCode) -> Answer {
    let mut response = Response::new(Either::Right(Empty::new()));
    *response.status_mut() = status;
    response
}
