//! Reads what a session has done, and keeps it as the steps of a plan.

use std::sync::{Arc, Mutex};

use url::Url;

use super::matching::describe;
use super::trace::Trace;
use crate::action::{Action, Verb, Wait};
use crate::browser::lock;
use crate::driver::act::{position, writes};
use crate::driver::privacy::Secrets;
use crate::driver::session::Session;
use crate::driver::tabs::{Deed, Recorder};
use crate::driver::view::{Goal, Item, View};
use crate::emulation::Emulation;
use crate::page::{MASK, is_private};
use crate::plan::{Plan, Step};
use crate::text::{cards_in, fold, scrub_sparingly};

const MAX_HEADING_WORDS: usize = 8;

/// The steps of one session. Clones share them.
#[derive(Clone)]
pub struct Recording(Arc<Mutex<Scribe>>);

struct Scribe {
    trace: Trace,
    secrets: Secrets,
}

impl Recording {
    pub fn start(session: &mut Session) -> Self {
        let secrets = session.browser().options().secrets.clone();
        let scribe = Arc::new(Mutex::new(Scribe { trace: Trace::default(), secrets }));
        session.tabs.witness.0 = Some(scribe.clone());
        session.tabs.witness.emulates(&session.emulation());
        Self(scribe)
    }

    /// The plan so far.
    pub fn plan(&self) -> Plan {
        let Scribe { trace, secrets } = &*lock(&self.0);
        trace.plan(secrets)
    }

    /// Forgets the steps. If a page is open, the next plan starts by opening it, which is what `true` says.
    pub fn clear(&self, session: &mut Session) -> bool {
        let trace = &mut lock(&self.0).trace;
        trace.clear();
        let url = session.tabs.active().ok().and_then(|tab| Url::parse(&tab.last_address()?).ok());
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https"));
        url.inspect(|url| trace.push(Step::of(Action::Open(session.tabs.recordable(url))))).is_some()
    }

    /// Tells whether the trace had room for it.
    pub fn add_check(&self, expression: String) -> bool {
        let trace = &mut lock(&self.0).trace;
        trace.push(Step { action: Verb::Wait, check: Some(expression), ..Step::default() });
        trace.overflow == 0
    }
}

impl Recorder for Scribe {
    fn did(&mut self, deed: Deed) {
        if let Some(step) = self.step(deed) {
            self.trace.push(step);
        }
    }

    fn emulates(&mut self, emulation: &Emulation) {
        self.trace.emulation = emulation.clone();
    }

    /// If input led to another main heading, a replay must get there too.
    fn told(&mut self, view: &View) {
        let trace = &mut self.trace;
        let (heading, awaited) = (main_heading(view), std::mem::take(&mut trace.awaits_outcome));
        let is_new = std::mem::replace(&mut trace.heading, heading.clone()) != heading;
        let Some(step) = trace.last().filter(|_| awaited) else { return };
        if step.action.changes() && is_new {
            step.check = heading.map(|words| format!("css('h1').mentions('{words}')"));
        }
        // A wrong turn should not stop the replay.
        step.optional = step.destination().is_some() && view.snapshot.status().is_some_and(|status| status >= 400);
    }
}

impl Scribe {
    fn step(&mut self, Deed { mut action, control, focus, view, tab }: Deed) -> Option<Step> {
        let view = view.as_deref();
        let found = |goal: Option<Goal>| {
            let (view, reference) = (view?, goal?.reference()?);
            Some((view, view.controls().iter().find(|item| item.reference == reference)?))
        };
        let (item, second) = (found(control), found(action.second().copied()));
        match (&mut action, item.or(found(focus))) {
            (Action::Type(text) | Action::Append(text), Some((view, item))) => *text = self.typed(text, view, item),
            (Action::Type(text) | Action::Append(text), None) if view.is_none_or(has_private_field) => {
                *text = MASK.into()
            }
            (Action::Select(option), Some((view, item))) if takes_in_confidence(view, item, option) => {
                *option = MASK.into();
            }
            (Action::Press(key), Some((view, item))) if writes(key) && takes_in_confidence(view, item, key) => {
                *key = MASK.into();
            }
            // Whatever had the focus may be a private field.
            (Action::Press(key), None) if writes(key) && view.is_none_or(has_private_field) => *key = MASK.into(),
            // A replay may find the control either way, and is to end as this did.
            (Action::Toggle, Some((_, item))) => action = Action::Check(position(item) != Some(true)),
            // Nothing says whether a prompt asks for a secret, so its reply is never kept.
            (Action::AcceptDialog(Some(reply)), _) => *reply = MASK.into(),
            // A shorter limit is left to `--step-timeout`.
            (Action::Wait(wait) | Action::WaitUntil { wait, .. }, _) => wait.limit = wait.limit.max(Wait::USUAL),
            _ => {}
        }
        let [control, second] = [item, second].map(|found| found.map(|(view, item)| describe(view, item)));
        let step = Step::of(action.with_second(second)?);
        Some(Step { control, tab: step.tab.clone().or(tab), ..step })
    }

    /// What stands in a plan for a text that was typed.
    fn typed(&mut self, text: &str, view: &View, field: &Item) -> String {
        let shown = self.secrets.conceal(text).into_owned();
        let is_secret =
            takes_in_confidence(view, field, text) || !cards_in(text).is_empty() || scrub_sparingly(text, MASK) != text;
        if !is_secret || text.is_empty() || Secrets::is_one_name(&shown) {
            return shown;
        }
        let host = view.snapshot.address().and_then(Url::host_str).unwrap_or_default();
        self.trace.withhold(text, host, &field.name, &self.secrets)
    }
}

fn takes_in_confidence(view: &View, field: &Item, value: &str) -> bool {
    field.state.private || field.state.value.as_deref() == Some(MASK) || is_private(&view.snapshot, field.node, value)
}

fn has_private_field(view: &View) -> bool {
    view.controls().iter().any(|item| item.state.private || is_private(&view.snapshot, item.node, ""))
}

/// The longest run of words without a digit in the page's main heading. Numbers, as of an order, differ each time.
fn main_heading(view: &View) -> Option<String> {
    let tree = &view.snapshot;
    let line = view.study.lines.iter().find(|line| tree.lineage(line.holder).any(|above| tree.tag(above) == "h1"))?;
    let words: Vec<_> = line.text.split(' ').collect();
    let runs =
        words.split(|word| word.contains(|letter: char| letter.is_numeric() || letter == '{' || MASK.contains(letter)));
    let run = runs.max_by_key(|run| run.len())?;
    let run = run[..run.len().min(MAX_HEADING_WORDS)].join(" ").replace('\'', " ");
    fold(&run).contains(char::is_alphabetic).then_some(run)
}
