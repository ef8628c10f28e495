//! Waits until a tab's page has come to rest, by the browser's signs and by those that the packs know.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::state::Tab;
use crate::browser::Unfinished;
use crate::browser::loading::{self, LOADING_LIMIT, STARTING_LIMIT};
use crate::driver::answer::{Result, Sign};
use crate::driver::view::View;

const POLL: Duration = Duration::from_millis(80);
/// It takes this long to see that a page does nothing.
const SHORTEST_LIMIT: Duration = Duration::from_secs(1);
/// A page with fewer lines of text shows little but that it is starting.
const FEW_LINES: usize = 12;

/// Whether the page settled in time.
pub async fn come_to_rest(tab: &mut Tab, limit: Duration) -> Result<bool> {
    let rest = async {
        loop {
            loading::await_rest(&tab.page).await?;
            if tab.look().await?.study.loading_marks == 0 {
                return Result::Ok(());
            }
        }
    };
    Ok(timeout(limit.max(SHORTEST_LIMIT), rest).await.ok().transpose()?.is_some())
}

/// The page once the marks of loading are gone that the last input or navigation brought, or the wait for that is over.
pub async fn look_at_rest(tab: &mut Tab) -> Result<Arc<View>> {
    let mut view = tab.look().await?;
    let Some(began) = tab.page.reaction().began.take() else { return Ok(view) };
    let earlier = tab.told.as_ref().filter(|told| told.document == view.document);
    let usual = earlier.map_or(0, |told| told.study.loading_marks);
    let limit = |view: &View| if view.study.lines.len() < FEW_LINES { STARTING_LIMIT } else { LOADING_LIMIT };
    let is_marked = |view: &View| view.study.loading_marks > usual;
    let is_new_page = tab.told.as_ref().is_none_or(|told| told.url() != view.url() || told.document != view.document);
    let is_due = |view: &View| began.elapsed() < if is_new_page { limit(view) } else { LOADING_LIMIT };
    while is_marked(&view) && is_due(&view) && !loading::time_left().is_zero() {
        sleep(POLL).await;
        view = tab.look().await?;
        if !is_marked(&view) {
            // What takes the place of the marks may bring more.
            loading::follow_up(&tab.page).await?;
            view = tab.look().await?;
        }
    }
    tab.has_marks_left = is_marked(&view);
    Ok(view)
}

/// What shows that the page of the latest view is still loading.
pub fn loading_sign(tab: &mut Tab, view: &View) -> Option<Sign> {
    tab.has_marks_left &= view.study.loading_marks > 0;
    match tab.stamp().and_then(|stamp| loading::unfinished(&tab.page, stamp)) {
        _ if tab.has_marks_left => Some(Sign::Marks),
        Some(Unfinished::Marks) => Some(Sign::Marks),
        Some(Unfinished::Blank) => Some(Sign::Blank),
        Some(Unfinished::Request(_)) => Some(Sign::Request),
        None => None,
    }
}
