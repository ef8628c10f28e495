//! The two requests that open a DevTools socket: `/json/version`, and the handshake.

use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use async_tungstenite::tungstenite::handshake::client::generate_key;
use async_tungstenite::tungstenite::handshake::derive_accept_key;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::header::{HOST, LOCATION, SEC_WEBSOCKET_ACCEPT};
use reqwest::{Client, Response, StatusCode};
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use url::Url;

use super::header::CdpHeader;
use crate::browser::protocol::{BROWSER, Connection, text};
use crate::net::{NetOptions, Resolver, certificate_fault, client_builder, root_cause, tls_config};

/// For what a program answers by itself.
const ANSWER_LIMIT: Duration = Duration::from_secs(10);
/// For the handshake, which Chrome holds until its person has answered a prompt.
const APPROVAL_LIMIT: Duration = Duration::from_secs(5 * 60);
/// A handshake that takes longer is announced in the log.
const NOTICEABLE: Duration = Duration::from_secs(1);
const MAX_REDIRECTS: usize = 10;

/// How Chromium refuses a request that names it by anything but an IP address or `localhost`.
const HOST_REFUSAL: &str = "Host header is specified";

/// Why no socket was opened. None names a path or a query, where keys live.
pub enum Fault {
    Unreachable(String),
    Certificate(String),
    Status(StatusCode),
    NoBrowser,
    Declined,
    Unapproved,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreachable(cause) => f.write_str(cause),
            Self::Certificate(cause) => write!(f, "its certificate is not trusted ({cause})"),
            Self::Status(status) => write!(f, "it answers {status}"),
            Self::NoBrowser => f.write_str("what answers is no browser"),
            Self::Declined => f.write_str("the connection was declined (403)"),
            Self::Unapproved => write!(f, "nobody allowed the connection in {} minutes", APPROVAL_LIMIT.as_secs() / 60),
        }
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        certificate_fault(&error).map_or_else(|| Self::Unreachable(root_cause(&error.without_url())), Self::Certificate)
    }
}

/// The user chose the browser's address, so it passes neither the guard nor a proxy.
pub fn client(net: &NetOptions) -> Result<Client, String> {
    let tls = tls_config(&net.ca_certs).map_err(|error| error.to_string())?;
    let mut builder = client_builder().tls_backend_preconfigured(tls).no_proxy().connect_timeout(ANSWER_LIMIT);
    if let Some(resolver) = &net.resolver {
        builder = builder.dns_resolver(Lookup(resolver.clone()));
    }
    // A relay may take a connection for what its first request was, so none is used twice.
    let builder = builder.redirect(reqwest::redirect::Policy::none()).pool_max_idle_per_host(0);
    builder.http1_only().http1_title_case_headers().build().map_err(|error| root_cause(&error))
}

struct Lookup(Arc<dyn Resolver>);

impl Resolve for Lookup {
    fn resolve(&self, name: Name) -> Resolving {
        let resolver = self.0.clone();
        Box::pin(async move {
            let found = resolver.resolve(name.as_str()).await?;
            Ok(Box::new(found.into_iter().map(|address| SocketAddr::new(address, 0))) as Addrs)
        })
    }
}

/// Its addresses are `http:` or `https:`, those of sockets too.
pub struct Line<'a> {
    pub client: Client,
    /// The headers go to its origin alone.
    pub given: &'a Url,
    pub headers: &'a [CdpHeader],
}

impl Line<'_> {
    /// Asks `/json/version`. Gives the address that answered, and the socket that it names.
    pub async fn discover(&self, url: Url) -> Result<(Url, Url), Fault> {
        let ask = async {
            let (url, response) = self.follow(url, &[]).await?;
            if !response.status().is_success() {
                return Err(Fault::Status(response.status()));
            }
            let version: Value = serde_json::from_slice(&response.bytes().await?).unwrap_or_default();
            let socket = Url::parse(text(&version["webSocketDebuggerUrl"])).ok().and_then(as_http);
            Ok((url, socket.ok_or(Fault::NoBrowser)?))
        };
        timeout(ANSWER_LIMIT, ask).await.unwrap_or_else(|_| Err(Fault::Unreachable("no answer".into())))
    }

    /// Opens a socket, and makes sure that a browser is behind it.
    pub async fn open(&self, url: Url) -> Result<Connection, Fault> {
        let (place, minutes) = (url.origin().ascii_serialization(), APPROVAL_LIMIT.as_secs() / 60);
        let patience = async {
            sleep(NOTICEABLE).await;
            tracing::info!(
                "waiting up to {minutes} minutes for the browser at {place} to approve the connection: \
                 if it asks whether to allow remote debugging, choose Allow"
            );
            sleep(APPROVAL_LIMIT).await;
        };
        let connection = tokio::select! {
            opened = self.shake_hands(url) => opened?,
            () = patience => return Err(Fault::Unapproved),
        };
        // A hosted browser may only now be starting.
        match timeout(3 * ANSWER_LIMIT, connection.call(BROWSER, "Browser.getVersion", json!({}))).await {
            Ok(Ok(version)) if version["product"].is_string() => Ok(connection),
            _ => {
                connection.close();
                Err(Fault::NoBrowser)
            }
        }
    }

    async fn shake_hands(&self, url: Url) -> Result<Connection, Fault> {
        let key = generate_key();
        let upgrade = [
            ("connection", "Upgrade"),
            ("upgrade", "websocket"),
            ("sec-websocket-version", "13"),
            ("sec-websocket-key", key.as_str()),
        ];
        let (_, response) = self.follow(url, &upgrade).await?;
        let accepted = derive_accept_key(key.as_bytes());
        let is_accepted = response.headers().get(SEC_WEBSOCKET_ACCEPT).is_some_and(|given| *given == accepted);
        match response.status() {
            StatusCode::SWITCHING_PROTOCOLS if is_accepted => Ok(Connection::upgraded(response.upgrade().await?).await),
            StatusCode::SWITCHING_PROTOCOLS | StatusCode::OK => Err(Fault::NoBrowser),
            StatusCode::FORBIDDEN => Err(Fault::Declined),
            status => Err(Fault::Status(status)),
        }
    }

    /// Follows redirects. Gives the last address, which unlike the response's still has its user and password.
    async fn follow(&self, mut url: Url, upgrade: &[(&str, &str)]) -> Result<(Url, Response), Fault> {
        for _ in 0..=MAX_REDIRECTS {
            let response = self.get(&url, upgrade).await?;
            let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection());
            match location.and_then(|location| as_http(url.join(location.to_str().ok()?).ok()?)) {
                Some(next) => url = next,
                None => return Ok((url, response)),
            }
        }
        Err(Fault::Unreachable(format!("more than {MAX_REDIRECTS} redirects")))
    }

    /// A service is reached only by its real name, and a bare Chromium only by another. So the real one comes first.
    async fn get(&self, url: &Url, upgrade: &[(&str, &str)]) -> Result<Response, Fault> {
        let request = || {
            let own = self.headers.iter().filter(|_| url.origin() == self.given.origin());
            let own = own.map(|CdpHeader(name, value)| (name.clone(), value.clone())).collect();
            let request = self.client.get(url.clone()).headers(own);
            upgrade.iter().fold(request, |request, (name, value)| request.header(*name, *value))
        };
        let response = request().send().await?;
        let status = response.status();
        if status != StatusCode::INTERNAL_SERVER_ERROR {
            return Ok(response);
        }
        if !response.text().await?.contains(HOST_REFUSAL) {
            return Err(Fault::Status(status));
        }
        let port = url.port_or_known_default().unwrap_or_default();
        Ok(request().header(HOST, format!("localhost:{port}")).send().await?)
    }
}

/// The address that a socket's handshake asks for. None for one that is neither of the web nor a socket's.
pub fn as_http(mut url: Url) -> Option<Url> {
    let scheme = match url.scheme() {
        "http" | "ws" => "http",
        "https" | "wss" => "https",
        _ => return None,
    };
    url.set_scheme(scheme).ok().map(|()| url)
}
