//! Runs a page's scripts in Lightpanda, a browser without layout that the user installs.
//!
//! We fetch each top document ourselves and hand it over, so its status, encoding, size and redirects are dealt with as
//! in a plain fetch. Lightpanda fetches the rest, with the guard as its proxy. Each page has a process of its own.

mod events;
mod markup;
mod process;
mod program;
mod settle;
mod tab;
mod tree;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, timeout_at};

use super::plain::{Fetch, aside, is_same_page, leads_on};
use super::verdict::Verdict;
use super::{Engine, LoadError};
use crate::net::Fetched;
use crate::{LiveError, PageError, Snapshot};
pub use process::NO_TELEMETRY;
use process::Process;
pub use program::{HOW_TO_INSTALL, check_settings, find};
use settle::Settling;
use tab::Tab;
use wire::{Fault, Wire};

pub struct Lightpanda {
    process: Process,
    began: Instant,
    time: Duration,
}

enum Failure {
    Program(Fault),
    Page(LoadError),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Program(fault)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::Page(error)
    }
}

impl Lightpanda {
    /// Its time runs from now. It gets ready while the caller fetches the document.
    pub fn start(fetch: &Fetch, time: Duration) -> Result<Self, LoadError> {
        let options = fetch.loader.browser.options();
        check_settings(options).map_err(LiveError::invalid)?;
        let program = find(options.lightpanda.as_deref()).map_err(LoadError::Lightpanda)?;
        let process = Process::start(&program, options, fetch.network, time).map_err(|cause| {
            LoadError::Lightpanda(format!("cannot start {} ({cause}). {HOW_TO_INSTALL}", program.display()))
        })?;
        Ok(Self { process, began: Instant::now(), time })
    }

    /// The page that an answer becomes or leads on to.
    pub async fn load(mut self, fetch: &mut Fetch<'_>, first: Arc<Fetched>) -> Result<(Snapshot, Verdict), LoadError> {
        let failed = |why: String| LoadError::Lightpanda(format!("Lightpanda failed ({why}); try --engine chromium"));
        let outcome = match timeout_at(self.began + self.time, self.follow(fetch, first)).await {
            Ok(Ok(page)) => Ok(page),
            Ok(Err(Failure::Page(error))) => Err(error),
            Ok(Err(Failure::Program(Fault::TooLarge))) => Err(fetch.unread(PageError::TooLarge(fetch.limits().bytes))),
            Ok(Err(Failure::Program(Fault::Gone))) => Err(failed(self.process.fate().await)),
            Ok(Err(Failure::Program(Fault::Refused(method)))) => Err(failed(format!("it could not do {method}"))),
            Err(_) => Err(LoadError::late(format!(
                "Lightpanda did not finish the page within {} s; a script may never end.",
                self.time.as_secs()
            ))),
        };
        self.process.kill().await;
        outcome
    }

    async fn follow(
        &mut self,
        fetch: &mut Fetch<'_>,
        mut fetched: Arc<Fetched>,
    ) -> Result<(Snapshot, Verdict), Failure> {
        let limits = fetch.limits();
        let stream = self.process.connect().await.ok_or(Fault::Gone)?;
        let mut tab = Tab::open(Wire::over(stream, &limits).await?).await?;
        // The rest of the time is for reading.
        let (until, sheets_until) = (self.began + self.time * 2 / 3, self.began + self.time * 5 / 6);
        let mut asked_for = fetch.asked_for.clone();
        loop {
            let answer = fetched.clone();
            let Some((markup, damage)) = aside(move || markup::markup_of(&answer, &limits)).await else {
                // A PDF or the like has no scripts. An empty answer may still lead on to a page that has.
                let page = fetch.read_aside(fetched.clone(), Default::default()).await?;
                match leads_on(&page).filter(|next| !is_same_page(next, &fetched.url)) {
                    Some(next) => (fetched, asked_for) = (fetch.get(&next).await?, next),
                    None => return Ok((page.with_engine(Engine::Http.name()), Verdict::Whole)),
                }
                continue;
            };
            // A fragment lasts through redirects, and routers read it.
            let mut url = fetched.url.clone();
            url.set_fragment(fetched.url.fragment().or(asked_for.fragment()));
            tab.show(&url, fetched.status, &markup, fetch.trip.cookies()).await?;
            drop(markup);
            let settled = Settling { tab: &mut tab, fetch, fetched: &fetched, until, sheets_until }.run().await?;
            asked_for = match (settled, tab.events.leaving.take()) {
                (Some((page, verdict)), _) => match leads_on(&page).filter(|next| !is_same_page(next, &url)) {
                    Some(next) => next,
                    None => return Ok((page.with_damage(damage).with_engine(Engine::Lightpanda.name()), verdict)),
                },
                (None, Some((next, method))) if method == "GET" => next,
                (None, _) => {
                    let why = "the page sends a form by itself, which was not followed; try --engine chromium";
                    return Err(LoadError::Lightpanda(why.into()).into());
                }
            };
            *fetch.trip.cookies() = tab.cookies().await?;
            fetched = fetch.get(&asked_for).await?;
        }
    }
}
