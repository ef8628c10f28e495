//! A robots.txt as it came, and the reasons for a verdict, for those who report on them.

use std::sync::PoisonError;
use std::time::{Duration, Instant};

use url::Url;

use super::rules::{product_token, records};
use super::{TIMEOUT, Verdicts, Visit, address, fetch, whole_lines};
use crate::net::{BOT_NAME, Fetched, NetError, Network};

pub struct RobotsFile {
    pub url: Url,
    pub answer: Result<Fetched, NetError>,
}

/// What a file asks of one crawler for one address.
pub struct Ruling {
    pub is_allowed: bool,
    /// The lines that open the crawler's groups, and that of the rule which decided.
    pub agent_lines: Vec<usize>,
    pub rule_line: Option<usize>,
    pub delay: Duration,
}

/// One line of the file.
pub struct Record {
    pub line: usize,
    /// In lower case.
    pub key: String,
    pub value: String,
}

impl Network {
    /// Reads a site's robots.txt anew. Our own fetches from there go by this copy from now on.
    pub async fn read_robots(&self, page: &Url, timeout: Duration) -> RobotsFile {
        let answer = fetch(&self.fetcher, page, timeout.min(TIMEOUT)).await;
        // An answer that a hurried caller did not wait for says nothing to others.
        if let Some(robots) = self.robots.as_ref().filter(|_| answer.is_ok() || timeout >= TIMEOUT) {
            robots.origins.lock().unwrap_or_else(PoisonError::into_inner).remove(&page.origin());
            // A call that came between has a copy as new.
            let _ = robots.entry(page.origin(), Instant::now()).verdicts.set(Verdicts::of(&answer, BOT_NAME));
        }
        RobotsFile { url: address(page), answer }
    }
}

impl RobotsFile {
    pub const OWN_TOKEN: &str = BOT_NAME;

    /// The name by which files would know a crawler, such as `Googlebot` for `Googlebot/2.1`.
    pub fn token_of(crawler: &str) -> &str {
        &crawler[..product_token(crawler.as_bytes()).len()]
    }

    /// None unless the server gave a file.
    pub fn records(&self) -> Option<Vec<Record>> {
        let file = self.answer.as_ref().ok().filter(|file| (200..300).contains(&file.status))?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let record = |(line, key, value): (_, Vec<u8>, _)| Record { line, key: text(&key), value: text(value) };
        Some(records(whole_lines(file)).map(record).collect())
    }

    /// Decides as for a crawl of our own.
    pub fn ruling(&self, url: &Url, token: &str) -> Ruling {
        let verdicts = Verdicts::of(&self.answer, token);
        let is_allowed = verdicts.check(url, Visit::Crawl).is_ok();
        let rules = if let Verdicts::Rules(rules) = verdicts { rules } else { Default::default() };
        let rule_line = rules.deciding(url).map(|(line, _)| line);
        Ruling { is_allowed, rule_line, delay: rules.delay, agent_lines: rules.agent_lines }
    }
}
