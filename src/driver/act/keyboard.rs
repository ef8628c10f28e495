//! Presses keys.

use super::field::{unfocused, unless_gone};
use super::ready::{Device, Reach, Ready, ready, unless_interrupted};
use super::typing::is_masked;
use crate::browser::input::{self, Clipboard, Transfer};
use crate::browser::{Chord, Element, Page, Patience, element, focused, loading};
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::Goal;

/// Keys that send or leave a field. Others could copy a secret, or cut it into pieces that are not recognised.
const HARMLESS_KEYS: [&str; 5] = ["enter", "tab", "shift+tab", "escape", "esc"];

pub fn chord(written: &str) -> Result<Chord> {
    written.parse::<Chord>().map_err(LiveError::invalid)
}

/// Whether a key puts a character in a field.
pub fn writes(key: &str) -> bool {
    chord(key).map_or(true, |chord| chord.writes())
}

/// A key that may really be pressed. Those of the clipboard go through [`transfer`].
fn pressable(key: &str) -> Result<Chord> {
    Some(chord(key)?)
        .filter(|chord| chord.transfer().is_none())
        .ok_or_else(|| LiveError::invalid(format!("{key} needs a session's clipboard.")))
}

pub async fn press(tab: &mut Tab, reach: Reach, key: &str) -> Result<()> {
    let (page, chord) = (tab.page.clone(), pressable(key)?);
    check_key(tab, key).await?;
    // Escape is how one gets rid of a cover, so it needs no clear view.
    if key.to_ascii_lowercase().starts_with("esc") {
        return press_anywhere(tab, key).await;
    }
    let element = focus_on(tab, &page, reach).await?;
    let watch = loading::watch(&page, Some(&element)).await?;
    unless_interrupted(input::press(&page, chord).await)?;
    Ok(watch.settle(Patience::Expectant).await?)
}

/// Presses a key on whatever has the focus.
pub async fn press_anywhere(tab: &mut Tab, key: &str) -> Result<()> {
    check_key(tab, key).await?;
    let (chord, watch) = (pressable(key)?, loading::watch(&tab.page, None).await?);
    unless_interrupted(input::press(&tab.page, chord).await)?;
    Ok(watch.settle(Patience::Expectant).await?)
}

async fn check_key(tab: &mut Tab, key: &str) -> Result<()> {
    if tab.browser.options().secrets.hide_nothing() || HARMLESS_KEYS.contains(&key.to_ascii_lowercase().as_str()) {
        return Ok(());
    }
    tab.look().await?;
    if tab.privacy.holds_secret() {
        let what = "No key was sent: while the page holds a secret, only Enter, Tab and Escape are. Use type or click.";
        return Err(Cause::Secret.says(what).into());
    }
    Ok(())
}

/// Copies, cuts or pastes on a control, or else at the focus.
pub async fn transfer(tab: &mut Tab, reach: Option<Reach>, key: &str, clipboard: &Clipboard) -> Result<()> {
    let (page, chord) = (tab.page.clone(), chord(key)?);
    check_key(tab, key).await?;
    if let Some(reach) = reach {
        focus_on(tab, &page, reach).await?;
    }
    let transfer = chord.transfer().ok_or_else(LiveError::bug)?;
    let handle = focused(&page).await?.ok_or_else(|| Cause::NoFocus.says("No key was sent: nothing has the focus."))?;
    let view = tab.look().await?;
    if transfer != Transfer::Paste && view.spot(Goal::Node(handle)).is_some_and(|spot| is_masked(&view, &spot)) {
        return Err(Cause::Secret.says("Nothing was copied: what this field holds is confidential.").into());
    }
    let focus = element(&page, handle).await?;
    let watch = loading::watch(&page, Some(&focus)).await?;
    let is_done = unless_gone(clipboard.transfer(&focus, chord, transfer).await.map_err(Into::into))?;
    watch.settle(Patience::Brief).await?;
    match (is_done, transfer) {
        (Some(false), Transfer::Paste) => Err(Cause::Absent
            .says("Nothing was pasted: nothing was copied in this session, or no field has the focus.")
            .into()),
        (Some(false), _) => {
            Err(Cause::Absent.says("Nothing was copied: nothing is selected. Control+a selects all.").into())
        }
        _ => Ok(()),
    }
}

async fn focus_on<'p>(tab: &mut Tab, page: &'p Page, reach: Reach) -> Result<Element<'p>> {
    let Ready { element, spot, .. } = ready(tab, page, reach, Device::Keyboard).await?;
    if !element.focus().await? {
        return Err(unfocused(&spot).into());
    }
    tab.touch(reach.goal);
    Ok(element)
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
