//! Carries out one action on one control.

use std::sync::Arc;
use std::time::Duration;

use super::fit::check_fit;
use super::ready::Reach;
use super::{keyboard, mouse, select, upload};
use crate::action::Action;
use crate::driver::answer::{Done, LiveError, Result};
use crate::driver::tab::{Tab, await_spot};
use crate::driver::view::{Goal, View};

/// Waits up to `patience` for a control and acts on it. Gives what was done, and the view that it was found in.
pub async fn perform(
    tab: &mut Tab,
    goal: Goal,
    action: &Action<Goal>,
    patience: Duration,
) -> Result<(Done, Arc<View>)> {
    let (view, spot) = await_spot(tab, goal).await?;
    if let Action::Type(value) | Action::Select(value) = action {
        tab.browser.options().check_value(value)?;
    }
    check_fit(action, &view.snapshot, &spot)?;
    let (reach, control) = (Reach { goal, patience }, spot.labelled(goal));
    let done = match action {
        Action::Check(wanted) if spot.checked == Some(*wanted) => Ok(Done::AlreadySo { control }),
        Action::Check(wanted) => mouse::click(tab, reach).await.map(|()| Done::Checked { control, checked: *wanted }),
        Action::Click => mouse::click(tab, reach).await.map(|()| Done::Clicked { control }),
        Action::Hover => mouse::hover(tab, reach).await.map(|()| Done::Hovered { control }),
        Action::Drag(onto) => mouse::drag(tab, reach, *onto).await.map(|onto| Done::Dragged { control, onto }),
        Action::Type(text) => keyboard::type_into(tab, reach, text).await.map(|()| Done::Typed { control }),
        Action::Press(key) => {
            keyboard::press(tab, reach, key).await.map(|()| Done::Pressed { key: key.clone(), control: Some(control) })
        }
        Action::Select(option) => select::select(tab, reach, option).await.map(|()| Done::Selected { control }),
        Action::Upload(files) => {
            upload::upload(tab, reach, files).await.map(|()| Done::Uploaded { control, files: files.len() })
        }
        other => Err(LiveError::invalid(format!("`{}` is not done to a control.", other.verb()))),
    };
    Ok((done?, view))
}
