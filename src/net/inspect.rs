//! What the `inspect` toolset asks of the network: one request as given, and the word of robots.txt.

use reqwest::Method;
use reqwest::header::HeaderMap;
use url::Url;

use super::fetch::read;
use super::policy::Reach;
use super::robots::Robots;
use super::{Fetched, NetError, Network, Visit};

/// What robots.txt says of an address.
pub struct RobotsVerdict {
    /// As a crawler must read it: a file that cannot be read refuses.
    pub verdict: Result<(), NetError>,
    /// Why pagelens does not hold itself to it here.
    pub waiver: Option<&'static str>,
}

impl Network {
    /// Sends one request through the guard, follows no redirect, and reads at most `max_bytes`.
    pub async fn send(
        &self,
        method: Method,
        url: &Url,
        headers: HeaderMap,
        body: Option<Vec<u8>>,
        max_bytes: usize,
    ) -> Result<(HeaderMap, Fetched), NetError> {
        self.policy.check(url).await?;
        let mut all = self.fetcher.extra_headers(url);
        all.extend(headers);
        let response = self.fetcher.send(method, url, all, body).await?;
        Ok((response.headers().clone(), read(response, max_bytes).await?))
    }

    /// Where robots.txt is not obeyed it is read afresh, since its author may be trying out changes.
    pub async fn robots_verdict(&self, url: &Url) -> Result<RobotsVerdict, NetError> {
        let fresh = Robots::default();
        let (robots, waiver) = match (self.policy.check(url).await?, &self.robots) {
            (Reach::Public, Some(robots)) => (robots, None),
            (Reach::Public, None) => (&fresh, Some("it runs with --ignore-robots")),
            (Reach::Local, _) => (&fresh, Some("the address is local")),
        };
        Ok(RobotsVerdict { verdict: robots.check(&self.fetcher, url, Visit::Crawl).await, waiver })
    }
}
