//! Takes several steps on one page, in order.

use std::time::Duration;

use super::doing::{self, Setting};
use crate::action::{Action, Target};
use crate::driver::act::leave;
use crate::driver::answer::{Cause, Done, LiveError, Result};
use crate::driver::tab::reference;
use crate::driver::tabs::{Tabs, catch_up};
use crate::driver::view::Goal;

const MAX_STEPS: usize = 100;
/// What each step adds to the call's deadline.
pub const STEP_ALLOWANCE: Duration = Duration::from_secs(1);

/// Refuses steps that make no sense as given. Otherwise says what they add to the call's deadline.
pub fn allowance(steps: &[(Target, Action)]) -> Result<Duration> {
    check_count(steps.len())?;
    steps.iter().map(|(target, action)| Ok(STEP_ALLOWANCE + doing::allowance(Some(target), action)?)).sum()
}

pub fn check_count(fields: usize) -> Result<()> {
    match fields {
        1..=MAX_STEPS => Ok(()),
        _ => Err(LiveError::invalid(format!("Give from 1 to {MAX_STEPS} fields."))),
    }
}

/// `done` is kept current, so that it tells how far a call got that ran out of time.
pub async fn take_steps(tabs: &mut Tabs, steps: &[(Target, Action)], done: &mut Vec<Done>) -> Result<()> {
    let mut document = None;
    for (target, action) in steps {
        check_same_page(tabs, &mut document).await?;
        done.extend(doing::take(tabs, Some(target), action, Setting::default()).await?);
    }
    if let Some(last) = steps.last() { leave_field(tabs, last).await } else { Ok(()) }
}

/// `document` is the one that the first step was taken in.
pub async fn check_same_page(tabs: &mut Tabs, document: &mut Option<u32>) -> Result<()> {
    let changed = |how: &str| Err(Cause::PageChanged.says(format!("The page changed under the form: {how}.")).into());
    if catch_up(tabs).await? {
        return changed("another tab is current");
    }
    let tab = tabs.active()?;
    if tab.page.dialog().is_none() {
        let now = tab.glance().await?.document;
        if *document.get_or_insert(now) != now {
            return changed("it went to another page");
        }
    }
    Ok(())
}

/// Takes the focus off the field of the last step, if that wrote into one.
pub async fn leave_field(tabs: &mut Tabs, (target, action): &(Target, Action)) -> Result<()> {
    let tab = tabs.active()?;
    // The field may be gone by now, and then there is nothing to leave.
    if matches!(action, Action::Type(_) | Action::Append(_) | Action::Clear)
        && tab.page.dialog().is_none()
        && let Ok(reference) = reference(tab, target).await
    {
        let _ = leave(tab, Goal::Ref(reference)).await;
    }
    Ok(())
}
