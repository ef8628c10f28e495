//! Sets a checkbox, a radio button, a switch or a disclosure, and makes sure that it stays so.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::field::unless_gone;
use super::keyboard::press;
use super::mouse::click;
use super::ready::Reach;
use crate::driver::answer::{Advice, Cause, Result};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Item, View};

/// A box may wait for its server, and a second press meanwhile would undo the first.
const ANSWER_LIMIT: Duration = Duration::from_millis(1200);
const POLL: Duration = Duration::from_millis(60);

/// Whether its only state is to be open or shut. A field's suggestions do not count.
pub fn is_disclosure(item: &Item) -> bool {
    let state = &item.state;
    state.expanded.is_some() && state.checked.is_none() && !state.mixed && !matches!(item.role, "textbox" | "searchbox")
}

/// Whether a control is on, or open. None if it is mixed, or has no such state.
pub fn position(item: &Item) -> Option<bool> {
    if is_disclosure(item) { item.state.expanded } else { item.state.checked }
}

/// False if nothing can be said of its state: the click took the box away, or is not waited for.
pub async fn tick(tab: &mut Tab, reach: Reach, wanted: bool) -> Result<bool> {
    let (before, spot) = locate(tab, reach.goal).await?;
    let state = |view: &View| view.item(reach.goal).map(|item| item.state.clone());
    click(tab, reach).await?;
    if tab.page.is_hurried() {
        return Ok(false);
    }
    for is_last in [false, true] {
        let start = Instant::now();
        let now = loop {
            let Some((now, _)) = unless_gone(locate(tab, reach.goal).await)? else { return Ok(false) };
            if now.item(reach.goal).and_then(position) == Some(wanted) {
                return Ok(true);
            } else if start.elapsed() > ANSWER_LIMIT {
                break now;
            }
            sleep(POLL).await;
        };
        // A page that has answered in some other way, as with a question, is not pressed again.
        let is_unmoved =
            now.controls().len() == before.controls().len() && now.study.lines.len() == before.study.lines.len();
        match is_last {
            // From a mixed state, the way may lead through the other one.
            false if state(&now) != state(&before) => click(tab, reach).await?,
            false if is_unmoved && press(tab, reach, "Space").await.is_ok() => {}
            _ => break,
        }
    }
    let words = match before.item(reach.goal).is_some_and(is_disclosure) {
        true => ["expanded", "collapsed"],
        false => ["checked", "unchecked"],
    };
    let what = format!("It was clicked, but is still {}.", words[usize::from(wanted)]);
    Err(Cause::NotTaken.says(what).advising(Advice::SeePageAsItIs).about(spot.label).into())
}
