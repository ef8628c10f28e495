//! Carries out one piece of input: on a control, at the focus, or at a point of the window.

use std::sync::Arc;
use std::time::Duration;

use super::fit::check_fit;
use super::ready::{READY_LIMIT, Reach};
use super::typing::Old;
use super::{clear, drag, keyboard, mouse, select, tick, typing, upload};
use crate::action::{Action, Point};
use crate::browser::input::{Click, Clipboard};
use crate::driver::answer::{Done, Label, LiveError, Result};
use crate::driver::tab::{Tab, await_spot};
use crate::driver::view::{Goal, View};

/// Input that was sent.
pub struct Performed {
    pub done: Done,
    /// The page just before, if the input named a control or may have written into one.
    pub view: Option<Arc<View>>,
    /// What had the focus, if text went there.
    pub focus: Option<Goal>,
}

/// Waits up to `patience` for a control and acts on it. Gives what was done, and the view that it was found in.
pub async fn perform(
    tab: &mut Tab,
    goal: Goal,
    action: &Action<Goal>,
    patience: Duration,
) -> Result<(Done, Arc<View>)> {
    perform_at(tab, Reach::of(goal, patience), action).await
}

/// Sends a caller's input, which need name no control, and which copies to and pastes from `clipboard`.
pub async fn perform_anywhere(
    tab: &mut Tab,
    control: Option<Goal>,
    action: &Action<Goal>,
    clipboard: &Clipboard,
) -> Result<Performed> {
    let (reach, mut view, mut focus) = (control.map(|goal| Reach::of(goal, READY_LIMIT)), None, None);
    let done = match (action, reach, clicking(action)) {
        (Action::Press(key), _, _) if keyboard::chord(key)?.transfer().is_some() => {
            let mut control = None;
            if let Some(Reach { goal, .. }) = reach {
                let (found, spot) = await_spot(tab, goal).await?;
                (view, control) = (Some(found), Some(spot.labelled(goal)));
            }
            keyboard::transfer(tab, reach, key, clipboard).await?;
            Done::Pressed { key: key.clone(), control }
        }
        (_, Some(reach), _) => {
            let (done, found) = perform_at(tab, reach, action).await?;
            view = Some(found);
            done
        }
        (Action::Press(key), None, _) => {
            view = if keyboard::writes(key) { Some(tab.look().await?) } else { None };
            keyboard::press_anywhere(tab, key).await?;
            Done::Pressed { key: key.clone(), control: None }
        }
        (Action::Type(text) | Action::Append(text), None, _) => {
            let (goal, is_field) = typing::focus(tab).await?;
            let (found, spot) = await_spot(tab, goal).await?;
            (view, focus) = (Some(found), Some(goal));
            if is_field {
                perform_at(tab, Reach { at_focus: true, ..Reach::of(goal, READY_LIMIT) }, action).await?.0
            } else {
                tab.browser.options().check_value(text)?;
                typing::strike(tab, text).await?;
                Done::SentKeys { control: spot.labelled(goal) }
            }
        }
        (_, None, Some((click, Some(point)))) => {
            mouse::click_window(tab, click, point).await?;
            clicked(click, None, Some(point))
        }
        (other, None, _) => return Err(LiveError::invalid(format!("`{}` needs a control.", other.verb()))),
    };
    if matches!(action, Action::Press(_)) || clicking(action).is_some() {
        // The page may be gone or blocked by now, and then it has copied nothing that we could get.
        let _ = clipboard.collect(&tab.page).await;
    }
    Ok(Performed { done, view, focus })
}

fn clicking(action: &Action<Goal>) -> Option<(Click, Option<Point>)> {
    match *action {
        Action::Click => Some((Click::Single, None)),
        Action::ClickAt(point) => Some((Click::Single, Some(point))),
        Action::DoubleClick(point) => Some((Click::Double, point)),
        Action::RightClick(point) => Some((Click::Right, point)),
        _ => None,
    }
}

fn clicked(click: Click, control: Option<Label>, at: Option<Point>) -> Done {
    match click {
        Click::Single => Done::Clicked { control, at },
        Click::Double => Done::DoubleClicked { control, at },
        Click::Right => Done::RightClicked { control, at },
    }
}

async fn perform_at(tab: &mut Tab, reach: Reach, action: &Action<Goal>) -> Result<(Done, Arc<View>)> {
    let (view, spot) = await_spot(tab, reach.goal).await?;
    if let Action::Type(value) | Action::Append(value) | Action::Select(value) = action {
        tab.browser.options().check_value(value)?;
    }
    if !reach.at_focus {
        check_fit(action, &view, &spot)?;
    }
    let control = spot.labelled(reach.goal);
    if let Some((click, point)) = clicking(action) {
        mouse::click_as(tab, reach, click, point).await?;
        return Ok((clicked(click, Some(control), point), view));
    }
    let done = match action {
        Action::Check(_) | Action::Toggle => {
            let item = view.item(reach.goal);
            let was = item.and_then(tick::position);
            let wanted = if let Action::Check(wanted) = action { *wanted } else { was != Some(true) };
            if was == Some(wanted) {
                Done::AlreadySo { control }
            } else if !Box::pin(tick::tick(tab, reach, wanted)).await? {
                clicked(Click::Single, Some(control), None)
            } else if item.is_some_and(tick::is_disclosure) {
                Done::Expanded { control, expanded: wanted }
            } else {
                Done::Checked { control, checked: wanted }
            }
        }
        Action::Clear => Box::pin(clear::clear(tab, reach)).await.map(|()| Done::Cleared { control })?,
        Action::Hover => mouse::hover(tab, reach).await.map(|()| Done::Hovered { control })?,
        Action::Drag(onto) | Action::DragTo(onto, _) => {
            // A drag goes by how the page answers each move.
            let _pace = tab.page.pace(false);
            let place = if let Action::DragTo(_, place) = action { Some(*place) } else { None };
            Done::Dragged { control, onto: Box::pin(drag::drag(tab, reach, *onto, place)).await?, place }
        }
        Action::Type(text) => {
            Box::pin(typing::type_into(tab, reach, text, Old::Replaced)).await.map(|()| Done::Typed { control })?
        }
        Action::Append(text) => {
            Box::pin(typing::type_into(tab, reach, text, Old::Kept)).await.map(|()| Done::Appended { control })?
        }
        Action::Press(key) => {
            keyboard::press(tab, reach, key).await?;
            Done::Pressed { key: key.clone(), control: Some(control) }
        }
        Action::Select(wanted) => {
            Done::Selected { control, option: Box::pin(select::select(tab, reach, wanted)).await? }
        }
        Action::Upload(files) => {
            upload::upload(tab, reach, files).await.map(|()| Done::Uploaded { control, files: files.len() })?
        }
        other => return Err(LiveError::invalid(format!("`{}` is not done to a control.", other.verb()))),
    };
    Ok((done, view))
}
