//! Tells whether a page that was not done when it was last waited for is done now, and waits on if asked to.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::settle::arrive;
use super::work::{LOADING_LIMIT, REQUEST_LIMIT};
use crate::browser::Result;
use crate::browser::capture::{Stamp, stamp};
use crate::browser::page::{OpenRequest, Page, Unfinished};

const POLL: Duration = Duration::from_millis(50);

/// A page is at rest once it has done nothing for this long.
const QUIET: Duration = Duration::from_millis(400);

/// A page that changes without growing is waited for this long at most: tickers never stop.
const MOTION_LIMIT: Duration = Duration::from_secs(2);

/// What shows that the page of a stamp is still loading.
pub fn unfinished(page: &Page, stamp: &Stamp) -> Option<Unfinished> {
    let pulses = || stamp.pulses().flatten();
    let earlier = page.state(|state| {
        state.unfinished.filter(|unfinished| match unfinished {
            Unfinished::Marks | Unfinished::Blank => true,
            Unfinished::Request(began) => {
                state.traffic.requests.values().any(|open| open.began == *began && open.status.is_none())
            }
        })
    });
    let now = match earlier {
        _ if pulses().take(1).any(|top| top.starting) => Some(Unfinished::Marks),
        Some(_) if pulses().any(|pulse| pulse.marks > 0) => Some(Unfinished::Marks),
        Some(_) if pulses().take(1).any(|top| top.blank) => Some(Unfinished::Blank),
        Some(Unfinished::Request(_)) => earlier,
        _ => None,
    };
    page.shared.state.send_modify(|state| state.unfinished = now);
    now
}

/// Returns when the page shows no sign of work and has stopped growing, however long that takes.
pub async fn await_rest(page: &Page) -> Result<()> {
    let start = Instant::now();
    let (mut worked, mut moved, mut last, mut largest) = (start, start, None::<Stamp>, None);
    loop {
        arrive(page).await;
        let stamp = match stamp(page).await {
            Err(error) if error.is_transient() => None,
            stamp => Some(stamp?),
        };
        let now = Instant::now();
        let size = match &stamp {
            Some(_) => page.run::<usize>(&page.top_document().await?, "textLength", &[]).await.ok(),
            None => None,
        };
        let has_grown = largest.is_some() && size > largest;
        if has_grown || stamp.as_ref().is_none_or(|stamp| is_working(page, stamp, now - start)) {
            (worked, moved) = (now, now);
        } else if last.as_ref().zip(stamp.as_ref()).is_none_or(|(last, stamp)| !last.has_nodes_of(stamp)) {
            moved = now;
        }
        if now - moved >= QUIET || now - worked >= MOTION_LIMIT {
            return Ok(());
        }
        (last, largest) = (stamp, largest.max(size));
        sleep(POLL).await;
    }
}

fn is_working(page: &Page, stamp: &Stamp, waited: Duration) -> bool {
    // A page that polls always has a fresh request, so new ones count only at first.
    let is_recent = |open: &OpenRequest| waited < REQUEST_LIMIT && open.began.elapsed() < REQUEST_LIMIT;
    let is_awaited = |open: &OpenRequest| is_recent(open) || open.is_undecided_write();
    let mut pulses = stamp.pulses().flatten();
    unfinished(page, stamp).is_some()
        || page.state(|state| state.is_overdue || state.traffic.requests.values().any(is_awaited))
        || pulses.any(|pulse| pulse.marks > 0 || !pulse.loaded && waited < LOADING_LIMIT)
}
