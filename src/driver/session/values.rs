//! Fills a form from names and values.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::calls::Session;
use super::doing::{self, Setting};
use super::form::{STEP_ALLOWANCE, check_count, check_same_page, leave_field};
use super::telling;
use crate::action::{Action, FieldValue, FormValues, Submit, Target};
use crate::browser::Page;
use crate::browser::capture::listening;
use crate::driver::act::{Lookup, is_suggested, mind_typing};
use crate::driver::answer::{Answer, Cause, Done, LiveError, Result, quote};
use crate::driver::tab::Tab;
use crate::driver::tabs::Tabs;
use crate::driver::view::View;
use crate::page::NodeId;

/// How long a field may take to appear once all others are filled.
const APPEARING_LIMIT: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(80);
const TYPING_EVENTS: [&str; 6] = ["input", "change", "keydown", "keyup", "blur", "focusout"];
const CHOOSING_EVENTS: [&str; 4] = ["input", "change", "click", "mousedown"];

type Steps = Vec<(Target, Action)>;

/// It is kept current, so that it tells how far a call got that ran out of time.
struct Filling<'w> {
    wanted: &'w FormValues,
    /// The one at hand comes first.
    left: Vec<&'w (String, FieldValue)>,
    done: Vec<Done>,
    /// The last that was begun.
    step: Option<(Target, Action)>,
    document: Option<u32>,
    is_whole: bool,
}

impl Session {
    /// Fills a form's fields by their names, reads each back, and submits it if asked to.
    ///
    /// A name that several fields have is refused before anything is typed. So is an unknown name or option,
    /// unless the page could bring it in answer to the others.
    pub async fn fill_values(&mut self, wanted: &FormValues) -> Result<Answer> {
        check_count(wanted.values.len())?;
        let texts: Vec<_> = wanted.values.iter().flat_map(|(_, value)| value.texts()).collect();
        texts.iter().try_for_each(|text| self.browser().options().check_value(text))?;
        let left = wanted.values.iter().collect();
        let mut filling = Filling { wanted, left, done: Vec::new(), step: None, document: None, is_whole: false };
        let extra = STEP_ALLOWANCE * texts.len().max(wanted.values.len()) as u32 + APPEARING_LIMIT;
        let filled = self.within(extra, async |tabs| {
            vet(tabs.active()?, wanted).await?;
            filling.fill(tabs).await?;
            telling::changes(tabs, filling.done.clone()).await
        });
        let error = match (filled.await, &filling.step) {
            (Err(error), Some((_, action))) if !filling.is_whole => mind_typing(action, error),
            (answer, _) => return answer,
        };
        let submit = (wanted.submit != Submit::No).then_some("submit");
        let left = filling.left.iter().map(|(key, _)| key.as_str()).chain(submit);
        let left = left.map(|key| Target::Id(quote(key, 60))).collect();
        Err(self.stopped(error, filling.done, left, wanted.values.len() + submit.iter().len()).await)
    }
}

/// Refuses what is already known not to work.
async fn vet(tab: &mut Tab, wanted: &FormValues) -> Result<()> {
    let (page, view) = (tab.page.clone(), tab.look().await?);
    let lookup = Lookup::of(&view, wanted)?;
    let (mut lack, mut taken, mut typed, mut chosen) = (None, Vec::new(), Vec::new(), Vec::new());
    for (key, value) in &wanted.values {
        let Some(field) = lookup.field(key, value)? else {
            lack = lack.or_else(|| Some(LiveError::from(lookup.unknown(key))));
            continue;
        };
        if taken.contains(&&field.line) {
            let what = format!("The name {:?} is a second one for this field. Give one value.", quote(key, 60));
            return Err(Cause::Argument.says(what).about(&field.line).into());
        }
        taken.push(&field.line);
        let is_typed = match field.steps(&view, value) {
            Err(error) if lacks_option(&error) => {
                lack = lack.or(Some(error));
                continue;
            }
            steps => matches!(steps?[..], [(_, Action::Type(_) | Action::Clear)]),
        };
        let nodes = if is_typed { &mut typed } else { &mut chosen };
        nodes.extend(field.items.iter().map(|item| item.node));
    }
    let Some(lack) = lack.or_else(|| lookup.submission(wanted).err()) else {
        return Ok(());
    };
    let may_come = !chosen.is_empty() && lookup.has_hidden_fields()
        || is_heard(&page, &view, &typed, &TYPING_EVENTS).await?
        || is_heard(&page, &view, &chosen, &CHOOSING_EVENTS).await?;
    if may_come { Ok(()) } else { Err(lack) }
}

/// The options of one field may depend on another's value.
fn lacks_option(error: &LiveError) -> bool {
    error.refusal().is_some_and(|refusal| refusal.cause == Cause::Options)
}

/// Whether a script may hear of these events at any of these fields.
async fn is_heard(page: &Page, view: &View, fields: &[NodeId], events: &[&str]) -> Result<bool> {
    if fields.is_empty() || fields.iter().any(|&field| view.handle(field).document != view.document) {
        return Ok(!fields.is_empty());
    }
    let tree = &view.snapshot;
    let hears = |listener: i64| match tree.ids().find(|&node| view.handle(node).node == listener) {
        Some(node) => fields.iter().any(|&field| tree.lineage(field).any(|above| above == node)),
        // The document itself, or a shadow root.
        None => true,
    };
    Ok(listening(page, events).await?.into_iter().any(hears))
}

impl Filling<'_> {
    async fn fill(&mut self, tabs: &mut Tabs) -> Result<()> {
        while !self.left.is_empty() {
            for step in self.next(tabs).await? {
                self.take(tabs, step).await?;
            }
            if let Some((field, Action::Type(text))) = self.step.clone()
                && tabs.active()?.look().await.is_ok_and(|view| is_suggested(&view, &field, &text))
            {
                self.take(tabs, (field, Action::Select(text))).await?;
            }
            self.left.remove(0);
        }
        self.leave(tabs).await?;
        if self.wanted.submit != Submit::No {
            check_same_page(tabs, &mut self.document).await?;
            let view = tabs.active()?.look().await?;
            let submission = Lookup::of(&view, self.wanted)?.submission(self.wanted)?;
            if let Some(step) = submission {
                self.take(tabs, step).await?;
            }
        }
        self.is_whole = true;
        Ok(())
    }

    async fn take(&mut self, tabs: &mut Tabs, step: (Target, Action)) -> Result<()> {
        check_same_page(tabs, &mut self.document).await?;
        let (target, action) = &*self.step.insert(step);
        self.done.extend(doing::take(tabs, Some(target), action, Setting::default()).await?);
        Ok(())
    }

    async fn leave(&self, tabs: &mut Tabs) -> Result<()> {
        if let Some(step) = &self.step { leave_field(tabs, step).await } else { Ok(()) }
    }

    /// The steps for the first name whose field is there, is enabled and has its option, which it moves to the front.
    async fn next(&mut self, tabs: &mut Tabs) -> Result<Steps> {
        let mut stuck: Option<Instant> = None;
        loop {
            check_same_page(tabs, &mut self.document).await?;
            let view = tabs.active()?.look().await?;
            if let Some(steps) = self.ready(&view, stuck.is_some_and(|since| since.elapsed() > APPEARING_LIMIT))? {
                return Ok(steps);
            } else if stuck.is_none() {
                self.leave(tabs).await?;
                stuck = Some(Instant::now());
            }
            sleep(POLL).await;
        }
    }

    /// On the last try a disabled field is taken too, and its action says why it cannot be done.
    fn ready(&mut self, view: &View, is_last_try: bool) -> Result<Option<Steps>> {
        let lookup = Lookup::of(view, self.wanted)?;
        for (place, (key, value)) in self.left.clone().into_iter().enumerate() {
            let steps = match lookup.field(key, value) {
                Ok(None) if is_last_try => Err(lookup.unknown(key).into()),
                Ok(Some(field)) if is_last_try || field.items.iter().any(|item| !item.state.disabled) => {
                    field.steps(view, value)
                }
                Ok(_) => continue,
                Err(twins) => Err(twins),
            };
            if !is_last_try && steps.as_ref().is_err_and(lacks_option) {
                continue;
            }
            self.left[..=place].rotate_right(1);
            return steps.map(Some);
        }
        Ok(None)
    }
}
