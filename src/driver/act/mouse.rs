//! Clicks, hovers, drags and scrolls.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::ready::{Device, RETRIES, Reach, Ready, ready, restless, unless_interrupted};
use crate::action::Distance;
use crate::browser::{self, Patience, element, input, loading};
use crate::driver::answer::{Cause, Done, Label, Result};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, View};

/// A click that the page dodged is tried again for this long at most.
const RETRY_LIMIT: Duration = Duration::from_secs(15);

pub async fn click(tab: &mut Tab, reach: Reach) -> Result<()> {
    let (page, start) = (tab.page.clone(), Instant::now());
    for _ in (0..=RETRIES).take_while(|_| start.elapsed() < RETRY_LIMIT) {
        let Ready { element, aim, .. } = ready(tab, &page, reach, Device::Mouse).await?;
        let sent = async {
            Ok::<_, browser::Error>((loading::watch(&page, Some(&element)).await?, element.click(aim).await?))
        };
        match sent.await {
            Ok((watch, true)) => {
                tab.touch(reach.goal);
                return Ok(watch.settle(Patience::Expectant).await?);
            }
            // `click` fails like this only before it sends anything.
            Err(error) if !error.is_transient() => return Err(error.into()),
            Ok((_, false)) | Err(_) => {}
        }
    }
    Err(restless().into())
}

pub async fn hover(tab: &mut Tab, reach: Reach) -> Result<()> {
    let page = tab.page.clone();
    let watch = loading::watch(&page, None).await?;
    ready(tab, &page, reach, Device::Mouse).await?;
    Ok(watch.settle(Patience::Expectant).await?)
}

/// Gives the label of the control that it was dropped on.
pub async fn drag(tab: &mut Tab, reach: Reach, onto: Goal) -> Result<Label> {
    let page = tab.page.clone();
    // Reaching one control may scroll the other away, so the second is checked where it then lies.
    let end = ready(tab, &page, Reach { goal: onto, ..reach }, Device::Mouse).await?;
    let start = ready(tab, &page, reach, Device::Mouse).await?;
    let Ok(aim) = end.element.aim_in_place(&end.view.nested(end.spot.node)).await? else {
        let refusal =
            Cause::Hidden.says("Nothing was done: the two controls are not in sight together. Drag in stages.");
        return Err(refusal.about(start.spot.label).about(end.spot.label).into());
    };
    let watch = loading::watch(&page, Some(&start.element)).await?;
    tab.touch(reach.goal);
    unless_interrupted(input::drag(&page, start.aim, aim).await)?;
    watch.settle(Patience::Expectant).await?;
    Ok(end.spot.labelled(onto))
}

/// Gives the view in which the control was found, if one was named.
pub async fn scroll(tab: &mut Tab, distance: Distance, around: Option<Goal>) -> Result<(Done, Option<Arc<View>>)> {
    let page = tab.page.clone();
    let (view, element) = match around {
        Some(goal) => {
            let (view, spot) = locate(tab, goal).await?;
            (Some(view), Some(element(&page, spot.handle).await?))
        }
        None => (None, None),
    };
    let watch = loading::watch(&page, element.as_ref()).await?;
    let at = input::scroll(&page, element.as_ref(), distance).await?;
    watch.settle(Patience::Brief).await?;
    Ok((Done::Scrolled { top: at.top, range: at.range }, view))
}
