//! Looks for a site's sitemaps, and sums each up. The children of an index are listed, and not fetched.

use std::time::Instant;

use futures::{FutureExt, StreamExt};
use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

use super::check::{Check, Outcome, Source};
use super::probe::Probe;
use super::sitemap::{Entry, Fault, Kind, MAX_BYTES, Sitemap};
use crate::loader::aside;

const USUAL_PATH: &str = "/sitemap.xml";
const MAX_FETCHED: usize = 16;
/// Each may be large.
const AT_ONCE: usize = 3;
const SAMPLE: usize = 5;

/// A place where a sitemap may be.
#[derive(Serialize, JsonSchema)]
pub struct SitemapFile {
    source: Source,
    #[serde(flatten)]
    pub check: Check,
    #[serde(flatten)]
    content: Option<Content>,
}

#[derive(Serialize, JsonSchema)]
struct Content {
    kind: Kind,
    /// Whether the file itself is gzipped.
    gzip: bool,
    /// How many pages it lists, or for an index how many sitemaps.
    count: usize,
    /// How many further entries have no http(s) address.
    skipped: usize,
    /// False if a limit or a fault ended the count.
    whole: bool,
    /// The sitemaps of an index.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    children: Vec<Entry>,
    /// The first pages of any other kind.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sample: Vec<Entry>,
}

pub async fn look(probe: &Probe<'_>, in_robots: Vec<Result<Url, Check>>) -> Vec<SitemapFile> {
    let usual = Probe::resolve(&probe.page, USUAL_PATH);
    let is_named = in_robots.iter().any(|url| url.as_ref().ok() == usual.as_ref().ok());
    let named = in_robots.into_iter().enumerate().map(|(place, url)| match url {
        Ok(url) if place >= MAX_FETCHED => {
            Err(probe.stopped(Check::new(url.as_str(), Outcome::Unchecked), format!("{MAX_FETCHED} sitemaps")))
        }
        url => url,
    });
    let mut places: Vec<_> = named.map(|url| (Source::RobotsTxt, url)).collect();
    let unread = places.split_off(places.len().min(MAX_FETCHED));
    places.extend(probe.listed(unread));
    places.extend((!is_named).then_some((Source::WellKnown, usual)));
    let reads: Vec<_> = places.into_iter().map(|(source, url)| read(probe, source, url).boxed()).collect();
    futures::stream::iter(reads).buffered(AT_ONCE).collect().await
}

async fn read(probe: &Probe<'_>, source: Source, url: Result<Url, Check>) -> SitemapFile {
    let without = |check| SitemapFile { source, check, content: None };
    let file = match async { probe.get(&url?, MAX_BYTES).await }.await {
        Ok(file) => file,
        Err(check) => return without(check),
    };
    let deadline = probe.deadline;
    let (summed, file) = aside(move || (sum_up(&file.fetched.body, deadline), file)).await;
    let (mut content, fault) = match summed {
        Ok(summed) => summed,
        Err(fault @ Fault::TooLarge) => return without(probe.stopped(file.check, fault.to_string())),
        Err(fault) => return without(file.unfit(fault.to_string())),
    };
    let limit = match &fault {
        Some(fault @ (Fault::TooLarge | Fault::TooMany)) => Some(fault.to_string()),
        None if !content.whole => Some(probe.time_limit()),
        _ => file.fetched.cut_short.then(|| Fault::TooLarge.to_string()),
    };
    content.whole &= limit.is_none();
    content.children = probe.listed(content.children);
    let check = match fault {
        _ if let Some(limit) = limit => {
            probe.reach(limit.clone());
            file.check.ending(Outcome::Found, format!("it was read only up to the limit of {limit}"))
        }
        Some(fault) => file.check.ending(Outcome::Invalid, fault.to_string()),
        None => file.check,
    };
    SitemapFile { source, check, content: Some(content) }
}

fn sum_up(body: &[u8], deadline: Instant) -> Result<(Content, Option<Fault>), Fault> {
    let mut sitemap = Sitemap::open(body)?;
    let (kind, mut count, mut kept) = (sitemap.kind, 0, Vec::new());
    let (whole, fault) = loop {
        match sitemap.next() {
            None => break (true, None),
            Some(Err(fault)) => break (false, Some(fault)),
            Some(Ok(_)) if Instant::now() > deadline => break (false, None),
            Some(Ok(entry)) => kept.extend((kind == Kind::Index || count < SAMPLE).then_some(entry)),
        }
        count += 1;
    };
    let (children, sample) = if kind == Kind::Index { (kept, Vec::new()) } else { (Vec::new(), kept) };
    Ok((Content { kind, gzip: sitemap.is_gzip, count, skipped: sitemap.skipped, whole, children, sample }, fault))
}
