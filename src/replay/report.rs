//! What happened at each step of a run.

use serde::Serialize;

use crate::action::Verb;
use crate::driver::answer::{Texts, texts};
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
}

#[derive(Serialize)]
pub struct Report {
    version: u32,
    pub status: Status,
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
        Self { version: VERSION, status: Status::Valid, steps: steps.collect() }
    }
}

texts!(none in Status);
texts!(Report { version, status, steps });

impl Texts for Entry {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        // The id is the plan's own, and `--confirm-step` takes it as it is.
        let Self {
            control,
            downloads,
            error,
            url,
            title,
            id: _,
            action: _,
            changes: _,
            status: _,
            healed: _,
            check: _,
            ms: _,
        } = self;
        [control, error, url, title].into_iter().for_each(|text| text.texts(visit));
        downloads.texts(visit);
    }
}
