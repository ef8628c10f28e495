//! Presses keys and types text, secrets included.

use url::Url;

use super::mouse::click;
use super::ready::{Device, Reach, Ready, ready, unless_interrupted};
use crate::browser::{self, Chord, Element, Entry, Page, Patience, element, input, loading};
use crate::driver::answer::{Advice, Cause, LiveError, Refusal, Result};
use crate::driver::privacy::Secrets;
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, Spot};

/// Keys that send or leave a field. Others could copy a secret, or cut it into pieces that are not recognised.
const HARMLESS_KEYS: [&str; 5] = ["enter", "tab", "shift+tab", "escape", "esc"];

pub fn chord(written: &str) -> Result<Chord> {
    written.parse::<Chord>().map_err(LiveError::invalid)
}

/// Whether a key puts a character in a field.
pub fn writes(key: &str) -> bool {
    key.rsplit('+').next().is_none_or(|name| name.trim().chars().count() <= 1)
}

pub async fn press(tab: &mut Tab, reach: Reach, key: &str) -> Result<()> {
    let (page, chord) = (tab.page.clone(), chord(key)?);
    check_key(tab, key).await?;
    // Escape is how one gets rid of a cover, so it needs no clear view.
    if key.to_ascii_lowercase().starts_with("esc") {
        return press_anywhere(tab, key).await;
    }
    let Ready { element, spot, .. } = ready(tab, &page, reach, Device::Keyboard).await?;
    if !element.focus().await? {
        return Err(unfocused(&spot).into());
    }
    let watch = loading::watch(&page, Some(&element)).await?;
    tab.touch(reach.goal);
    unless_interrupted(input::press(&page, chord).await)?;
    Ok(watch.settle(Patience::Expectant).await?)
}

/// Presses a key on whatever has the focus.
pub async fn press_anywhere(tab: &mut Tab, key: &str) -> Result<()> {
    check_key(tab, key).await?;
    let (chord, watch) = (chord(key)?, loading::watch(&tab.page, None).await?);
    unless_interrupted(input::press(&tab.page, chord).await)?;
    Ok(watch.settle(Patience::Expectant).await?)
}

async fn check_key(tab: &mut Tab, key: &str) -> Result<()> {
    if tab.browser.options().secrets.names().is_empty() || HARMLESS_KEYS.contains(&key.to_ascii_lowercase().as_str()) {
        return Ok(());
    }
    tab.look().await?;
    if tab.privacy.holds_secret() {
        let what = "No key was sent: while the page holds a secret, only Enter, Tab and Escape are. Use type or click.";
        return Err(Cause::Secret.says(what).into());
    }
    Ok(())
}

pub async fn type_into(tab: &mut Tab, reach: Reach, text: &str) -> Result<()> {
    let page = tab.page.clone();
    let (Ready { element, spot, view, .. }, entry) = focus_field(tab, &page, reach).await?;
    let watch = loading::watch(&page, Some(&element)).await?;
    tab.touch(reach.goal);
    tab.privacy.note_typing(&view.snapshot, spot.node, text);
    if Secrets::are_named_in(text) {
        type_secret(tab, &element, &spot, text).await?;
    } else if entry == Entry::Picker {
        if !element.assign(text.trim()).await? {
            let what = "The field does not take that value. Give a date or time as ISO 8601 (2031-03-09, 14:30), \
                a colour as #rrggbb, a slider a number in its range.";
            return Err(Cause::Unfit.says(what).about(spot.label).into());
        }
    } else {
        let text = if entry == Entry::Line {
            text.trim_end_matches(['\r', '\n']).replace(['\r', '\n'], " ")
        } else {
            text.replace("\r\n", "\n")
        };
        unless_interrupted(replace_text(&page, &element, &text).await)?;
    }
    Ok(watch.settle(Patience::Brief).await?)
}

async fn focus_field<'p>(tab: &mut Tab, page: &'p Page, reach: Reach) -> Result<(Ready<'p>, Entry)> {
    let mut was_clicked = false;
    loop {
        let ready = ready(tab, page, reach, Device::Keyboard).await?;
        let (focused, entry) = (ready.element.focus().await?, ready.element.entry().await?);
        let refusal = match entry {
            Entry::Line | Entry::Lines | Entry::Picker if focused => return Ok((ready, entry)),
            Entry::None => {
                untyped(Cause::Unfit, "this control takes no text. Use select, click or press_key.", &ready.spot)
            }
            // Some fields unlock, or take the focus, only when clicked.
            _ if !was_clicked => {
                click(tab, reach).await?;
                was_clicked = true;
                continue;
            }
            Entry::ReadOnly => {
                untyped(Cause::Disabled, "the field is read-only.", &ready.spot).advising(Advice::SeePicker)
            }
            _ => unfocused(&ready.spot),
        };
        return Err(refusal.into());
    }
}

/// Types a text that names secrets, if the field's own document is on their hosts.
async fn type_secret(tab: &mut Tab, field: &Element<'_>, spot: &Spot, text: &str) -> Result<()> {
    let origin = Url::parse(&field.origin().await?).ok();
    let expanded = tab.browser.options().secrets.expand(text, origin.as_ref());
    let text = expanded.map_err(|why| untyped(Cause::Secret, &why, spot))?;
    tab.privacy.note_secret(spot.handle);
    if field.enter(&text).await? {
        Ok(())
    } else {
        Err(untyped(Cause::NoFocus, "the field does not keep the focus, or takes no text.", spot).into())
    }
}

async fn replace_text(page: &Page, field: &Element<'_>, text: &str) -> browser::Result<()> {
    if field.select_all().await? {
        input::erase(page).await?;
    }
    input::type_text(page, text).await
}

/// Takes the focus off a field, so that the page checks it as it would a person's.
pub async fn leave(tab: &mut Tab, goal: Goal) -> Result<()> {
    let (_, spot) = locate(tab, goal).await?;
    // These show suggestions only while they have the focus.
    if matches!(spot.role, "combobox" | "searchbox") {
        return Ok(());
    }
    let element = element(&tab.page, spot.handle).await?;
    let watch = loading::watch(&tab.page, Some(&element)).await?;
    unless_interrupted(element.blur().await)?;
    Ok(watch.settle(Patience::Brief).await?)
}

fn untyped(cause: Cause, why: &str, spot: &Spot) -> Refusal {
    cause.says(format!("Nothing was typed: {why}")).about(&spot.label)
}

fn unfocused(spot: &Spot) -> Refusal {
    let what = "No key was sent: the control does not keep the focus. Click it, and see what opens.";
    Cause::NoFocus.says(what).about(&spot.label)
}
