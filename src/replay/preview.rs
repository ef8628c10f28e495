//! Checks a plan against the live page without acting: it opens the addresses, and only looks for the controls.

use std::time::Instant;

use super::{Report, Status, Terms, emulate, explain, take};
use crate::action::Verb;
use crate::driver::plans::{Taken, await_controls};
use crate::driver::{Cause, LiveError, Session};
use crate::emulation::Emulation;
use crate::plan::{Plan, Step};

/// How the page that is open stands to the one that a run would have by now.
#[derive(Clone, Copy, PartialEq)]
enum Page<'p> {
    Same,
    /// This step was left out, and might have added to the page.
    Lacking(&'p str),
    /// This step was left out or failed, and might have led to another page.
    Lost(&'p str),
}

/// The session must leave consent banners alone. The report is kept current, so the check may be cancelled.
pub async fn preview(plan: &Plan, terms: &Terms<'_>, session: &mut Session, report: &mut Report) {
    report.status = Status::Interrupted;
    let (mut page, mut recorded) = (Page::Same, Emulation::default());
    // The last step after which a run's tabs and history may differ from ours.
    let mut parting = None;
    for (index, (step, entry)) in plan.steps.iter().zip(&mut report.steps).enumerate() {
        let (start, mut taken, id) = (Instant::now(), Taken::default(), step.id.as_str());
        page = match (page, parting) {
            (_, Some(earlier)) if goes_by_history(step) => Page::Lost(earlier),
            (Page::Lost(earlier), _) if step.destination().is_some() => Page::Lacking(earlier),
            _ => page,
        };
        entry.status = Status::Interrupted;
        let emulated = emulate(session, step, index == 0, &mut recorded).await;
        let session = &mut *session.on_named(step.place());
        let is_input = step.action.changes() || matches!(step.action, Verb::Hover | Verb::DismissDialog);
        let outcome = match page {
            _ if emulated.is_err() => Some(emulated),
            Page::Lost(_) => None,
            _ if is_input && step.control.is_none() => None,
            _ if is_input => Some(await_controls(session, step, terms.search(step), &mut taken).await.map(drop)),
            _ => Some(take(session, step, None, terms, (&mut taken, entry)).await),
        };
        let cause = |error: &LiveError| error.refusal().map(|refusal| refusal.cause);
        entry.status = match &outcome {
            None => Status::Unknown,
            Some(Ok(())) if page != Page::Same && !is_input && judges_page(step) => Status::Unknown,
            Some(Ok(())) if taken.healer.is_some() => Status::Healed,
            Some(Ok(())) if taken.control.is_some() => Status::Found,
            Some(Ok(())) => Status::Passed,
            Some(Err(_)) if step.optional => Status::Skipped,
            Some(Err(error)) if cause(error) == Some(Cause::Ambiguous) => Status::Ambiguous,
            Some(Err(LiveError::Refused(_) | LiveError::Timeout(_))) if page != Page::Same => Status::Unknown,
            Some(Err(error)) if cause(error) == Some(Cause::Absent) && step.control.is_some() => Status::Missing,
            Some(Err(_)) => Status::Failed,
        };
        if let (Status::Unknown, Page::Lacking(earlier) | Page::Lost(earlier)) = (entry.status, page) {
            entry.depends_on = Some(earlier.into());
        }
        let is_done = matches!(outcome, Some(Ok(())));
        if let Some(outcome) = outcome {
            entry.error = outcome.err().map(|error| explain(&error));
            entry.note(session, taken, start);
        }

        page = match page {
            Page::Lost(_) => page,
            _ if entry.status == Status::Skipped => page,
            _ if is_input && !stays_on_page(step) || !is_done && !is_input && step.action != Verb::Wait => {
                parting = Some(id);
                Page::Lost(id)
            }
            _ if is_input => Page::Lacking(id),
            _ => page,
        };
    }
    report.status = match () {
        () if report.steps.iter().any(|entry| entry.status.is_fault()) => Status::Failed,
        () if report.steps.iter().any(|entry| entry.status == Status::Unknown) => Status::Unknown,
        () => Status::Found,
    };
}

/// What holds of a page that lacks an action says nothing of the page with it.
fn judges_page(step: &Step) -> bool {
    let awaited = [&step.text, &step.text_gone, &step.selector, &step.url];
    step.check.is_some() || step.action == Verb::Wait && awaited.iter().any(|key| key.is_some())
}

fn goes_by_history(step: &Step) -> bool {
    step.place().is_some() || matches!(step.action, Verb::Back | Verb::Forward | Verb::SwitchTab | Verb::CloseTab)
}

/// Filling in a form leaves its other controls where they are, as a rule. A line break may send it.
fn stays_on_page(step: &Step) -> bool {
    use Verb::*;
    match step.action {
        Type | Append => step.value.as_ref().is_none_or(|text| !text.contains(['\n', '\r'])),
        verb => matches!(verb, Select | Tick | Untick | Toggle | Clear | Upload | Hover),
    }
}
