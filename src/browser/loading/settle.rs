//! Waits for a page's reaction by watching its requests, timers, animations and mutations.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use super::allowance::time_left;
use super::pixels::canvases;
use super::work::{Progress, REQUEST_LIMIT, Start};
use crate::browser::capture::{Pulse, pulse};
use crate::browser::element::Element;
use crate::browser::page::{Document, Page, hindrance};
use crate::browser::{Error, Result};

const POLL: Duration = Duration::from_millis(12);

/// A page that has done nothing for this long has finished: two frames and a little more.
const QUIET: Duration = Duration::from_millis(40);

/// Mutations and animations alone hold an answer this long at most: tickers never stop.
const MOTION_LIMIT: Duration = Duration::from_millis(1000);

/// A document that still streams in after this long is read as far as it has come.
const PARSING_LIMIT: Duration = Duration::from_secs(10);

/// A document gets this long even if its call has no time left for waiting.
const SHORTEST_PARSING: Duration = Duration::from_millis(300);

/// Once the page has reacted, a timer this long or longer more likely takes a message away than brings one.
const SHORT_TIMER_MS: u64 = 1000;

/// How long to give a page that shows no sign of work at all.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Patience {
    /// No reaction is usual, as after a scroll or a hover.
    Brief,
    /// A reaction is expected, as after a click.
    Expectant,
}

/// The state of a page just before an action, against which its reaction shows.
pub struct Watch<'a> {
    page: &'a Page,
    since: Instant,
    commits: u64,
    /// The top document, and the one acted in if that is another.
    documents: Vec<Document>,
    before: Vec<Pulse>,
    /// The session and object that count the timers which our input starts.
    timers: Option<(String, Value)>,
}

/// Starts watching. Call it before the input is sent.
pub async fn watch<'p>(page: &'p Page, element: Option<&Element<'_>>) -> Result<Watch<'p>> {
    page.shared.state.send_modify(|state| {
        (state.chooser, state.traffic.is_heeding) = (None, true);
        state.inputs += 1;
    });
    page.shared.hold_responses();
    let mut watch = Watch::new(page);
    if page.dialog().is_none() {
        watch.documents.push(page.top_document().await?);
        watch
            .documents
            .extend(element.filter(|element| !element.frames.is_empty()).map(|element| element.document.clone()));
        watch.timers = count_timers(page, element).await.ok();
        watch.before = watch.pulses().await?;
        if page.reaction().canvases.is_none() {
            let canvases = canvases(page, &watch.before).await;
            page.reaction().canvases = canvases;
        }
    }
    // What an earlier input of the same call brought up, as a list of options, is no message.
    page.reaction().messages.retain(|message| message.announced);
    Ok(watch)
}

/// Starts watching a page that is about to be sent somewhere which may be in the same document.
pub(super) async fn watch_route(page: &Page) -> Option<Watch<'_>> {
    let start = async {
        let mut watch = Watch::new(page);
        watch.documents.push(page.top_document().await.ok()?);
        watch.timers = count_timers(page, None).await.ok();
        watch.before = watch.pulses().await.ok()?;
        Some(watch)
    };
    // A page that is stuck can still be left.
    timeout(MOTION_LIMIT, start).await.ok()?
}

/// Waits for a page that was busy a moment ago to finish what came of it.
pub async fn follow_up(page: &Page) -> Result<()> {
    let mut watch = Watch::new(page);
    watch.since = watch.since.checked_sub(MOTION_LIMIT).unwrap_or(watch.since);
    let settled = watch.settle(Patience::Brief).await;
    page.reaction().began = None;
    settled
}

/// Timers can only be seen from the page's own world.
async fn count_timers(page: &Page, element: Option<&Element<'_>>) -> Result<(String, Value)> {
    let session = element.map_or(&page.session, |element| &element.document.session);
    let mut anchor = match element {
        Some(element) => element
            .call("DOM.resolveNode", json!({"backendNodeId": element.node, "objectGroup": TIMERS}))
            .await?["object"]
            .take(),
        None => {
            page.call("Runtime.evaluate", json!({"expression": "document", "objectGroup": TIMERS})).await?["result"]
                .take()
        }
    };
    let declaration = concat!("function () {\n", include_str!("../scripts/timers.js"), "return countTimers(); }");
    let params = json!({"functionDeclaration": declaration, "objectId": anchor["objectId"].take(), "silent": true});
    Ok((session.clone(), page.call_in(session, "Runtime.callFunctionOn", params).await?["result"]["objectId"].take()))
}

/// Waits until a new document has been parsed and has stopped changing.
pub async fn settle_load(page: &Page) -> Result<()> {
    let mut watch = Watch::new(page);
    watch.commits = u64::MAX;
    watch.settle(Patience::Brief).await
}

/// Waits until a navigation under way has a parsed document to show.
pub async fn arrive(page: &Page) {
    page.until(|state| (!state.navigating && !state.files.is_pending || hindrance(state).is_some()).then_some(()))
        .await;
    let parsed = page.until(|state| (state.parsed || hindrance(state).is_some()).then_some(()));
    if timeout(time_left().clamp(SHORTEST_PARSING, PARSING_LIMIT), parsed).await.is_err() {
        page.shared.state.send_modify(|state| (state.parsed, state.is_overdue) = (true, true));
    }
}

/// Waits until a popup begins to load its address.
pub async fn await_first_page(page: &Page) {
    let begun = page.until(|state| (state.navigating || state.commits > 0 || hindrance(state).is_some()).then_some(()));
    // One that its opener writes into never navigates.
    let _ = timeout(MOTION_LIMIT, begun).await;
}

const TIMERS: &str = "pagelens-timers";

impl<'a> Watch<'a> {
    fn new(page: &'a Page) -> Self {
        let commits = page.state(|state| state.commits);
        Self { page, since: Instant::now(), commits, documents: Vec::new(), before: Vec::new(), timers: None }
    }

    /// Returns when the page has finished reacting, or a dialog, a popup or its closing has taken over.
    pub async fn settle(mut self, patience: Patience) -> Result<()> {
        if self.page.is_hurried() {
            return Ok(());
        }
        self.page.reaction().began = Some(Instant::now());
        loop {
            match self.follow_document(patience).await {
                Ok(true) | Err(Error::Dialog | Error::Paused | Error::Closed) => return Ok(()),
                Ok(false) => {}
                Err(error) if error.is_transient() && self.since.elapsed() < PARSING_LIMIT => {
                    self.documents.clear();
                    sleep(POLL).await;
                }
                Err(error) if error.is_transient() => return Ok(()),
                Err(error) => return Err(error),
            }
        }
    }

    /// Watches the current document. False if another took its place.
    async fn follow_document(&mut self, patience: Patience) -> Result<bool> {
        arrive(self.page).await;
        let commits = self.page.state(|state| state.commits);
        let is_new = commits != self.commits;
        if is_new || self.documents.is_empty() {
            (self.documents, self.before) = (vec![self.page.top_document().await?], Vec::new());
        }
        let grace = if patience == Patience::Expectant { Duration::from_millis(350) } else { QUIET };
        let (opened, mut start) = (Instant::now(), Start::now());
        let mut last = self.pulses().await?;
        let (mut worked, mut moved) = (opened, opened);
        let (mut reacted, mut polls, mut polling) = (is_new, 0, Duration::ZERO);
        loop {
            sleep(POLL.saturating_sub(polling).max(POLL / 3)).await;
            let asked = Instant::now();
            let pulses = self.pulses().await?;
            let (left, popup) =
                self.page.state(|state| (state.navigating || state.commits != commits, !state.popups.is_empty()));
            if left || popup {
                return Ok(!left);
            }
            let now = Instant::now();
            polling = now - asked;
            start.note(self.page.state(|state| Start::shows(is_new, &self.before, &pulses, &state.traffic)), now);
            let (since, before) = (self.since, &self.before);
            let progress = Progress { since, start, is_new_document: is_new, before, pulses: &pulses };
            let has_time = !time_left().is_zero();
            if has_time && (self.page.state(|state| progress.is_working(state)) || self.has_timer(&progress).await) {
                (worked, moved, reacted, polls) = (now, now, true, 0);
            } else if differ(&pulses, &last) || pulses.iter().any(|pulse| pulse.animating) {
                (moved, polls) = (now, 0);
            }
            reacted |= differ(&pulses, &self.before);
            polls += 1;
            // On a busy machine time passes without the page getting a turn, so polls count as well.
            let quiet = polls > 2 && now - moved >= if reacted { start.lull(QUIET) } else { grace };
            if quiet || now - worked > MOTION_LIMIT {
                self.conclude(&progress);
                return Ok(true);
            }
            last = pulses;
        }
    }

    /// Keeps what the answer has to say of the wait.
    fn conclude(&self, progress: &Progress) {
        self.page.shared.state.send_modify(|state| state.unfinished = progress.unfinished(&state.traffic));
        let mut both = progress.before.iter().zip(progress.pulses);
        let reaction = &mut *self.page.reaction();
        reaction.has_scrolled |= both.clone().any(|(was, is)| was.scrolled != is.scrolled);
        // A picture of where a canvas no longer is proves nothing.
        reaction.canvases.take_if(|_| both.any(|(was, is)| was.canvas != is.canvas));
    }

    async fn has_timer(&self, progress: &Progress<'_>) -> bool {
        let is_due = !progress.is_new_document && progress.start.waited() < REQUEST_LIMIT;
        let Some((session, counter)) = self.timers.as_ref().filter(|_| is_due) else { return false };
        // A new address alone shows nothing yet.
        let content = |pulse: &Pulse| (pulse.changes, pulse.fields, pulse.scrolled.clone());
        let shown = !progress.pulses.iter().map(content).eq(progress.before.iter().map(content));
        let params = json!({"functionDeclaration": "function () { return this.shortest(); }", "objectId": counter, "silent": true});
        let shortest = self.page.call_in(session, "Runtime.callFunctionOn", params).await;
        shortest
            .ok()
            .and_then(|answer| answer["result"]["value"].as_u64())
            .is_some_and(|delay| !shown || delay < SHORT_TIMER_MS)
    }

    async fn pulses(&self) -> Result<Vec<Pulse>> {
        futures::future::try_join_all(self.documents.iter().map(|document| pulse(self.page, document))).await
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        if let Some((session, counter)) = self.timers.take() {
            let connection = &self.page.host.connection;
            let params =
                json!({"functionDeclaration": "function () { this.stop(); }", "objectId": counter, "silent": true});
            connection.send(&session, "Runtime.callFunctionOn", params);
            connection.send(&session, "Runtime.releaseObjectGroup", json!({"objectGroup": TIMERS}));
        }
    }
}

fn differ(now: &[Pulse], then: &[Pulse]) -> bool {
    let mark = |pulse: &Pulse| (pulse.changes, pulse.fields, pulse.scrolled.clone(), pulse.url.clone());
    !now.iter().map(mark).eq(then.iter().map(mark))
}
