//! A tab with its memory: the latest view of its page, the refs of its documents, and what the caller has been told.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use url::Url;

use super::bounds::{check_before_capture, check_snapshot};
use super::dialog::OpenDialog;
use super::wear::Wear;
use crate::browser::{self, Context, Page, Stamp, capture, loading, lock};
use crate::driver::answer::{Cause, Heading, Holder, LiveError, Question, Result, TabInfo, quote};
use crate::driver::launch::Browser;
use crate::driver::privacy::{BLANK, Privacy};
use crate::driver::view::{Counter, Goal, Memory, View, off_thread};
use crate::engine::Options;
use crate::net::Visit;
use crate::page::Snapshot;

/// How long a page may keep replacing its document under a capture.
const CAPTURE_LIMIT: Duration = Duration::from_secs(5);

pub struct Tab {
    pub name: String,
    /// The name of the tab that opened it, or was current before it.
    pub opener: Option<String>,
    // Before the context, so that it is dropped first.
    pub page: Arc<Page>,
    pub context: Arc<Context>,
    pub browser: Browser,
    pub counter: Counter,
    /// What the caller said it is after.
    pub options: Options,
    /// The view behind the last answer, and behind the last map.
    pub told: Option<Arc<View>>,
    pub mapped: Option<Arc<View>>,
    dialog: Option<OpenDialog>,
    pub memory: Arc<Mutex<Memory>>,
    pub privacy: Privacy,
    pub wear: Wear,
    /// The packs found marks of loading in the page when the wait for it ended.
    pub has_marks_left: bool,
    latest: Option<(Stamp, Arc<View>)>,
}

impl Tab {
    pub fn new(name: String, page: Page, context: Arc<Context>, browser: Browser, counter: Counter) -> Self {
        Self {
            name,
            opener: None,
            page: Arc::new(page),
            context,
            browser,
            counter,
            options: Options::default(),

            told: None,
            mapped: None,
            dialog: None,
            memory: Arc::default(),
            privacy: Privacy::default(),
            wear: Wear::default(),
            has_marks_left: false,
            latest: None,
        }
    }

    /// Opens an address, if the policy and robots.txt allow it.
    pub async fn open(&mut self, url: &Url, visit: Visit) -> Result<()> {
        let network = self.browser.network().await?;
        if !self.page.is_offline() {
            network.admit(url, visit).await?;
        }
        network.guard().limit_unpacking(self.browser.options().limits.bytes);
        let Err(error) = loading::navigate(&self.page, url).await else {
            // No diff is told between two paths, and the old page need not lie in memory beside the new one.
            for view in [&mut self.told, &mut self.mapped] {
                view.take_if(|view| view.snapshot.address().is_some_and(|old| old.path() != url.path()));
            }
            let unread = |cause| Cause::Absent.says(format!("The file was not read: {cause}.")).into();
            return self.page.refusal().map(unread).map_or(Ok(()), Err);
        };
        if !matches!(error, browser::Error::Load { .. }) {
            return Err(error.into());
        }
        // After a redirect, the address that failed is another, which the tab has once its error page is in.
        loading::settle_load(&self.page).await?;
        let last = self.page.address_and_title().await.ok().and_then(|(last, _)| Url::parse(&last).ok());
        let cause = last.iter().chain([url]).find_map(|url| network.guard().why_failed(url));
        Err(cause.map_or_else(|| error.into(), LiveError::Net))
    }

    /// The page as it is now. Nothing is captured or read again unless it may have changed.
    pub async fn look(&mut self) -> Result<Arc<View>> {
        self.look_unless(Stamp::eq).await
    }

    async fn look_unless(&mut self, still_holds: fn(&Stamp, &Stamp) -> bool) -> Result<Arc<View>> {
        let start = Instant::now();
        loop {
            loading::arrive(&self.page).await;
            match self.try_look(still_holds).await {
                Err(error) if error.is_transient() && start.elapsed() < CAPTURE_LIMIT => {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
                looked => return looked,
            }
        }
    }

    async fn try_look(&mut self, still_holds: fn(&Stamp, &Stamp) -> bool) -> Result<Arc<View>> {
        let (stamp, rules) = (capture::stamp(&self.page).await?, self.browser.packs().current());
        let consent = lock(&self.memory).consent_of(stamp.document());
        if let Some((known, view)) = &self.latest
            && still_holds(known, &stamp)
            && view.study.was_made_by(&rules, &self.options)
            && view.snapshot.consent() == consent.as_deref()
        {
            return Ok(view.clone());
        }
        // If the call is cancelled from here on, the refs may be ahead of the latest view.
        let unchanged = self.latest.take().filter(|(known, _)| *known == stamp);
        let mut snapshot = match unchanged {
            Some((_, view)) => Snapshot::clone(&view.snapshot),
            None => self.capture(&stamp).await?,
        };
        self.privacy.conceal(&mut snapshot, &self.browser.options().secrets);
        let (memory, options, counter, document) =
            (self.memory.clone(), self.options.clone(), self.counter.clone(), stamp.document());
        let reading = off_thread(move || lock(&memory).view(snapshot, document, rules, options, &counter));
        let (view, attention) = tokio::join!(reading, stamp.attention(&self.page));
        let view = Arc::new(view?.attending(attention));
        let controls = view.controls().iter().map(|item| (item.node, item.name.as_str(), item.state.private));
        self.privacy.note_controls(&view.snapshot, controls);
        self.latest = Some((stamp, view.clone()));
        Ok(view)
    }

    async fn capture(&mut self, stamp: &Stamp) -> Result<Snapshot> {
        check_before_capture(&self.browser, &self.page, stamp).await?;
        self.wear.saw(stamp.document(), stamp.address());
        let snapshot = capture::capture(&self.page, stamp).await?;
        let limits = self.browser.options().limits;
        check_snapshot(&snapshot, limits)?;
        Ok(snapshot.with_node_limit(limits.nodes))
    }

    /// The page with its present nodes and text. Where a node lies is checked in the page itself before any input,
    /// so a scroll or a hover need not cost a capture.
    pub async fn glance(&mut self) -> Result<Arc<View>> {
        self.look_unless(Stamp::has_nodes_of).await
    }

    /// The stamp of the latest view.
    pub fn stamp(&self) -> Option<&Stamp> {
        self.latest.as_ref().map(|(stamp, _)| stamp)
    }

    /// The address last seen, for when the tab can no longer be asked.
    pub fn last_address(&self) -> Option<String> {
        self.latest.as_ref().map(|(_, view)| view).or(self.told.as_ref()).map(|view| view.url().to_owned())
    }

    /// The address and title as the browser knows them, which works while the page is blocked.
    pub async fn heading(&self) -> Result<Heading> {
        Ok(self.concealed(self.page.address_and_title().await?))
    }

    /// Whether the person had it open before, unlike its popups.
    pub fn is_taken_over(&self) -> bool {
        self.page.is_borrowed() && self.opener.is_none()
    }

    pub fn info(&self, heading: Heading) -> TabInfo {
        let holder = if self.page.is_borrowed() { Holder::TakenOver } else { Holder::Session };
        TabInfo { name: self.name.clone(), heading, holder }
    }

    pub fn concealed(&self, (url, title): (String, String)) -> Heading {
        let secrets = &self.browser.options().secrets;
        let url = self.privacy.conceal_address(&secrets.conceal(&url), BLANK);
        Heading { url: quote(&url, 300), title: quote(&self.conceal(&title), 200) }
    }

    /// See [`Privacy::conceal_all`].
    pub fn conceal(&self, text: &str) -> String {
        self.privacy.conceal_all(text, &self.browser.options().secrets)
    }

    /// The open confirm or prompt, numbered on first sight.
    pub fn open_dialog(&mut self) -> Option<&mut OpenDialog> {
        let open = self.page.dialog();
        self.dialog.take_if(|known| open.as_ref().is_none_or(|open| open.serial != known.serial));
        let (mut open, secrets) = (open?, &self.browser.options().secrets);
        open.message = self.conceal(&open.message);
        Some(self.dialog.get_or_insert_with(|| OpenDialog::numbered(open, &self.counter, secrets)))
    }

    /// The open dialog as an answer shows it.
    pub fn question(&mut self) -> Option<Question> {
        let mut question = self.open_dialog()?.question.clone();
        // Concealed here, since wording cuts it.
        if let Some((_, text)) = &mut question.field {
            *text = self.conceal(text);
        }
        Some(question)
    }

    /// Notes the control being acted on, which may then rename itself and keep its ref.
    pub fn touch(&self, goal: Goal) {
        if let (Goal::Ref(reference), Some(refs)) = (goal, lock(&self.memory).refs()) {
            refs.touched = Some(reference);
        }
    }

    /// Gives the ref of the control that was acted on.
    pub fn forget_touch(&self) -> Option<u32> {
        lock(&self.memory).refs()?.touched.take()
    }
}
