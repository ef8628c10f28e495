//! Plain HTTP GET through the guard.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cookie_store::CookieStore;
use reqwest::header::{ACCEPT, AUTHORIZATION, COOKIE, HeaderMap, HeaderValue, LOCATION, SET_COOKIE, WWW_AUTHENTICATE};
use reqwest::{Client, ClientBuilder, Method, Response, StatusCode};
use tokio::time::{Instant, timeout_at};
use url::Url;

use super::access::offers;
use super::policy::web_host;
use super::tls::{certificate_fault, crypto};
use super::{Access, Asker, CaCert, Guard, NetError, root_cause, tls_config};

const MAX_REDIRECTS: usize = 10;
const PAGES: &str = "text/html,application/xhtml+xml,*/*;q=0.8";
const STYLE_SHEETS: &str = "text/css,*/*;q=0.1";

/// A server's answer, whatever its status.
#[derive(Debug)]
pub struct Fetched {
    /// Where the redirects ended.
    pub url: Url,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// The body went on past the limit.
    pub cut_short: bool,
}

/// The way to one page, over redirects and refreshes. They share its cookies, its time and its count of requests.
pub struct Trip {
    cookies: CookieStore,
    requests: usize,
    accepts: &'static str,
    /// The headers that say who asks, where that is emulated.
    pub(super) visitor: HeaderMap,
    timeout: Duration,
    deadline: Instant,
}

impl Trip {
    /// Its time runs from now.
    pub fn within(timeout: Duration) -> Self {
        let now = Instant::now();
        let deadline = now.checked_add(timeout).unwrap_or(now + Duration::from_secs(u32::MAX.into()));
        Self {
            cookies: CookieStore::default(),
            requests: 0,
            accepts: PAGES,
            visitor: HeaderMap::new(),
            timeout,
            deadline,
        }
    }

    /// Leaves it no more time than this.
    pub fn shorten(&mut self, timeout: Duration) {
        self.deadline = self.deadline.min(Instant::now() + timeout);
    }

    /// The way to one of the page's style sheets, with the page's cookies and what is left of its time.
    pub fn to_style_sheet(&self) -> Self {
        Self {
            cookies: self.cookies.clone(),
            requests: 0,
            accepts: STYLE_SHEETS,
            visitor: self.visitor.clone(),
            ..*self
        }
    }

    /// Gives up a step on the way to `url` once the time is over.
    pub(super) fn in_time<T, F>(&self, url: &Url, step: F) -> impl Future<Output = Result<T, NetError>> + use<T, F>
    where
        F: Future<Output = Result<T, NetError>>,
    {
        let (deadline, late) = (self.deadline, NetError::Late { host: host_of(url), seconds: self.timeout.as_secs() });
        async move {
            // A step that is ready at once would otherwise begin after its time.
            if Instant::now() >= deadline { Err(late) } else { timeout_at(deadline, step).await.unwrap_or(Err(late)) }
        }
    }

    /// The `Cookie` header that a request for this address would have.
    pub fn cookies_for(&self, url: &Url) -> Option<String> {
        let mut pairs: Vec<_> =
            self.cookies.get_request_values(url).map(|(name, value)| format!("{name}={value}")).collect();
        pairs.sort_unstable();
        (!pairs.is_empty()).then(|| pairs.join("; "))
    }

    #[cfg(feature = "lightpanda")]
    pub fn cookies(&mut self) -> &mut CookieStore {
        &mut self.cookies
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
    ca_certs: Vec<CaCert>,
    access: Access,
    /// Built on first use, because loading the system's certificates is slow.
    client: OnceLock<Result<Client, NetError>>,
}

impl Fetcher {
    pub fn new(guard: Arc<Guard>, user_agent: &'static str, ca_certs: Vec<CaCert>, access: Access) -> Self {
        Self { guard, user_agent, ca_certs, access, client: OnceLock::new() }
    }

    /// Follows redirects, and reads at most `max_bytes` of the body.
    pub async fn get(&self, url: &Url, max_bytes: usize, trip: &mut Trip) -> Result<Fetched, NetError> {
        self.get_if(url, max_bytes, trip, |_| async { Ok(()) }).await
    }

    /// The same, but a redirect is followed only once `vet` has allowed where it leads.
    pub(super) async fn get_if<F: Future<Output = Result<(), NetError>>>(
        &self,
        url: &Url,
        max_bytes: usize,
        trip: &mut Trip,
        vet: impl Fn(Url) -> F,
    ) -> Result<Fetched, NetError> {
        let mut url = url.clone();
        loop {
            let response = self.step(&url, trip).await?;
            let Some(next) = redirect_of(&response) else { return trip.in_time(&url, read(response, max_bytes)).await };
            url = next;
            trip.in_time(&url, vet(url.clone())).await?;
        }
    }

    /// Asks for one address, and once more if it wants credentials that we have.
    async fn step(&self, url: &Url, trip: &mut Trip) -> Result<Response, NetError> {
        if trip.requests > MAX_REDIRECTS {
            return Err(unreachable(url, format!("more than {MAX_REDIRECTS} redirects")));
        }
        trip.requests += 1;
        web_host(url)?;
        let response = self.ask(url, trip, HeaderMap::new()).await?;
        let Some(login) = self.access.login_for(url).filter(|_| wants_basic(&response)) else { return Ok(response) };
        let mut answer = HeaderValue::try_from(format!("Basic {}", login.encoded())).expect("Base64 fits a header");
        answer.set_sensitive(true);
        self.ask(url, trip, HeaderMap::from_iter([(AUTHORIZATION, answer)])).await
    }

    async fn ask(&self, url: &Url, trip: &mut Trip, answer: HeaderMap) -> Result<Response, NetError> {
        let mut headers = HeaderMap::from_iter([(ACCEPT, HeaderValue::from_static(trip.accepts))]);
        headers.extend(trip.cookies_for(url).and_then(|cookies| Some((COOKIE, HeaderValue::try_from(cookies).ok()?))));
        headers.extend(trip.visitor.clone());
        headers.extend(self.extra_headers(url));
        headers.extend(answer);
        let response = trip.in_time(url, self.send(Method::GET, url, headers, None)).await?;
        trip.keep_cookies(&response);
        Ok(response)
    }

    pub(super) fn extra_headers(&self, url: &Url) -> HeaderMap {
        self.access.headers_for(url, &Asker::User)
    }

    /// Sends one request as it is given.
    pub(super) async fn send(
        &self,
        method: Method,
        url: &Url,
        headers: HeaderMap,
        body: Option<Vec<u8>>,
    ) -> Result<Response, NetError> {
        let mut request = self.client()?.request(method, url.clone()).headers(headers);
        if let Some(body) = body {
            request = request.body(body);
        }
        request.send().await.map_err(|error| match certificate_fault(&error) {
            Some(cause) => NetError::Certificate { host: host_of(url), cause },
            None => self.guard.why_failed(url).unwrap_or_else(|| unreachable(url, root_cause(&error.without_url()))),
        })
    }

    fn client(&self) -> Result<&Client, NetError> {
        let build = || {
            let builder = client_builder().tls_backend_preconfigured(tls_config(&self.ca_certs)?);
            let builder = builder.user_agent(self.user_agent).redirect(reqwest::redirect::Policy::none());
            let client = reqwest::Proxy::all(self.guard.url()).and_then(|guard| builder.proxy(guard).build());
            client.map_err(|error| NetError::Setup { cause: root_cause(&error) })
        };
        self.client.get_or_init(build).as_ref().map_err(Clone::clone)
    }
}

fn wants_basic(response: &Response) -> bool {
    let mut challenges = response.headers().get_all(WWW_AUTHENTICATE).iter();
    response.status() == StatusCode::UNAUTHORIZED
        && challenges.any(|challenge| offers(&String::from_utf8_lossy(challenge.as_bytes()), "basic"))
}

fn redirect_of(response: &Response) -> Option<Url> {
    let location = response.headers().get(LOCATION).filter(|_| response.status().is_redirection())?;
    response.url().join(&String::from_utf8_lossy(location.as_bytes())).ok()
}

pub(super) async fn read(mut response: Response, max_bytes: usize) -> Result<Fetched, NetError> {
    let url = response.url().clone();
    let headers = response.headers().clone();
    let mut body = Vec::new();
    while body.len() <= max_bytes {
        match response.chunk().await {
            Ok(Some(chunk)) => body.extend_from_slice(&chunk),
            Ok(None) => break,
            // An error status is the news, whatever came with it.
            Err(_) if response.status().as_u16() >= 400 => {
                body.clear();
                break;
            }
            Err(error) => {
                return Err(NetError::CutShort { host: host_of(&url), bytes: body.len(), cause: root_cause(&error) });
            }
        }
    }
    let cut_short = body.len() > max_bytes;
    body.truncate(max_bytes);
    Ok(Fetched { url, status: response.status().as_u16(), headers, body, cut_short })
}

fn unreachable(url: &Url, cause: String) -> NetError {
    NetError::Unreachable { host: host_of(url), cause }
}

fn host_of(url: &Url) -> String {
    url.host_str().unwrap_or_default().into()
}

/// reqwest's builder, with the TLS provider that it needs in place.
pub fn client_builder() -> ClientBuilder {
    // Fails only if the program that embeds us chose a provider first, which serves as well.
    Arc::unwrap_or_clone(crypto()).install_default().ok();
    Client::builder()
}
