//! Validates a plan and takes its steps in order.

pub mod check;
mod mending;
mod preview;
mod report;

use std::time::{Duration, Instant};

use crate::driver::plans::{Model, Search, Taken, look_again, take_step, vet_step};
use crate::driver::{Advice, Cause, LiveError, Session};
use crate::emulation::Emulation;
use crate::plan::{Plan, Step};
pub use mending::save_healed;
pub use preview::preview;
pub use report::{Entry, Report, Status};

/// How a plan is run.
pub struct Terms<'m> {
    /// The ids of the steps that may change something.
    pub confirmed: Vec<String>,
    /// How long a step waits for its control, text or check, unless it says so itself.
    pub patience: Duration,
    /// It picks a step's control where the matcher cannot.
    pub model: Option<&'m dyn Model>,
}

impl Terms<'_> {
    fn search(&self, step: &Step) -> Search<'_> {
        Search { limit: step.timeout.map_or(self.patience, Duration::from_secs_f64), model: self.model }
    }
}

/// Everything that would stop a plan and can be known before its first step.
pub async fn faults(plan: &Plan, session: &Session) -> Vec<String> {
    let (mut faults, rules, mut host) = (plan.faults(), session.browser().packs().current(), None);
    for step in &plan.steps {
        let url = step.destination().and_then(|url| url::Url::parse(url).ok());
        host = url.and_then(|url| url.host_str().map(str::to_owned)).or(host);
        let own = vet_step(session, step).await.err().map(|error| error.to_string());
        let of_check = step.check.as_ref().and_then(|text| check::compile(text, &rules, host.as_deref()).err());
        let both = own.into_iter().chain(of_check.map(|fault| format!("its check has a fault\n{fault}")));
        faults.extend(both.map(|fault| format!("step {:?}: {fault}", step.id)));
    }
    session.browser().gate().for_logs(faults)
}

/// Takes steps until one fails or lacks its confirmation. The report is kept current, so the run may be cancelled.
pub async fn run(plan: &Plan, terms: &Terms<'_>, session: &mut Session, report: &mut Report) {
    report.status = Status::Interrupted;
    let mut recorded = Emulation::default();
    for (index, (step, entry)) in plan.steps.iter().zip(&mut report.steps).enumerate() {
        if step.action.changes() && !terms.confirmed.contains(&step.id) {
            (entry.status, report.status) = (Status::NeedsConfirmation, Status::NeedsConfirmation);
            return;
        }
        entry.status = Status::Interrupted;
        let (start, mut taken) = (Instant::now(), Taken::default());
        let session = &mut *session.on_named(step.place());
        let mut outcome = emulate(session, step, index == 0, &mut recorded).await;
        // Were the step skipped, those after it would run under the wrong conditions.
        let is_optional = step.optional && outcome.is_ok();
        if outcome.is_ok() {
            outcome = take(session, step, plan.steps.get(index + 1), terms, (&mut taken, entry)).await;
        }
        entry.status = match outcome {
            Ok(()) => Status::Passed,
            Err(_) if is_optional => Status::Skipped,
            Err(_) => Status::Failed,
        };
        entry.error = outcome.err().map(|error| explain(&error));
        entry.note(session, taken, start);
        if entry.status == Status::Failed {
            report.status = Status::Failed;
            return;
        }
    }
    report.status = Status::Passed;
}

/// A step's action, then its check and its downloads.
async fn take(
    session: &mut Session,
    step: &Step,
    next: Option<&Step>,
    terms: &Terms<'_>,
    (taken, entry): (&mut Taken, &mut Entry),
) -> Result<(), LiveError> {
    let search = terms.search(step);
    let mut outcome = take_step(session, step, next, search, taken).await;
    if let (Ok(()), Some(expression)) = (&outcome, &step.check) {
        let held = check::await_holding(session, expression, search.limit).await;
        entry.check = held.as_ref().ok().copied();
        outcome = held.and_then(|held| if held { Ok(()) } else { Err(unmet(step, expression)) });
        look_again(session).await;
    }
    outcome.and(session.finish_downloads(&mut entry.downloads).await)
}

/// Changes what the recording changed at this step. At the start, flags go before the plan.
async fn emulate(
    session: &mut Session,
    step: &Step,
    is_first: bool,
    recorded: &mut Emulation,
) -> Result<(), LiveError> {
    let Some(next) = &step.emulation else { return Ok(()) };
    let (before, now) = (std::mem::replace(recorded, next.clone()), session.emulation());
    let wanted = if is_first { next.changed_as(&before, &now) } else { now.changed_as(&before, next) };
    session.emulate(wanted).await.map(drop)
}

fn unmet(step: &Step, expression: &str) -> LiveError {
    let lead = if step.action.changes() { "The action was taken, but its" } else { "The" };
    Cause::Absent.says(format!("{lead} check does not hold: {expression}")).into()
}

/// Nobody is there to take advice.
fn explain(error: &LiveError) -> String {
    [vec![error.in_brief()], error.parts(Advice::plain).1].concat().join("\n")
}
