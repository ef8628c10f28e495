//! Finds a control in a tab as it is now, or says what became of it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::state::Tab;
use crate::action::Target;
use crate::browser::lock;
use crate::driver::answer::{Advice, Cause, LiveError, Refusal, Result, quote};
use crate::driver::view::{Absent, Goal, Spot, View};

/// A vanished control seldom returns, so the wait for it is short.
const RETURN_LIMIT: Duration = Duration::from_millis(600);
const POLL: Duration = Duration::from_millis(40);

/// The ref that a target stands for.
pub async fn reference(tab: &mut Tab, target: &Target) -> Result<u32> {
    let id = match target {
        Target::Ref(reference) => return Ok(*reference),
        Target::Id(id) => id,
    };
    let view = tab.look().await?;
    let found = lock(&tab.memory).ids(&view).resolve(id, &view.listed());
    let refusal = match found[..] {
        [reference] => return Ok(reference),
        [] => Cause::UnknownControl.says(format!("No control has the id {id:?}.")).advising(Advice::UseRefOrSearch),
        _ => Cause::Ambiguous.says(format!("The id {id:?} is ambiguous. Use one of these refs.")),
    };
    Err(refusal.among(view.candidates(&found)).into())
}

pub async fn locate(tab: &mut Tab, goal: Goal) -> Result<(Arc<View>, Spot)> {
    let mut view = tab.glance().await?;
    if view.spot(goal).is_none() {
        view = tab.look().await?;
    }
    match view.spot(goal) {
        Some(spot) => Ok((view, spot)),
        None => Err(absence(tab, &view, goal).into()),
    }
}

/// Like [`locate`], but a control that is being drawn anew gets a moment to return.
pub async fn await_spot(tab: &mut Tab, goal: Goal) -> Result<(Arc<View>, Spot)> {
    let start = Instant::now();
    loop {
        match locate(tab, goal).await {
            Err(LiveError::Refused(_)) if start.elapsed() < RETURN_LIMIT && may_return(tab, goal) => sleep(POLL).await,
            found => return found,
        }
    }
}

/// Refuses a control that is neither in the view nor one of its document's.
pub fn check_may_return(tab: &Tab, view: &View, goal: Goal) -> Result<()> {
    if view.spot(goal).is_some() || may_return(tab, goal) { Ok(()) } else { Err(absence(tab, view, goal).into()) }
}

/// Whether a missing control is one of the current document's.
fn may_return(tab: &Tab, goal: Goal) -> bool {
    goal.reference()
        .is_some_and(|reference| lock(&tab.memory).refs().is_some_and(|refs| refs.absent(reference).is_some()))
}

fn absence(tab: &Tab, view: &View, goal: Goal) -> Refusal {
    let Goal::Ref(reference) = goal else { return Cause::Gone.says("Nothing was done: the element is gone.") };
    let refuse = |cause: Cause, why: &str| cause.says(format!("Nothing was done: ref {reference} {why}"));
    let mut memory = lock(&tab.memory);
    match memory.refs().and_then(|refs| refs.absent(reference)) {
        Some(Absent { was, is_hidden: true, .. }) => {
            let refusal = refuse(Cause::Gone, "is hidden. Open the tab, menu or section that holds it.");
            refusal.about(format!("It is {}: {}", was.role, quote(&was.name, 60)))
        }
        Some(Absent { was, alike, .. }) => {
            let refusal = match alike.len() {
                0 => refuse(Cause::Gone, "is gone.").advising(Advice::SeePageAsItIs),
                1 => refuse(
                    Cause::Gone,
                    "is gone. A control like it is there, but may mean something else; use its ref if it is the one.",
                ),
                _ => refuse(
                    Cause::Ambiguous,
                    "is gone or ambiguous. Several controls are like it; use the ref of the one you mean.",
                ),
            };
            refusal.about(format!("It was {}: {}", was.role, quote(&was.name, 60))).among(view.candidates(&alike))
        }
        None if tab.counter.has_given(reference) => {
            refuse(Cause::UnknownControl, "belongs to another page or tab.").advising(Advice::UseThisPagesRefs)
        }
        None => refuse(Cause::UnknownControl, "was never given out.").advising(Advice::TakeARef),
    }
}
