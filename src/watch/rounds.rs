//! Polls the pages round by round.
//!
//! A page is remembered only once its line is written, and a line leaves the outbox only once it is taken. So after any
//! failure a change may be told twice, and is never lost.

use std::sync::Arc;

use futures::StreamExt;
use indexmap::IndexSet;
use url::Url;

use super::actions::Actions;
use super::command::Undelivered;
use super::judge::{Finding, Judge, Miss};
use super::line::{Line, Status};
use super::poll::poll;
use super::state::{Memory, Store};
use crate::loader::Loader;

/// Why a round ended early.
pub enum Halt<E> {
    Unwritten(E),
    Unsaved(String),
}

pub struct Watch {
    loader: Loader,
    judge: Arc<Judge>,
    actions: Actions,
    store: Store,
    pages: Vec<Target>,
    /// Every page gets a line in every round.
    pub tells_all: bool,
    /// Present values are all that there will be, so they are acted on.
    pub acts_on_first: bool,
}

struct Target {
    address: Url,
    /// With its secrets masked.
    shown: String,
    /// In the state.
    key: String,
    /// A poll of this run has found out how it is.
    is_checked: bool,
    is_hopeless: bool,
}

impl Watch {
    pub fn new(addresses: Vec<Url>, loader: Loader, judge: Judge, actions: Actions, store: Store) -> Self {
        let target = |address: Url| {
            let shown = judge.conceal(address.as_str());
            // Two addresses may differ only in what is masked.
            let mut sum = flate2::Crc::new();
            sum.update(address.as_str().as_bytes());
            let key = if shown == address.as_str() { shown.clone() } else { format!("{shown} {:08x}", sum.sum()) };
            Target { address, shown, key, is_checked: false, is_hopeless: false }
        };
        let pages = addresses.into_iter().collect::<IndexSet<_>>().into_iter().map(target).collect();
        Self { loader, judge: Arc::new(judge), actions, store, pages, tells_all: false, acts_on_first: false }
    }

    /// Polls each page, writes the lines in the list's order, saves the state, and empties the outbox.
    pub async fn round<E>(&mut self, mut write: impl FnMut(&Line) -> Result<(), E>) -> Result<(), Halt<E>> {
        let loader = Loader { sheets: Some(Arc::default()), ..self.loader.clone() };
        let polls = self.pages.iter().map(|page| {
            let memory = self.store.state.pages.get(&page.key).cloned().unwrap_or_default();
            poll(loader.clone(), self.judge.clone(), page.address.clone(), page.shown.clone(), memory)
        });
        let at_once = std::thread::available_parallelism().map_or(1, usize::from).clamp(2, 8);
        let mut polls = futures::stream::iter(polls.collect::<Vec<_>>()).buffered(at_once).enumerate();
        while let Some((place, (found, memory))) = polls.next().await {
            self.take(place, found, memory, &mut write).map_err(Halt::Unwritten)?;
        }
        self.save().map_err(Halt::Unsaved)?;
        self.deliver().await.map_err(Halt::Unsaved)
    }

    fn take<E>(
        &mut self,
        place: usize,
        found: Result<Finding, Miss>,
        memory: Memory,
        write: &mut impl FnMut(&Line) -> Result<(), E>,
    ) -> Result<(), E> {
        let page = &mut self.pages[place];
        page.is_hopeless = matches!(found, Err(Miss::Lasting(_))) && memory.looks.is_none();
        match found {
            Ok(Finding { line, is_news }) => {
                let is_due = line.matched.unwrap_or(is_news && (line.status != Status::First || self.acts_on_first));
                // With nothing else to do, to print is the action that a condition calls for.
                let is_passed_over = line.matched == Some(false)
                    && self.actions.channels().next().is_none()
                    && matches!(line.status, Status::First | Status::Changed);
                if self.tells_all || is_due || is_news && !is_passed_over {
                    write(&line)?;
                }
                if is_due {
                    self.store.state.outbox.extend(self.actions.letters(&line));
                }
                if !is_news && memory.looks.is_none() {
                    tracing::warn!("{} has never been read, and is still {}", page.shown, line.status);
                }
                page.is_checked |= memory.looks.is_some();
            }
            Err(Miss::Passing(why) | Miss::Lasting(why)) => {
                let why = self.judge.conceal(&why);
                tracing::warn!("{}: the poll failed: {why}", page.shown);
                if self.tells_all {
                    write(&Line::bare(&page.shown, Status::Failed, Some(why), self.judge.watched.names()))?;
                }
            }
        }
        self.store.state.pages.insert(page.key.clone(), memory);
        Ok(())
    }

    async fn deliver(&mut self) -> Result<(), String> {
        let (mut place, mut silent) = (0, Vec::new());
        while let Some(letter) = self.store.state.outbox.get(place) {
            if silent.contains(&letter.to) {
                place += 1;
            } else if let Err(failure) = self.actions.deliver(letter, &self.loader.browser).await {
                let (Undelivered::Refused(why) | Undelivered::Unanswered(why)) = &failure;
                tracing::warn!(
                    "{}: its line was not delivered: {why}",
                    letter.line["url"].as_str().unwrap_or_default()
                );
                silent.extend(matches!(failure, Undelivered::Unanswered(_)).then_some(letter.to));
                place += 1;
            } else {
                self.store.state.outbox.remove(place);
                self.save()?;
            }
        }
        Ok(())
    }

    pub fn save(&self) -> Result<(), String> {
        self.store.save()
    }

    /// No page has been read, and none will be.
    pub fn is_hopeless(&self) -> bool {
        self.pages.iter().all(|page| page.is_hopeless)
    }

    /// What the rounds so far have left undone.
    pub fn shortfall(&self) -> Option<String> {
        let unchecked = match (self.pages.iter().filter(|page| !page.is_checked).count(), self.pages.len()) {
            (0, _) => None,
            (unchecked, all) if unchecked == all => Some("every poll failed".to_owned()),
            (unchecked, all) => Some(format!("{unchecked} of {all} pages could not be read")),
        };
        let is_ours = |to| self.actions.channels().any(|channel| channel == to);
        let waiting = self.store.state.outbox.iter().filter(|letter| is_ours(letter.to)).count();
        let next =
            if self.store.is_kept() { "the next run tries again" } else { "--state would keep them for the next run" };
        let undelivered = (waiting > 0).then(|| format!("{waiting} of the deliveries failed; {next}"));
        unchecked.into_iter().chain(undelivered).reduce(|all, next| format!("{all}; {next}"))
    }
}
