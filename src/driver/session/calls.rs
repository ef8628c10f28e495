//! Every call that a session offers.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use futures::stream::BoxStream;

use super::deadline::{self, prepare, reach_person};
use super::doing::{self, Setting};
use super::telling::{self, ANSWER_BUDGET, Show};
use super::{batch, form, looking};
use crate::action::{Action, Distance, Target, Wait};
use crate::browser::{Cookie, lock};
use crate::driver::act::{mind_typing, whole_text};
use crate::driver::answer::{Answer, Done, Excerpt, LiveError, Matches, Result, Stopped, Texts};
use crate::driver::launch::Browser;
use crate::driver::tab::reference;
use crate::driver::tabs::{Tabs, Terms};
use crate::driver::view::{Goal, Query, View, off_thread, verbatim_excerpt};
use crate::engine::Options;
use crate::net::Visit;
use crate::page::Snapshot;

/// One visitor: a set of cookies, tabs and refs.
///
/// A call works in the current tab, unless [`Self::on`] names another. What it gives is typed, holds untrusted text
/// from the page but no secret, and prints as text for a model. Every call has a deadline, and may be cancelled by
/// dropping its future. After any error the session can go on.
pub struct Session {
    pub(in crate::driver) tabs: Tabs,
    in_call: bool,
    #[cfg(feature = "som")]
    pub(super) som_ids: super::som::SomIds,
}

impl Browser {
    /// A session with the cookies of the kept profile or attached browser if there is one, and else with its own.
    pub fn session(&self) -> Session {
        Session::with(Tabs::new(self.clone(), false))
    }

    /// A session that shares no cookies or storage with anyone.
    pub fn isolated_session(&self) -> Session {
        Session::with(Tabs::new(self.clone(), true))
    }
}

impl Session {
    fn with(tabs: Tabs) -> Self {
        Self {
            tabs,
            in_call: false,
            #[cfg(feature = "som")]
            som_ids: Default::default(),
        }
    }

    /// The same session, with its calls working in the named tab while the current tab stays current.
    ///
    /// Opening a tab or switching to one ends this. If no tab has the name, each call is refused.
    pub fn on(&mut self, tab: &str) -> OnTab<'_> {
        self.on_named(Some(tab))
    }

    pub(crate) fn on_named(&mut self, tab: Option<&str>) -> OnTab<'_> {
        let before = std::mem::replace(&mut self.tabs.named, tab.map(str::to_owned));
        OnTab { session: self, before }
    }

    /// Opens `url`, or without one looks at the page that is open, and gives its text map.
    pub async fn map(&mut self, url: Option<&str>, options: &Options) -> Result<Answer> {
        self.show(url, options, Show::Map).await
    }

    /// Like [`Self::map`], but gives only what changed since the last map, if that was of the same page.
    pub async fn diff(&mut self, url: Option<&str>, options: &Options) -> Result<Answer> {
        self.show(url, options, Show::SinceLastMap).await
    }

    async fn show(&mut self, url: Option<&str>, options: &Options, show: Show) -> Result<Answer> {
        if let Some(url) = url {
            let setting = Setting { options: Some(options), ..Setting::default() };
            return self.take(None, &Action::Open(url.into()), setting, show).await;
        }
        self.within_deadline(async |tabs| {
            tabs.active()?.options = options.clone();
            telling::answer(tabs, Vec::new(), show, options.budget).await
        })
        .await
    }

    /// The map of the page for a program to read, with the refs that [`Self::act`] takes.
    pub async fn json(&mut self) -> Result<serde_json::Value> {
        self.within_deadline(async |tabs| {
            let tab = tabs.active()?;
            Ok(tab.look().await?.map(tab.options.budget).json())
        })
        .await
    }

    /// Opens `url`, or without one stays on the page that is open, and takes its snapshot.
    pub async fn snapshot(&mut self, url: Option<&str>) -> Result<Snapshot> {
        self.snapshot_as(url, Visit::Single).await
    }

    pub(crate) async fn snapshot_as(&mut self, url: Option<&str>, visit: Visit) -> Result<Snapshot> {
        let url = match url {
            Some(url) => Some(prepare(&mut self.tabs, url).await?),
            None => None,
        };
        self.within_deadline(async |tabs| looking::snapshot(tabs, url.as_ref(), visit).await).await
    }

    /// Maps addresses side by side in tabs of their own, with this session's cookies. Each map comes with its index.
    pub async fn map_many(
        &mut self,
        urls: Vec<String>,
        options: Options,
        concurrency: usize,
    ) -> Result<BoxStream<'static, (usize, Result<Answer>)>> {
        batch::map_many(&mut self.tabs, urls, options, concurrency, batch::Timing::EachPage).await
    }

    /// Like [`Self::map_many`], but all pages together have the time of one call.
    pub(crate) async fn map_batch(
        &mut self,
        urls: Vec<String>,
        options: Options,
        concurrency: usize,
    ) -> Result<BoxStream<'static, (usize, Result<Answer>)>> {
        batch::map_many(&mut self.tabs, urls, options, concurrency, batch::Timing::AllPages).await
    }

    /// The page's address and title, and the faults of changed packs that do not load.
    pub async fn state(&mut self) -> Result<Answer> {
        self.within_deadline(async |tabs| telling::state(tabs).await).await
    }

    /// Searches every control of the page by words and by filters such as `type:button label~cart`.
    ///
    /// Words without filters are also looked for in the page's text.
    pub async fn find(&mut self, query: &str) -> Result<Matches> {
        self.within_deadline(async |tabs| {
            let (query, tab) = (Query::parse(query)?, tabs.active()?);
            let (view, memory) = (tab.look().await?, tab.memory.clone());
            off_thread(move || view.find(&query, lock(&memory).ids(&view))).await?
        })
        .await
    }

    /// One page, counted from 1, of the main content as Markdown; or of the part that `selector` names.
    ///
    /// That is CSS, or an `#id` or a heading, which gives its whole section.
    pub async fn read(&mut self, page: usize, selector: Option<&str>) -> Result<Excerpt> {
        self.excerpt(selector, move |view, part| view.read(part, page)).await
    }

    /// One page of the passages that answer a query, best first: from all text, or from what `selector` names.
    pub async fn search(&mut self, query: &str, page: usize, selector: Option<&str>) -> Result<Excerpt> {
        let query = query.to_owned();
        self.excerpt(selector, move |view, part| view.search(&query, part, page)).await
    }

    /// One page of the headings and terms with their ids and sizes: of the whole page, or of what `selector` names.
    pub async fn outline(&mut self, page: usize, selector: Option<&str>) -> Result<Excerpt> {
        self.excerpt(selector, move |view, part| view.outline(part, page)).await
    }

    async fn excerpt(
        &mut self,
        selector: Option<&str>,
        read: impl FnOnce(&View, Option<&str>) -> Result<Excerpt> + Send + 'static,
    ) -> Result<Excerpt> {
        let part = selector.filter(|written| !written.trim().is_empty()).map(str::to_owned);
        self.within_deadline(async |tabs| {
            let view = tabs.active()?.look().await?;
            off_thread(move || read(&view, part.as_deref()).map(|excerpt| view.cautioned(excerpt))).await?
        })
        .await
    }

    /// One page, counted from 1, of the whole text of a field or an editor, as a block of code.
    ///
    /// An editor that draws only the lines in sight is read by selecting all, which leaves its caret at the end.
    pub async fn read_field(&mut self, field: impl Into<Target>, page: usize) -> Result<Excerpt> {
        let field = field.into();
        self.within_deadline(async |tabs| {
            let tab = tabs.active()?;
            let goal = Goal::Ref(reference(tab, &field).await?);
            let text = whole_text(tab, goal).await?;
            off_thread(move || verbatim_excerpt(&text, page)).await?
        })
        .await
    }

    /// Takes any action, on a control if it has one, and says what happened: a diff, or the map of another page.
    pub async fn perform(&mut self, target: Option<Target>, action: Action) -> Result<Answer> {
        let show = if matches!(
            action,
            Action::Open(_) | Action::Back | Action::Forward | Action::Reload | Action::SwitchTab(_)
        ) {
            Show::Map
        } else {
            Show::SinceLastAnswer
        };
        self.take(target.as_ref(), &action, Setting::default(), show).await
    }

    async fn take(
        &mut self,
        target: Option<&Target>,
        action: &Action,
        setting: Setting<'_>,
        show: Show,
    ) -> Result<Answer> {
        let extra = doing::allowance(target, action)?;
        if let Action::Open(url) | Action::OpenTab { url, .. } = action {
            prepare(&mut self.tabs, url).await?;
        } else if let Action::SwitchTab(_) = action {
            reach_person(&mut self.tabs).await?;
        }
        self.within(extra, async |tabs| {
            let before = tabs.active_name();
            let done = Vec::from_iter(doing::take(tabs, target, action, setting).await?);
            if matches!(done[..], [Done::ClosedTab { .. } | Done::HandedBackTab { .. }]) {
                return telling::tab_list(tabs, done).await;
            }
            let show = if tabs.active_name() == before { show } else { Show::Map };
            telling::answer(tabs, done, show, setting.options.map_or(ANSWER_BUDGET, |options| options.budget)).await
        })
        .await
        .map_err(|error| mind_typing(action, error))
    }

    /// Acts on a control, and says what happened: a diff, or the new map after a navigation.
    pub async fn act(&mut self, target: impl Into<Target>, action: Action) -> Result<Answer> {
        self.perform(Some(target.into()), action).await
    }

    /// Presses a key on whatever has the focus.
    pub async fn press(&mut self, key: &str) -> Result<Answer> {
        self.perform(None, Action::Press(key.into())).await
    }

    /// Takes steps in order and reports each. Stops at the first that fails, or if the page is left before the last.
    pub async fn fill(&mut self, steps: &[(Target, Action)]) -> Result<Answer> {
        let mut done = Vec::new();
        let filled = self.within(form::allowance(steps)?, async |tabs| {
            form::take_steps(tabs, steps, &mut done).await?;
            telling::changes(tabs, done.clone()).await
        });
        let error = match filled.await {
            Err(error) if done.len() < steps.len() => mind_typing(&steps[done.len()].1, error),
            answer => return answer,
        };
        let left = steps[done.len()..].iter().map(|(target, _)| target.clone()).collect();
        Err(self.stopped(error, done, left, steps.len()).await)
    }

    /// The failure of the first of the steps that are `left`, with the page as it is now.
    pub(super) async fn stopped(
        &mut self,
        error: LiveError,
        mut done: Vec<Done>,
        left: Vec<Target>,
        steps: usize,
    ) -> LiveError {
        let step = steps - left.len() + 1;
        done.push(Done::Skipped { targets: left });
        let with_page = self.within_deadline(async |tabs| telling::changes(tabs, done.clone()).await).await;
        let answer = with_page.unwrap_or_else(|_| Answer::new(done, Vec::new(), None));
        let stopped = Stopped { step, steps, error, answer };
        self.browser().gate().for_logs(LiveError::Stopped(Box::new(stopped)))
    }

    /// Scrolls the main scroll area, or the one around a control, and says what appeared.
    pub async fn scroll(&mut self, distance: Distance, around: Option<Target>) -> Result<Answer> {
        self.perform(around, Action::Scroll(distance)).await
    }

    /// Waits until a text is in sight or gone, whatever its case, or else until the page settles, and says what changed.
    pub async fn wait_for(&mut self, wait: &Wait) -> Result<Answer> {
        self.perform(None, Action::Wait(wait.clone())).await
    }

    /// Chooses `options`, each a name (which may be empty) and a value, and presses the cart button once.
    ///
    /// The answer gives the stage and the evidence. An option that is missing, unclear or sold out is refused with the
    /// choices listed. No button that orders at once is ever pressed.
    pub async fn add_to_cart(&mut self, options: &[(String, String)], quantity: Option<u32>) -> Result<Answer> {
        self.perform(None, Action::AddToCart { options: options.to_vec(), quantity }).await
    }

    /// Goes back one page, and gives its map.
    pub async fn back(&mut self) -> Result<Answer> {
        self.perform(None, Action::Back).await
    }

    /// Opens `url` in a new tab that has only the given cookies, makes it current, and gives its map.
    pub async fn open_tab(&mut self, name: &str, url: &str, cookies: &[Cookie]) -> Result<Answer> {
        let action = Action::OpenTab { name: name.into(), url: url.into() };
        self.take(None, &action, Setting { cookies, options: None }, Show::Map).await
    }

    /// Makes a tab current, and gives its map.
    ///
    /// In an attached browser, `name` may be a part of one tab's title or address. A tab of the person's is taken over.
    pub async fn switch_tab(&mut self, name: &str) -> Result<Answer> {
        self.perform(None, Action::SwitchTab(name.into())).await
    }

    /// Closes a tab, and lists those that are left. If its page asks first, gives that question instead.
    ///
    /// A tab that was taken over is handed back, and stays open.
    pub async fn close_tab(&mut self, name: &str) -> Result<Answer> {
        self.perform(None, Action::CloseTab(name.into())).await
    }

    /// Lists the tabs, the current one first. Those of an attached browser's person follow.
    pub async fn list_tabs(&mut self) -> Result<Answer> {
        reach_person(&mut self.tabs).await?;
        self.within_deadline(async |tabs| telling::tab_list(tabs, Vec::new()).await).await
    }

    /// Closes every tab and drops the session's own cookies. The next page starts afresh.
    pub fn close(&mut self) {
        self.tabs.close_all();
    }

    pub(crate) fn set_terms(&mut self, terms: Terms) {
        self.tabs.terms = terms;
    }

    /// Until the terms are set anew.
    pub(crate) fn ask_for_json_map(&mut self) {
        self.tabs.terms.json_map = true;
    }

    /// The address of the current tab as it was last seen.
    pub(crate) fn last_address(&self) -> Option<String> {
        self.tabs.all().last()?.last_address()
    }

    pub(crate) fn browser(&self) -> &Browser {
        &self.tabs.browser
    }

    pub(in crate::driver) async fn within_deadline<T: Texts>(
        &mut self,
        work: impl AsyncFnOnce(&mut Tabs) -> Result<T>,
    ) -> Result<T> {
        self.within(Duration::ZERO, work).await
    }

    /// Does a call's work in the usual time plus `extra`.
    pub(in crate::driver) async fn within<T: Texts>(
        &mut self,
        extra: Duration,
        work: impl AsyncFnOnce(&mut Tabs) -> Result<T>,
    ) -> Result<T> {
        deadline::within(&mut self.tabs, &mut self.in_call, extra, work).await
    }
}

/// A [`Session`] whose calls work in one named tab.
pub struct OnTab<'s> {
    session: &'s mut Session,
    before: Option<String>,
}

impl Deref for OnTab<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.session
    }
}

impl DerefMut for OnTab<'_> {
    fn deref_mut(&mut self) -> &mut Session {
        self.session
    }
}

impl Drop for OnTab<'_> {
    fn drop(&mut self) {
        let tabs = &mut self.session.tabs;
        if std::mem::replace(&mut tabs.named, self.before.take()).is_some()
            && let Ok(tab) = tabs.active()
        {
            tab.page.bring_to_front();
        }
    }
}
