//! Waits until a control shows, holds still, is enabled and lies on top.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::action::Point;
use crate::browser::{self, Aim, Element, Obstacle, Page, element, input};
use crate::driver::answer::{Cause, LiveError, Refusal, Result};
use crate::driver::tab::{Tab, await_spot, locate};
use crate::driver::view::{Goal, Spot, View};

/// How long a caller's action waits for its control.
pub const READY_LIMIT: Duration = Duration::from_secs(5);
/// A cover with controls of its own waits for an answer, so the wait for it to go is short.
const HOPELESS_LIMIT: Duration = Duration::from_millis(600);
const POLL: Duration = Duration::from_millis(40);
/// However little patience there is, a control is tried this many times more.
pub const RETRIES: usize = 2;

/// A control, and how long to wait for it.
#[derive(Clone, Copy)]
pub struct Reach {
    pub goal: Goal,
    pub patience: Duration,
    /// The caller named no control, and this one has the focus. Keys reach it wherever it lies.
    pub at_focus: bool,
}

impl Reach {
    pub fn of(goal: Goal, patience: Duration) -> Self {
        Self { goal, patience, at_focus: false }
    }
}

/// A control that can take input now.
pub struct Ready<'p> {
    pub element: Element<'p>,
    /// What the mouse is aimed at: the element, or the editor that it takes the keys for.
    pub surface: Element<'p>,
    pub aim: Aim,
    pub spot: Spot,
    pub view: Arc<View>,
}

/// How the input will arrive.
#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    Mouse,
    /// At a point of the control.
    MouseAt(Point),
    Keyboard,
}

/// Why a control is not ready, and for how long that is worth waiting out.
struct Unready(Refusal, Duration);

/// Waits until a control passes every check. `page` is the tab's own.
pub async fn ready<'p>(tab: &mut Tab, page: &'p Page, reach: Reach, device: Device) -> Result<Ready<'p>> {
    let start = Instant::now();
    for round in 0.. {
        let Unready(refusal, limit) = match try_ready(tab, page, reach, device).await {
            Ok(Ok(ready)) => return Ok(ready),
            Ok(Err(unready)) => unready,
            Err(error) if error.is_transient() => Unready(restless(), READY_LIMIT),
            Err(error) => return Err(error),
        };
        if round >= RETRIES && start.elapsed() > limit.min(reach.patience) {
            return Err(refusal.into());
        }
        sleep(POLL).await;
    }
    Err(restless().into())
}

async fn try_ready<'p>(
    tab: &mut Tab,
    page: &'p Page,
    Reach { goal, at_focus, .. }: Reach,
    device: Device,
) -> Result<std::result::Result<Ready<'p>, Unready>> {
    let (view, spot) = await_spot(tab, goal).await?;
    let own = element(page, spot.handle).await?;
    let element = match view.surface(&spot) {
        surface if surface == spot.handle => own.clone(),
        surface => element(page, surface).await?,
    };
    let (nested, for_keyboard) = (view.nested(spot.node), device == Device::Keyboard);
    let aimed = match device {
        Device::Keyboard if at_focus => Ok(Aim::default()),
        Device::MouseAt(point) => {
            check_point(point, element.size().await?, Some(&spot))?;
            element.aim_at(point).await?
        }
        _ => element.aim(&nested, for_keyboard).await?,
    };
    let aim = match aimed {
        Ok(aim) => aim,
        Err(obstacle) => return hindered(tab, &spot, obstacle).await.map(Err),
    };
    // Moving the mouse takes a frame, so a control that is in motion shows it by the second aim.
    let holds_still = match device {
        Device::Keyboard => true,
        Device::Mouse => element.hover(aim).await? && element.is_still_at(aim, &nested).await?,
        Device::MouseAt(point) => element.hover(aim).await? && element.aim_at(point).await? == Ok(aim),
    };
    if !holds_still {
        return hindered(tab, &spot, Obstacle::Moving).await.map(Err);
    }
    // Scrolling or hovering may have made a list hand this node to another row.
    let (view, now) = locate(tab, goal).await?;
    if now.handle != spot.handle {
        return Ok(Err(Unready(restless(), READY_LIMIT)));
    }
    Ok(Ok(Ready { element: own, surface: element, aim, spot: now, view }))
}

async fn hindered(tab: &mut Tab, spot: &Spot, obstacle: Obstacle) -> Result<Unready> {
    let refuse =
        |cause: Cause, why: &str| cause.says(format!("Nothing was done: the control {why}")).about(&spot.label);
    let refusal = match obstacle {
        Obstacle::Hidden => refuse(Cause::Hidden, "is out of sight. Open the menu or section that holds it."),
        Obstacle::Disabled => refuse(Cause::Disabled, "is disabled. Fill in or choose what it depends on."),
        Obstacle::Moving => refuse(Cause::Moving, "keeps moving. Try again later."),
        Obstacle::Covered(by) => {
            input::rest_mouse(&tab.page).await?;
            let (cover, has_controls) = tab.look().await?.describe_cover(by, spot.handle);
            let (why, limit) = match has_controls {
                true => ("is covered. Deal with what covers it first.", HOPELESS_LIMIT),
                false => ("is covered. Wait, or press Escape.", READY_LIMIT),
            };
            return Ok(Unready(refuse(Cause::Covered, why).about(format!("is covered by {cover}")), limit));
        }
    };
    Ok(Unready(refusal, READY_LIMIT))
}

/// Refuses a point that lies outside a control of this size, or else outside the window.
pub fn check_point(point: Point, size: Point, spot: Option<&Spot>) -> Result<()> {
    if (0.0..=size.x).contains(&point.x) && (0.0..=size.y).contains(&point.y) {
        return Ok(());
    }
    let place = if spot.is_some() { "control" } else { "window" };
    let what =
        format!("Nothing was done: {point} lies outside the {place}, which is {:.0} by {:.0} px.", size.x, size.y);
    Err(Cause::Unfit.says(what).listing(spot.map(|spot| spot.label.clone())).into())
}

pub fn restless() -> Refusal {
    Cause::Moving.says("Nothing was done: the page keeps replacing or moving the control. Try again later.")
}

/// Input that opens a dialog or closes its tab has arrived all the same.
pub fn unless_interrupted(sent: browser::Result<()>) -> Result<()> {
    sent.map_err(LiveError::from).or_else(|error| if error.is_interruption() { Ok(()) } else { Err(error) })
}
