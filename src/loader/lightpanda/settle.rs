//! Waits until a page in Lightpanda has its content, or no more is to be expected.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::Failure;
use super::tab::{Pulse, Tab};
use super::tree::Tree;
use crate::Snapshot;
use crate::loader::plain::{Fetch, as_answered, aside};
use crate::loader::verdict::Verdict;
use crate::net::Fetched;
use crate::page::{Lack, LinkedSheets};

const POLL: Duration = Duration::from_millis(8);
/// A page that has done nothing for this long is looked at: a frame and a half.
const QUIET: Duration = Duration::from_millis(24);
/// Changes and short timers alone hold it this long at most: tickers never stop.
const MOTION_LIMIT: Duration = Duration::from_secs(1);
/// Requests do for this long: a poll never ends.
const REQUEST_LIMIT: Duration = Duration::from_secs(4);
/// How long a page may lack its content with no sign of work, and with one.
const IDLE_LIMIT: Duration = Duration::from_secs(2);
const STARTING_LIMIT: Duration = Duration::from_secs(8);
/// A request that has been open for less is no news.
const STALLED: Duration = Duration::from_millis(500);

const NO_CONTENT: &str =
    "after its scripts ran in Lightpanda, the page is still empty or loading; try --engine chromium";

/// One look at the page.
struct Look {
    tree: Arc<Tree>,
    page: Snapshot,
    verdict: Verdict,
    changes: u64,
    at: Instant,
}

pub struct Settling<'s, 'l> {
    pub tab: &'s mut Tab,
    pub fetch: &'s Fetch<'l>,
    pub fetched: &'s Arc<Fetched>,
    /// When the waiting ends. Style sheets may take until `sheets_until`.
    pub until: Instant,
    pub sheets_until: Instant,
}

/// The sheets of the latest look, with the addresses that they were asked by.
type Sheets = (Vec<String>, Arc<LinkedSheets>);

impl Settling<'_, '_> {
    /// None if the page leaves for another.
    pub async fn run(mut self) -> Result<Option<(Snapshot, Verdict)>, Failure> {
        let mut opened = Instant::now();
        let (mut worked, mut moved, mut changes, mut polls) = (opened, opened, 0, 0);
        let (mut last, mut sheets, mut was_parsing) = (None::<Look>, Sheets::default(), true);
        loop {
            self.tab.listen(POLL).await?;
            let (pulse, now) = (self.tab.pulse().await?, Instant::now());
            if self.tab.events.leaving.is_some() {
                return Ok(None);
            }
            if std::mem::replace(&mut was_parsing, pulse.parsing) {
                opened = now;
            }
            let waited = now - opened;
            if pulse.parsing || waited < REQUEST_LIMIT && self.tab.events.is_asking(REQUEST_LIMIT) {
                (worked, moved, polls) = (now, now, 0);
            } else if pulse.soon || pulse.changes != changes {
                (moved, polls) = (now, 0);
            }
            (changes, polls) = (pulse.changes, polls + 1);
            // On a busy machine time passes without the page getting a turn, so polls count as well.
            let is_quiet = polls > 2 && now - moved >= QUIET;
            let is_overdue = now - last.as_ref().map_or(worked, |last| last.at.max(worked)) > MOTION_LIMIT;
            if !(is_quiet || is_overdue || now >= self.until) {
                continue;
            }
            let look = match last.take().filter(|last| last.changes == changes) {
                Some(same) => same,
                None => self.look(changes, &mut sheets).await?,
            };
            if self.tab.events.leaving.is_some() {
                return Ok(None);
            } else if now >= self.until || !self.may_bring_more(look.verdict, &pulse, waited) {
                return self.conclude(look, &pulse, sheets.1).await.map(Some);
            }
            last = Some(look);
        }
    }

    fn may_bring_more(&self, verdict: Verdict, pulse: &Pulse, waited: Duration) -> bool {
        let is_at_work = pulse.later || self.tab.events.is_asking(STARTING_LIMIT);
        match verdict {
            Verdict::Whole | Verdict::Wall => false,
            Verdict::Doubtful => is_at_work && waited < REQUEST_LIMIT,
            Verdict::Lacking if is_at_work => waited < STARTING_LIMIT,
            Verdict::Lacking => self.tab.events.crash.is_none() && waited < IDLE_LIMIT,
        }
    }

    async fn look(&mut self, changes: u64, sheets: &mut Sheets) -> Result<Look, Failure> {
        let tree = Arc::new(self.tab.tree(&self.fetch.limits()).await?);
        let mut page = self.snapshot(&tree, Arc::default(), Vec::new()).await?;
        if page.missing_styles().is_some() {
            let links = page.index().with_tag("link").iter().filter_map(|&link| page.attr(link, "href"));
            let links: Vec<_> = links.map(String::from).collect();
            if links != sheets.0 || links.is_empty() {
                let time = self.sheets_until.saturating_duration_since(Instant::now());
                *sheets = (links, Arc::new(self.fetch.sheets_of(&page, self.fetched, time).await));
            }
            page = self.snapshot(&tree, sheets.1.clone(), Vec::new()).await?;
        }
        let packs = self.fetch.loader.browser.packs().clone();
        let (verdict, page) = aside(move || (Verdict::of(&page, &packs), page)).await;
        Ok(Look { tree, page, verdict, changes, at: Instant::now() })
    }

    async fn snapshot(
        &self,
        tree: &Arc<Tree>,
        sheets: Arc<LinkedSheets>,
        lacks: Vec<(Lack, String)>,
    ) -> Result<Snapshot, Failure> {
        let (tree, url, limits) = (tree.clone(), self.tab.events.url.clone(), self.fetch.limits());
        let page = aside(move || tree.snapshot(url, &sheets, &lacks, &limits)).await;
        Ok(as_answered(page.map_err(|cause| self.fetch.unread(cause))?, self.fetched))
    }

    async fn conclude(
        &self,
        look: Look,
        pulse: &Pulse,
        sheets: Arc<LinkedSheets>,
    ) -> Result<(Snapshot, Verdict), Failure> {
        let Look { tree, page, verdict, .. } = look;
        let mut lacks =
            self.tab.events.lacks(matches!(verdict, Verdict::Whole | Verdict::Wall) && !pulse.parsing, STALLED);
        lacks.extend((verdict == Verdict::Lacking).then(|| (Lack::Content, NO_CONTENT.into())));
        if pulse.parsing {
            lacks.push((Lack::End, "the time was over before Lightpanda had read all of the page".into()));
        }
        if lacks.is_empty() && page.address() == self.tab.events.url.as_ref() {
            return Ok((page, verdict));
        }
        Ok((self.snapshot(&tree, sheets, lacks).await?, verdict))
    }
}
