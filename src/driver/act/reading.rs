//! Reads the whole text of a field, an editor or a terminal.

use super::field::{Field, Kind};
use super::ready::{Device, READY_LIMIT, Reach, ready};
use super::typing::is_masked;
use crate::action::Point;
use crate::browser::input::Grip;
use crate::browser::{Entry, element};
use crate::driver::answer::{Cause, Result};
use crate::driver::tab::{Tab, await_spot};
use crate::driver::view::Goal;
use crate::page::MASK;

pub async fn whole_text(tab: &mut Tab, goal: Goal) -> Result<String> {
    let (page, (view, spot)) = (tab.page.clone(), await_spot(tab, goal).await?);
    if is_masked(&view, &spot) {
        return Ok(MASK.into());
    }
    let element = element(&page, spot.handle).await?;
    let entry = element.entry().await?;
    if entry == Entry::None && spot.role != "textbox" {
        return Err(Cause::Unfit
            .says("That control is no field. Read the page, or a `selector`.")
            .about(spot.label)
            .into());
    }
    let field = Field::of(&page, goal, element, entry, (view, spot));
    let shown = field.held(tab).await?.unwrap_or_default().text;
    let text = match field.kind {
        Kind::Terminal if shown.is_empty() => painted_screen(tab, &field).await?,
        Kind::Drawn | Kind::Plain(Entry::Rich) if field.element.focus().await? => field.copied().await?,
        _ => None,
    };
    // Rich text is copied with empty lines that it does not show.
    let is_all_shown =
        |text: &String| field.kind != Kind::Drawn && text.split_whitespace().eq(shown.split_whitespace());
    let text = text.filter(|text| !is_all_shown(text)).unwrap_or(shown);
    // That is how editable content keeps a space from collapsing.
    let text = if field.kind == Kind::Plain(Entry::Rich) { text.replace('\u{a0}', " ") } else { text };
    Ok(tab.conceal(&text))
}

/// A terminal on a canvas gives its text only for copying, and Control+A is its program's.
async fn painted_screen(tab: &mut Tab, field: &Field<'_>) -> Result<Option<String>> {
    let corner = Point { x: 1.0, y: 1.0 };
    let start = ready(tab, field.page, Reach::of(field.goal, READY_LIMIT), Device::MouseAt(corner)).await?;
    let size = start.surface.size().await?;
    let mut grip = Grip::take(field.page, start.aim).await?;
    grip.move_by(Point { x: size.x - 3.0, y: size.y - 3.0 }).await?;
    grip.release().await?;
    Ok(field.element.selected_text().await?.map(|text| text.trim_end().to_owned()))
}
