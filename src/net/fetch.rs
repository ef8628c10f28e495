//! Plain HTTP GET through the guard.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use reqwest::header::{ACCEPT, HeaderMap, LOCATION};
use reqwest::{Client, ClientBuilder, Response};
use url::Url;

use super::policy::web_host;
use super::{Guard, NetError, root_cause};

pub const PAGE_TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 10;

/// A server's answer, whatever its status.
#[derive(Debug)]
pub struct Fetched {
    /// Where the redirects ended.
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// The body went on past the limit.
    pub(super) cut_short: bool,
}

pub struct Fetcher {
    guard: Arc<Guard>,
    user_agent: &'static str,
    /// Built on first use, because loading the system's certificates is slow.
    client: OnceLock<Result<Client, NetError>>,
}

impl Fetcher {
    pub fn new(guard: Arc<Guard>, user_agent: &'static str) -> Self {
        Self { guard, user_agent, client: OnceLock::new() }
    }

    /// Follows redirects, and reads at most `max_bytes` of the body.
    pub async fn get(&self, url: &Url, max_bytes: usize, timeout: Duration) -> Result<Fetched, NetError> {
        let late = || unreachable(url, format!("no whole answer within {} s", timeout.as_secs()));
        tokio::time::timeout(timeout, self.follow(url.clone(), max_bytes)).await.map_err(|_| late())?
    }

    async fn follow(&self, mut url: Url, max_bytes: usize) -> Result<Fetched, NetError> {
        for _ in 0..=MAX_REDIRECTS {
            web_host(&url)?;
            let request = self.client()?.get(url.clone()).header(ACCEPT, "text/html,application/xhtml+xml,*/*;q=0.8");
            let response = request.send().await.map_err(|error| {
                self.guard.why_failed(&url).unwrap_or_else(|| unreachable(&url, root_cause(&error.without_url())))
            })?;
            match redirect_of(&response) {
                Some(next) => url = next,
                None => return read(response, max_bytes).await,
            }
        }
        Err(unreachable(&url, format!("more than {MAX_REDIRECTS} redirects")))
    }

    pub(super) fn client(&self) -> Result<&Client, NetError> {
        let builder = || -> reqwest::Result<ClientBuilder> {
            let guard = reqwest::Proxy::all(self.guard.url())?;
            Ok(client_builder().proxy(guard).user_agent(self.user_agent).redirect(reqwest::redirect::Policy::none()))
        };
        // A system with no root certificates can still fetch over http.
        let build = || builder()?.build().or_else(|_| builder()?.tls_certs_only([]).build());
        let client = self.client.get_or_init(|| build().map_err(|error| NetError::Setup { cause: root_cause(&error) }));
        client.as_ref().map_err(Clone::clone)
    }
}

fn redirect_of(response: &Response) -> Option<Url> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection())?;
    response.url().join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

pub(super) async fn read(mut response: Response, max_bytes: usize) -> Result<Fetched, NetError> {
    let url = response.url().clone();
    let headers = response.headers().clone();
    let mut body = Vec::new();
    while body.len() <= max_bytes
        && let Some(chunk) = response.chunk().await.map_err(|error| unreachable(&url, root_cause(&error)))?
    {
        body.extend_from_slice(&chunk);
    }
    let cut_short = body.len() > max_bytes;
    body.truncate(max_bytes);
    Ok(Fetched { url, status: response.status().as_u16(), headers, body, cut_short })
}

pub(super) fn unreachable(url: &Url, cause: String) -> NetError {
    NetError::Unreachable { host: url.host_str().unwrap_or_default().into(), cause }
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
pub fn crypto() -> Arc<rustls::crypto::CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

/// reqwest's builder, with the TLS provider that it needs in place.
pub fn client_builder() -> ClientBuilder {
    // Fails only if the program that embeds us chose a provider first, which serves as well.
    Arc::unwrap_or_clone(crypto()).install_default().ok();
    Client::builder()
}
