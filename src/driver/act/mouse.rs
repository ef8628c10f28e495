//! Clicks, hovers and scrolls.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::ready::{Device, RETRIES, Reach, Ready, check_point, ready, restless, unless_interrupted};
use crate::action::{Distance, Point};
use crate::browser::input::Click;
use crate::browser::{self, Patience, element, input, loading};
use crate::driver::answer::{Done, Result};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, View};

/// A click that the page dodged is tried again for this long at most.
const RETRY_LIMIT: Duration = Duration::from_secs(15);

pub async fn click(tab: &mut Tab, reach: Reach) -> Result<()> {
    click_as(tab, reach, Click::Single, None).await
}

pub async fn click_as(tab: &mut Tab, reach: Reach, click: Click, point: Option<Point>) -> Result<()> {
    let (page, start) = (tab.page.clone(), Instant::now());
    for _ in (0..=RETRIES).take_while(|_| start.elapsed() < RETRY_LIMIT) {
        let Ready { surface: element, aim, .. } =
            ready(tab, &page, reach, point.map_or(Device::Mouse, Device::MouseAt)).await?;
        let sent = async {
            Ok::<_, browser::Error>((loading::watch(&page, Some(&element)).await?, element.click(aim, click).await?))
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

/// Clicks whatever lies at a point of the window.
pub async fn click_window(tab: &mut Tab, click: Click, point: Point) -> Result<()> {
    check_point(point, input::window_size(&tab.page).await?, None)?;
    let watch = loading::watch(&tab.page, None).await?;
    unless_interrupted(input::click_window(&tab.page, point, click).await)?;
    Ok(watch.settle(Patience::Expectant).await?)
}

pub async fn hover(tab: &mut Tab, reach: Reach) -> Result<()> {
    let page = tab.page.clone();
    let watch = loading::watch(&page, None).await?;
    ready(tab, &page, reach, Device::Mouse).await?;
    Ok(watch.settle(Patience::Expectant).await?)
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
