//! What happened at each step of a run.

use std::time::Instant;

use serde::Serialize;

use crate::action::Verb;
use crate::driver::Session;
use crate::driver::answer::{Texts, texts};
use crate::driver::plans::{Healer, Mend, Taken, last_page};
use crate::plan::Plan;

const VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// A dry run found no fault.
    Valid,
    #[default]
    NotRun,
    Passed,
    /// An optional step failed.
    Skipped,
    Failed,
    NeedsConfirmation,
    /// A signal came. The step's action may have been taken.
    Interrupted,
    /// The rest are a check's. This says that the controls are there, and no more.
    Found,
    Healed,
    Missing,
    Ambiguous,
    /// Only acting would tell.
    Unknown,
}

impl Status {
    pub fn is_fault(self) -> bool {
        matches!(self, Self::Failed | Self::Missing | Self::Ambiguous)
    }
}

#[derive(Serialize)]
pub struct Report {
    version: u32,
    pub status: Status,
    /// Why no step was taken.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    pub steps: Vec<Entry>,
}

#[derive(Default, Serialize)]
pub struct Entry {
    pub id: String,
    action: Verb,
    pub changes: bool,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub healed: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    healed_by: Option<Healer>,
    /// What came of asking the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
    #[serde(skip)]
    pub mends: Vec<Mend>,
    /// What was healed is in the plan's file now.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub saved: bool,
    /// In a check, the id of the earlier step without which this one is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depends_on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<bool>,
    /// The paths of the files that it saved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub downloads: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ms: Option<u128>,
}

impl Report {
    /// Of a valid plan, before its first step.
    pub fn new(plan: &Plan) -> Self {
        let steps = plan.steps.iter().map(|step| Entry {
            id: step.id.clone(),
            action: step.action,
            changes: step.action.changes(),
            ..Entry::default()
        });
        Self { version: VERSION, status: Status::Valid, error: None, steps: steps.collect() }
    }

    pub fn of_no_run(why: &str) -> Self {
        Self { version: VERSION, status: Status::Failed, error: Some(why.into()), steps: Vec::new() }
    }

    pub fn to_json(&self) -> String {
        format!("{:#}", serde_json::json!(self))
    }
}

impl Entry {
    /// Takes in what a step has found, the page that it left, and its time.
    pub(super) fn note(&mut self, session: &mut Session, taken: Taken, start: Instant) {
        (self.url, self.title) = last_page(session).unzip();
        Taken {
            control: self.control,
            healed: self.healed,
            healer: self.healed_by,
            model: self.model,
            mends: self.mends,
        } = taken;
        self.ms = Some(start.elapsed().as_millis());
    }
}

texts!(none in Status);
texts!(Report { version, status, error, steps });

impl Texts for Entry {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        // The id is the plan's own, and `--confirm-step` takes it as it is.
        let Self {
            control,
            downloads,
            error,
            url,
            title,
            model,
            id: _,
            action: _,
            changes: _,
            status: _,
            healed: _,
            healed_by: _,
            mends: _,
            saved: _,
            depends_on: _,
            check: _,
            ms: _,
        } = self;
        [control, error, url, title, model].into_iter().for_each(|text| text.texts(visit));
        downloads.texts(visit);
    }
}
