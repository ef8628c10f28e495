//! Asks the site for what a task names.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures::FutureExt;
use jiff::Timestamp;
use url::Url;

use super::lanes::Terms;
use super::run::Shared;
use super::task::{Role, Task};
use crate::discover::sitemap::MAX_BYTES;
use crate::engine::Wait;
use crate::loader::{LoadError, Loader};
use crate::net::{Fetched, Visit};
use crate::{LiveError, NetError, Snapshot};

const UNFENCED: Visit = Visit::Site { is_fenced: false };

pub enum Body {
    Page(Box<Snapshot>),
    Sitemap(Box<Fetched>),
    /// The address may be opened, and only that was to be known.
    Unopened,
    Crashed,
}

pub struct Answer {
    pub body: Result<Body, LoadError>,
    /// None if the site was not asked.
    pub terms: Option<Terms>,
    /// How long the site wants to be left alone, if it does. Zero where it does not say.
    pub pause: Option<Duration>,
    /// Those that robots.txt names, for a task that surveys.
    pub sitemaps: Vec<Url>,
}

/// `gap` is that of the site's earlier terms.
pub async fn fetch(shared: &Shared, task: &Task, url: &Url, gap: Option<Duration>) -> Answer {
    let network = &shared.network;
    let body = AssertUnwindSafe(body(shared, task, url)).catch_unwind().await.unwrap_or(Ok(Body::Crashed));
    let (landed, pause) = match &body {
        Ok(Body::Page(page)) => (page.address(), pause_of(page)),
        Ok(Body::Sitemap(file)) => (Some(&file.url), pause_of(&head_of(file))),
        _ => (None, None),
    };
    let landed = landed.unwrap_or(url);
    let was_asked = match &body {
        Ok(body) => !matches!(body, Body::Unopened),
        // What was refused may have been a redirect.
        Err(_) => network.admit(url, UNFENCED).await.is_ok(),
    };
    let delay = network.crawl_delay(url).max(network.crawl_delay(landed));
    let terms = match shared.plan.delay {
        _ if !was_asked => None,
        Some(chosen) => Some(Terms { gap: Duration::ZERO, delay: delay.max(chosen) }),
        None if let Some(gap) = gap => Some(Terms { gap, delay }),
        None => Some(Terms { gap: network.usual_gap(landed).await, delay }),
    };
    let sitemaps = if task.surveys { network.named_sitemaps(landed).await.unwrap_or_default() } else { Vec::new() };
    Answer { body, terms, pause, sitemaps }
}

async fn body(shared: &Shared, task: &Task, url: &Url) -> Result<Body, LoadError> {
    let (network, options) = (&shared.network, shared.loader.browser.options());
    Ok(match task.role {
        // The protocol lets a sitemap lie on another host.
        Role::Sitemap => {
            let mut trip = network.trip_as(&options.emulation, options.timeout);
            Body::Sitemap(network.fetch(url, UNFENCED, MAX_BYTES, &mut trip).await?.into())
        }
        Role::Start => Body::Page(Loader { visit: UNFENCED, ..shared.loader.clone() }.load(url.as_str()).await?.into()),
        _ if shared.plan.only_lists() => network.admit(url, UNFENCED).await.map(|()| Body::Unopened)?,
        _ => Body::Page(shared.loader.load(url.as_str()).await?.into()),
    })
}

/// An empty page with a file's status and headers.
fn head_of(file: &Fetched) -> Snapshot {
    crate::loader::as_answered(Snapshot::from_html("<html>", None).expect("it is a page"), file)
}

fn pause_of(page: &Snapshot) -> Option<Duration> {
    let asked = Wait::of(page).map(|wait| wait.counted_from(Timestamp::now()));
    match page.status()? {
        429 => Some(asked.unwrap_or_default()),
        400.. => asked,
        _ => None,
    }
}

/// Whether the site gave no answer, and may give one to another try.
pub fn is_out_of_reach(error: &LoadError) -> bool {
    use NetError::{CutShort, Late, Proxy, Unreachable, Unresolved};
    matches!(
        error,
        LoadError::Open(
            LiveError::Net(Unreachable { .. } | Unresolved { .. } | Proxy { .. } | CutShort { .. } | Late { .. })
                | LiveError::Timeout(_)
                | LiveError::Lost(_)
                | LiveError::Browser(_)
        )
    )
}

/// The same of a status.
pub fn may_pass(status: u16) -> bool {
    matches!(status, 408 | 500 | 502..=504)
}
