//! Plain HTTP GET through the guard.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cookie_store::CookieStore;
use reqwest::header::{ACCEPT, COOKIE, HeaderMap, LOCATION, SET_COOKIE};
use reqwest::{Client, ClientBuilder, Response};
use tokio::time::{Instant, timeout_at};
use url::Url;

use super::policy::web_host;
use super::{Guard, NetError, root_cause};

const PAGE_TIMEOUT: Duration = Duration::from_secs(30);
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

/// The way to one page, over redirects and refreshes. They share its cookies, its time and its count of requests.
pub struct Trip {
    cookies: CookieStore,
    requests: usize,
    timeout: Duration,
    /// Counted from the first request.
    deadline: Option<Instant>,
}

impl Default for Trip {
    fn default() -> Self {
        Self::within(PAGE_TIMEOUT)
    }
}

impl Trip {
    pub(super) fn within(timeout: Duration) -> Self {
        Self { cookies: CookieStore::default(), requests: 0, timeout, deadline: None }
    }

    /// The `Cookie` header that a request for this address would have.
    pub fn cookies_for(&self, url: &Url) -> Option<String> {
        let mut pairs: Vec<_> =
            self.cookies.get_request_values(url).map(|(name, value)| format!("{name}={value}")).collect();
        pairs.sort_unstable();
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }

    fn keep_cookies(&mut self, response: &Response) {
        for header in response.headers().get_all(SET_COOKIE).iter().filter_map(|header| header.to_str().ok()) {
            // A browser also passes over one that is malformed, or meant for another site.
            let _ = self.cookies.parse(header, response.url());
        }
    }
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
    pub async fn get(&self, url: &Url, max_bytes: usize, trip: &mut Trip) -> Result<Fetched, NetError> {
        let (timeout, deadline) = (trip.timeout, *trip.deadline.get_or_insert_with(|| Instant::now() + trip.timeout));
        let late = || unreachable(url, format!("no whole answer within {} s", timeout.as_secs()));
        timeout_at(deadline, self.follow(url.clone(), max_bytes, trip)).await.map_err(|_| late())?
    }

    async fn follow(&self, mut url: Url, max_bytes: usize, trip: &mut Trip) -> Result<Fetched, NetError> {
        while trip.requests <= MAX_REDIRECTS {
            trip.requests += 1;
            web_host(&url)?;
            let mut request =
                self.client()?.get(url.clone()).header(ACCEPT, "text/html,application/xhtml+xml,*/*;q=0.8");
            if let Some(cookies) = trip.cookies_for(&url) {
                request = request.header(COOKIE, cookies);
            }
            let response = request.send().await.map_err(|error| {
                self.guard.why_failed(&url).unwrap_or_else(|| unreachable(&url, root_cause(&error.without_url())))
            })?;
            trip.keep_cookies(&response);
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
