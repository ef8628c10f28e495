//! The signs that a page has more to come, and how long each of them is believed.
//!
//! Each has its own limit, so a page that never goes idle costs a bounded wait.

use std::time::Duration;

use tokio::time::Instant;

use crate::browser::capture::Pulse;
use crate::browser::page::{OVERDUE, OpenRequest, State, Traffic, Unfinished};

/// One request is waited for this long at most: a long poll never ends.
pub const REQUEST_LIMIT: Duration = Duration::from_secs(4);

/// How long a page may show a busy mark, stay blank, or load its images and frames.
pub const LOADING_LIMIT: Duration = Duration::from_secs(3);

/// How long an application may take to start, while it shows little but that it does.
pub const STARTING_LIMIT: Duration = Duration::from_secs(8);

/// How long a message on a socket may go without a reply. Many never get one.
const REPLY_LIMIT: Duration = Duration::from_millis(400);

/// The messages of one reply follow each other within this time, and for this long in all.
const REPLY_GAP: Duration = Duration::from_millis(60);
const LONGEST_REPLY: Duration = Duration::from_secs(1);

/// How far an application has come in starting.
#[derive(Clone, Copy)]
pub struct Start {
    opened: Instant,
    is_shown: bool,
    /// When it last ceased to show that it was starting.
    ended: Option<Instant>,
}

/// What a page shows of its start.
pub enum Stage {
    Starting,
    /// It is empty, and nothing says why.
    Blank,
    Running,
}

impl Start {
    pub fn now() -> Self {
        Self { opened: Instant::now(), is_shown: false, ended: None }
    }

    pub fn shows(is_new_document: bool, before: &[Pulse], pulses: &[Pulse], traffic: &Traffic) -> Stage {
        let is_connected = !traffic.requests.is_empty() || !traffic.sockets.is_empty();
        match pulses.first().filter(|_| is_new_page(is_new_document, before, pulses)) {
            Some(top) if top.starting || top.blank && is_connected => Stage::Starting,
            Some(top) if top.blank => Stage::Blank,
            _ => Stage::Running,
        }
    }

    pub fn note(&mut self, stage: Stage, now: Instant) {
        match stage {
            Stage::Starting => self.is_shown |= now - self.opened < STARTING_LIMIT,
            // Its scripts have come, and are at work.
            Stage::Blank => {}
            Stage::Running if self.is_shown => (self.is_shown, self.ended) = (false, Some(now)),
            Stage::Running => {}
        }
    }

    fn is_under_way(&self) -> bool {
        self.is_shown && self.opened.elapsed() < STARTING_LIMIT
    }

    /// What an application does once it has started gets its own time.
    pub fn waited(&self) -> Duration {
        self.ended.unwrap_or(self.opened).elapsed()
    }

    /// How long the page must do nothing to count as done. An application that has just started works in fits.
    pub fn lull(&self, usual: Duration) -> Duration {
        if self.ended.is_some() { usual * 4 } else { usual }
    }
}

/// Whether it is another page to a person, in the same document or not.
fn is_new_page(is_new_document: bool, before: &[Pulse], pulses: &[Pulse]) -> bool {
    is_new_document || before.first().zip(pulses.first()).is_some_and(|(was, is)| was.url != is.url)
}

/// A page some time after an input or a navigation.
pub struct Progress<'a> {
    pub since: Instant,
    pub start: Start,
    pub is_new_document: bool,
    /// The top document first. A new one has no earlier pulses.
    pub before: &'a [Pulse],
    pub pulses: &'a [Pulse],
}

impl Progress<'_> {
    fn has_new_marks(&self) -> bool {
        let marks = |pulses: &[Pulse]| pulses.iter().map(|pulse| pulse.marks).sum::<usize>();
        marks(self.pulses) > marks(self.before)
    }

    fn new_page_is(&self, state: impl Fn(&Pulse) -> bool) -> bool {
        is_new_page(self.is_new_document, self.before, self.pulses) && self.pulses.first().is_some_and(state)
    }

    pub fn is_working(&self, state: &State) -> bool {
        let traffic = &state.traffic;
        let waited = self.start.waited();
        // A document that was cut short never counts as loaded, and one that is overdue has had its time.
        let may_finish = !state.is_overdue && !state.has_stopped;
        let is_loading = self.has_new_marks()
            || self.new_page_is(|pulse| pulse.blank || self.is_new_document && !pulse.loaded && may_finish)
            || self.is_new_document && self.new_page_is(|pulse| pulse.thin) && awaits_first_word(traffic);
        let is_awaited = |open: &OpenRequest| {
            open.began >= self.since && open.began.elapsed() < REQUEST_LIMIT && open.promises_more()
        };
        let is_asking =
            traffic.requests.values().any(is_awaited) || state.expecting.is_some_and(|until| Instant::now() < until);
        self.start.is_under_way()
            || is_loading && waited < LOADING_LIMIT
            || is_asking && waited < REQUEST_LIMIT
            || waited < LONGEST_REPLY && self.awaits_reply(traffic)
    }

    fn awaits_reply(&self, traffic: &Traffic) -> bool {
        traffic.sent.filter(|sent| *sent >= self.since).is_some_and(|sent| match traffic.heard {
            Some(heard) if heard > sent => heard.elapsed() < REPLY_GAP,
            _ => sent.elapsed() < REPLY_LIMIT,
        })
    }

    /// What is left undone if the wait ends now.
    pub fn unfinished(&self, traffic: &Traffic) -> Option<Unfinished> {
        // A page that shows its content may keep a request open to hear of news.
        let minds_requests = !self.is_new_document || self.new_page_is(|pulse| pulse.thin);
        let is_overdue = |began: &Instant| minds_requests && began.elapsed() >= OVERDUE;
        match () {
            () if self.has_new_marks() || self.new_page_is(|pulse| pulse.starting) => Some(Unfinished::Marks),
            () if self.new_page_is(|pulse| pulse.blank) => Some(Unfinished::Blank),
            () => traffic.oldest_unanswered(self.since).filter(is_overdue).map(Unfinished::Request),
        }
    }
}

/// Whether a socket is open on which nothing has come yet.
fn awaits_first_word(traffic: &Traffic) -> bool {
    !traffic.sockets.is_empty() && traffic.heard.is_none()
}
