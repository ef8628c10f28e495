//! Drags one control onto another, to a point in it, or beside its row.

use super::field::unless_gone;
use super::ready::{Device, Reach, check_point, ready, unless_interrupted};
use crate::action::Place;
use crate::browser::input::Grip;
use crate::browser::{Patience, element, loading};
use crate::driver::answer::{Advice, Cause, Label, Result};
use crate::driver::tab::{Tab, await_spot, locate};
use crate::driver::view::Goal;

/// Gives the label of the control that it was dropped on.
pub async fn drag(tab: &mut Tab, reach: Reach, onto: Goal, place: Option<Place>) -> Result<Label> {
    let label = await_spot(tab, onto).await?.1.labelled(onto);
    let wanted = match place {
        Some(Place::Before) => -1,
        Some(Place::After) => 1,
        _ => return carry(tab, reach, onto, place, true).await.map(|()| label),
    };
    // Lists differ in which side of a row takes a drop, so the order is read back, and the other way tried.
    let mut rows = rows_after(tab, reach.goal, onto).await?;
    for direct in [false, true] {
        if rows == Some(wanted) {
            return Ok(label);
        }
        carry(tab, reach, onto, place, direct).await?;
        let earlier = std::mem::replace(&mut rows, rows_after(tab, reach.goal, onto).await?);
        if rows.is_none() || rows == Some(wanted) {
            return Ok(label);
        } else if direct && rows == earlier {
            break;
        }
    }
    let rows = rows.unwrap_or_default();
    let what = format!(
        "It was dragged, but stands {} row(s) {} the target.",
        rows.abs(),
        if rows < 0 { "before" } else { "after" }
    );
    Err(Cause::NotTaken.says(what).advising(Advice::SeePageAsItIs).about(label.line).into())
}

async fn rows_after(tab: &mut Tab, dragged: Goal, onto: Goal) -> Result<Option<i64>> {
    let read = async {
        let (dragged, onto) = (locate(tab, dragged).await?.1.handle, locate(tab, onto).await?.1.handle);
        Ok(element(&tab.page, dragged).await?.rows_after(&element(&tab.page, onto).await?).await?)
    };
    unless_gone(read.await).map(Option::flatten)
}

async fn carry(tab: &mut Tab, reach: Reach, onto: Goal, place: Option<Place>, direct: bool) -> Result<()> {
    let (page, (view, spot)) = (tab.page.clone(), await_spot(tab, onto).await?);
    let target = element(&page, view.surface(&spot)).await?;
    if let Some(Place::At(point)) = place {
        check_point(point, target.size().await?, Some(&spot))?;
    }
    let hidden = || {
        Cause::Hidden.says("Nothing was dropped: the target is out of sight. Open what holds it.").about(&spot.label)
    };
    // If both can be in sight at once, nothing scrolls in the middle of the drag.
    if target.drop_point(&target, None, false, true).await?.is_err() {
        target.drop_point(&target, None, true, true).await?.map_err(|_| hidden())?;
    }
    let start = ready(tab, &page, reach, Device::Mouse).await?;
    // Rows make way during a drag, so the place is taken from where they stood before it.
    let end = target.drop_point(&start.surface, place, false, direct).await?.ok();
    let watch = loading::watch(&page, Some(&start.element)).await?;
    tab.touch(reach.goal);
    let mut was_found = true;
    let carried = async {
        let mut grip = Grip::take(&page, start.aim).await?;
        grip.lift(end).await?;
        let revealed =
            if end.is_some() { end } else { target.drop_point(&start.surface, place, true, direct).await?.ok() };
        let Some(end) = revealed else {
            was_found = false;
            return Ok(());
        };
        grip.move_to(end).await?;
        grip.linger().await?;
        grip.release().await
    };
    unless_interrupted(carried.await)?;
    watch.settle(Patience::Expectant).await?;
    if was_found { Ok(()) } else { Err(hidden().into()) }
}
