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
const STEP_ALLOWANCE: Duration = Duration::from_secs(1);

/// Refuses steps that make no sense as given. Otherwise says what they add to the call's deadline.
pub fn allowance(steps: &[(Target, Action)]) -> Result<Duration> {
    if !(1..=MAX_STEPS).contains(&steps.len()) {
        return Err(LiveError::invalid(format!("Give from 1 to {MAX_STEPS} fields.")));
    }
    steps.iter().map(|(target, action)| Ok(STEP_ALLOWANCE + doing::allowance(Some(target), action)?)).sum()
}

/// `done` is kept current, so that it tells how far a call got that ran out of time.
pub async fn take_steps(tabs: &mut Tabs, steps: &[(Target, Action)], done: &mut Vec<Done>) -> Result<()> {
    let mut document = None;
    for (index, (target, action)) in steps.iter().enumerate() {
        let changed =
            |how: &str| Err(Cause::PageChanged.says(format!("The page changed under the form: {how}.")).into());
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
        done.extend(doing::take(tabs, Some(target), action, Setting::default()).await?);
        let tab = tabs.active()?;
        if matches!(action, Action::Type(_) | Action::Append(_) | Action::Clear)
            && index + 1 == steps.len()
            && tab.page.dialog().is_none()
        {
            // The field may be gone by now, and then there is nothing to leave.
            if let Ok(reference) = reference(tab, target).await {
                let _ = leave(tab, Goal::Ref(reference)).await;
            }
        }
    }
    Ok(())
}
