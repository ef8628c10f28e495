//! Empties a field, and makes sure that it stays empty.

use super::field::{Field, Kind, unless_gone};
use super::ready::{Reach, unless_interrupted};
use super::select::unselect;
use super::typing::{Old, type_into};
use crate::browser::{Element, Entry, Patience, element, input, loading};
use crate::driver::answer::{Advice, Cause, LiveError, Result, quote};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::Spot;

/// How often Backspace is pressed for what cannot be selected: the digits of a date's part, or a dropdown's chips.
const MAX_ERASURES: usize = 50;

pub async fn clear(tab: &mut Tab, reach: Reach) -> Result<()> {
    let (page, (view, spot)) = (tab.page.clone(), locate(tab, reach.goal).await?);
    let is_of_type = |kind| view.snapshot.attr(spot.node, "type").is_some_and(|own| own.eq_ignore_ascii_case(kind));
    if view.snapshot.tag(spot.node) == "select" {
        return unselect(tab, reach).await;
    } else if is_of_type("file") {
        let is_disabled = view.item(reach.goal).is_some_and(|item| item.state.disabled);
        return drop_files(tab, &element(&page, spot.handle).await?, is_disabled, &spot).await;
    } else if is_of_type("color") {
        return Err(unfit("always has a value. Use type", &spot));
    }
    let field = Field::focus(tab, &page, reach).await?;
    match field.kind {
        Kind::Terminal => Err(unfit("is a terminal, whose text is its program's. Send that a key", &spot)),
        Kind::Plain(Entry::Steps) => Err(unfit("always has a value. Use type", &spot)),
        Kind::Plain(Entry::Part) => erase_digits(tab, &field).await,
        _ => {
            type_into(tab, reach, "", Old::Replaced).await?;
            match field.kind {
                _ if spot.role == "combobox" => erase_choices(tab, &field).await,
                Kind::Plain(Entry::Rich) if !page.is_hurried() => erase_objects(tab, &field).await,
                _ => Ok(()),
            }
        }
    }
}

fn unfit(why: &str, spot: &Spot) -> LiveError {
    Cause::Unfit.says(format!("Nothing was cleared: this control {why}.")).about(&spot.label).into()
}

fn kept(what: &str, spot: &Spot) -> LiveError {
    Cause::NotTaken.says(what).advising(Advice::SeePageAsItIs).about(&spot.label).into()
}

async fn drop_files(tab: &Tab, field: &Element<'_>, is_disabled: bool, spot: &Spot) -> Result<()> {
    if is_disabled {
        return Err(Cause::Disabled.says("Nothing was cleared: the field is disabled.").about(&spot.label).into());
    }
    let watch = loading::watch(&tab.page, Some(field)).await?;
    unless_interrupted(field.assign("").await.map(drop))?;
    watch.settle(Patience::Brief).await?;
    match unless_gone(field.held().await.map_err(Into::into))?.flatten() {
        Some(held) if !held.text.is_empty() => Err(kept("The page put a file back.", spot)),
        _ => Ok(()),
    }
}

/// The next press goes by what this one leaves, so it is never hurried.
async fn erase(tab: &mut Tab, field: &Field<'_>) -> Result<()> {
    let _pace = tab.page.pace(false);
    let watch = loading::watch(field.page, Some(&field.element)).await?;
    unless_interrupted(input::erase(field.page).await)?;
    Ok(watch.settle(Patience::Brief).await?)
}

/// Only while it has a value and the focus: after that, Backspace would go on to the part before it.
async fn erase_digits(tab: &mut Tab, field: &Field<'_>) -> Result<()> {
    tab.touch(field.goal);
    let mut last = None;
    for _ in 0..MAX_ERASURES {
        let Some(now) = field.element.range().await?.now else { return Ok(()) };
        if last.replace(now) == Some(now) || !field.element.has_focus().await? {
            break;
        }
        erase(tab, field).await?;
    }
    Err(kept("Backspace was pressed, but the field still has a value.", &field.spot))
}

/// An editor that holds only a picture or a table has no text, and so looks empty to typing.
async fn erase_objects(tab: &mut Tab, field: &Field<'_>) -> Result<()> {
    for is_last in [false, true] {
        let Some((view, spot)) = unless_gone(locate(tab, field.goal).await)? else { return Ok(()) };
        let tree = &view.snapshot;
        let is_object = |node| tree.attr(node, "src").is_some() || matches!(tree.tag(node), "table" | "hr");
        if !tree.descendants(spot.node).any(is_object) {
            return Ok(());
        } else if !is_last && field.element.has_focus().await? {
            field.element.press_select_all().await?;
            erase(tab, field).await?;
        }
    }
    Err(kept("The editor has no text, but still holds a picture, a table or a rule.", &field.spot))
}

/// The search field of a dropdown may be empty while the box around it shows choices, or at last a placeholder.
async fn erase_choices(tab: &mut Tab, field: &Field<'_>) -> Result<()> {
    let mut last = None;
    for round in 0..MAX_ERASURES {
        let view = unless_gone(tab.look().await)?;
        let Some(shown) = view.and_then(|view| view.item(field.goal)?.state.value.clone()) else { return Ok(()) };
        if last.as_ref() == Some(&shown) && round > 1 {
            return Ok(());
        } else if last.replace(shown.clone()) == Some(shown) || !field.element.has_focus().await? {
            break;
        }
        erase(tab, field).await?;
    }
    let shown = quote(&last.unwrap_or_default(), 80);
    let what =
        "The dropdown's text is empty, but it still shows the words below. If that is a choice, use its own button.";
    Err(Cause::NotTaken.says(what).about(&field.spot.label).about(format!("It shows {shown:?}.")).into())
}
