//! Why pagelens did not do what was asked.

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Advice, Worded, Wording, displayed};
use super::texts::texts;

/// The reason for a refusal, for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// An argument is missing or makes no sense.
    Argument,
    /// No page is open.
    NoPage,
    /// No tab has that name.
    NoTab,
    /// The ref or id names no control of this page.
    UnknownControl,
    /// The control was there, and is no more.
    Gone,
    /// Several controls or options fit.
    Ambiguous,
    /// The control is out of sight.
    Hidden,
    /// The control or option is disabled or read-only.
    Disabled,
    /// The control keeps moving, or being replaced.
    Moving,
    /// Something lies over the control.
    Covered,
    /// The control does not take that action or value.
    Unfit,
    /// The control does not keep the focus.
    NoFocus,
    /// Input was sent, but the control does not hold what was asked.
    NotTaken,
    /// No option fits, or one must be chosen first.
    Options,
    /// The product or option is sold out.
    SoldOut,
    /// The page, its server or a person said no.
    Declined,
    /// What was expected or waited for is not there.
    Absent,
    /// The page or tab changed during the call.
    PageChanged,
    /// A confirm or prompt blocks the page.
    Dialog,
    /// The page is paused in the debugger.
    Paused,
    /// It could give a secret away.
    Secret,
    /// The options or the address policy do not allow it.
    NotAllowed,
    /// It would go over a limit.
    Limit,
    /// A file cannot be written.
    File,
    /// The call ran out of time.
    Late,
    /// The caller gave the call up.
    Cancelled,
    /// A tab closed, crashed or stopped responding.
    TabLost,
    /// The browser died.
    BrowserLost,
    /// A fault in pagelens itself.
    Bug,
}

/// What was refused, why, and what to do next.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Refusal {
    /// The reason.
    pub cause: Cause,
    /// What happened, in pagelens's own words.
    pub what: String,
    /// A call that would help.
    pub advice: Option<Advice>,
    /// What it is about, such as the control's line. This may quote the page.
    pub details: Vec<String>,
    /// The controls that may have been meant.
    pub candidates: Candidates,
    /// The refusal of a step that led to this one.
    pub because: Option<Box<Refusal>>,
}

/// Controls, each by its line in a map.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidates {
    /// The first few.
    pub lines: Vec<String>,
    /// How many more there are.
    pub more: usize,
}

texts!(none in Cause);
texts!(Refusal { cause, what, advice, details, candidates, because });
texts!(Candidates { lines, more });
displayed!(Refusal);

impl Cause {
    pub(crate) fn says(self, what: impl Into<String>) -> Refusal {
        let (what, details, candidates) = (what.into(), Vec::new(), Candidates::default());
        Refusal { cause: self, what, advice: None, details, candidates, because: None }
    }
}

impl Refusal {
    pub(crate) fn advising(self, advice: Advice) -> Self {
        Self { advice: Some(advice), ..self }
    }

    pub(crate) fn about(self, detail: impl Into<String>) -> Self {
        self.listing([detail.into()])
    }

    pub(crate) fn listing(mut self, details: impl IntoIterator<Item = String>) -> Self {
        self.details.extend(details);
        self
    }

    pub(crate) fn among(self, candidates: Candidates) -> Self {
        Self { candidates, ..self }
    }

    pub(crate) fn after(self, step: Self) -> Self {
        Self { because: Some(Box::new(step)), ..self }
    }

    /// The part that is all ours.
    pub(super) fn headline(&self, wording: Wording) -> String {
        self.advice.map_or_else(|| self.what.clone(), |advice| format!("{} {}", self.what, wording(advice)))
    }

    /// The part that may quote the page.
    pub(super) fn quotations(&self, wording: Wording) -> Vec<String> {
        let Candidates { lines, more } = &self.candidates;
        let more = (*more > 0).then(|| format!("+ {more} more: {}", wording(Advice::SearchRest)));
        let step = self.because.iter().map(|step| step.worded(wording));
        self.details.iter().chain(lines).cloned().chain(more).chain(step).collect()
    }
}

impl Worded for Refusal {
    fn worded(&self, wording: Wording) -> String {
        [vec![self.headline(wording)], self.quotations(wording)].concat().join("\n")
    }
}
