//! Types text, secrets included, and makes sure that the field holds it.

use url::Url;

use super::field::{Field, Kind, Way, type_keys, unless_gone, untyped};
use super::keyboard::chord;
use super::likeness::{line_holds, lines, prose};
use super::ready::{Reach, unless_interrupted};
use super::slider;
use crate::action::Action;
use crate::browser::{self, Entry, Held, Patience, element, focused, input, loading};
use crate::driver::answer::{Advice, Cause, LiveError, Refusal, Result};
use crate::driver::privacy::Secrets;
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, Spot};
use crate::page::MASK;
use crate::text::{clip, inert_literal};

/// How much of a field's text a refusal shows.
const MAX_SHOWN_CHARS: usize = 300;
/// Of a longer text, a terminal gets each line as a paste.
const MAX_TERMINAL_KEYS: usize = 1000;
const MAYBE_A_PART: &str = "The field may hold only a part of the text.";

/// What becomes of the text that a field has.
#[derive(Clone, Copy, PartialEq)]
pub enum Old {
    Replaced,
    Kept,
}

pub async fn type_into(tab: &mut Tab, reach: Reach, text: &str, old: Old) -> Result<()> {
    let page = tab.page.clone();
    let field = Field::focus(tab, &page, reach).await?;
    tab.touch(reach.goal);
    let text = match field.kind {
        Kind::Plain(Entry::Line | Entry::Part) => text.trim_end_matches(['\r', '\n']).replace(['\r', '\n'], " "),
        _ => text.replace("\r\n", "\n"),
    };
    let typed = match field.kind {
        Kind::Plain(Entry::Picker | Entry::Steps | Entry::Part) if old == Old::Kept => {
            Err(untyped(Cause::Unfit, "this field has one value, and no text to add to. Use type.", &field.spot).into())
        }
        _ if Secrets::are_named_in(&text) => type_secret(tab, &field, &text, old).await,
        Kind::Plain(Entry::Picker) => assign(tab, &field, text.trim()).await,
        Kind::Plain(Entry::Steps) => {
            // Each step goes by where the one before it ended.
            let _pace = page.pace(false);
            slider::set(tab, reach, &field, &text).await
        }
        // A program need not echo what it is sent, so there is nothing to read back.
        Kind::Terminal => send(&field, Patience::Brief, run_keys(&field, &text)).await,
        _ => write(tab, &field, &text, old).await,
    };
    typed.map_err(|error| cut_short(tab, error))
}

/// Says that typing did not reach its end, if the page stopped it.
fn cut_short(tab: &mut Tab, error: LiveError) -> LiveError {
    match error.in_browser() {
        Some(browser::Error::Dialog) => Cause::Dialog
            .says(format!("A dialog opened during the typing. {MAYBE_A_PART} Answer the dialog first."))
            .listing(tab.question().map(|question| question.to_string()))
            .into(),
        Some(browser::Error::Paused) => Cause::Paused
            .says(format!("The page paused in the debugger during the typing. {MAYBE_A_PART}"))
            .advising(Advice::Resume)
            .into(),
        _ => error,
    }
}

/// Adds to the error of a call that ran out of time what that means for a text that it was to type.
pub fn mind_typing(action: &Action, mut error: LiveError) -> LiveError {
    if let (Action::Type(_) | Action::Append(_), LiveError::Timeout(late)) = (action, &mut error) {
        late.what = format!("{} {MAYBE_A_PART}", late.what);
    }
    error
}

/// Types into a dropdown's search box, which may well do something else with the text than hold it.
pub async fn search_for(tab: &mut Tab, reach: Reach, text: &str) -> Result<()> {
    let page = tab.page.clone();
    let field = Field::focus(tab, &page, reach).await?;
    tab.touch(reach.goal);
    let typed = async {
        field.clear(&Held::default()).await?;
        field.enter(Way::Keys, text).await
    };
    send(&field, Patience::Brief, typed).await
}

/// The element that has the focus, and whether it is a field.
pub async fn focus(tab: &mut Tab) -> Result<(Goal, bool)> {
    let (page, view) = (tab.page.clone(), tab.look().await?);
    let nowhere =
        || Cause::NoFocus.says("Nothing was typed: no field has the focus. Give `ref`, or click a field first.");
    let handle = focused(&page).await?.ok_or_else(nowhere)?;
    let node = view.spot(Goal::Node(handle)).ok_or_else(nowhere)?.node;
    let is_field = element(&page, handle).await?.entry().await? != Entry::None;
    // There, letters would be the page's shortcuts, and a space would press.
    let is_no_place =
        matches!(view.snapshot.tag(node), "html" | "body" | "a" | "button" | "input" | "select" | "summary");
    if !is_field && is_no_place { Err(nowhere().into()) } else { Ok((view.goal(node), is_field)) }
}

/// Sends keys to something that is no field, such as a grid's cell or a canvas.
pub async fn strike(tab: &mut Tab, text: &str) -> Result<()> {
    if Secrets::are_named_in(text) {
        return Err(Cause::Secret.says("Nothing was typed: a secret goes only into a field.").into());
    }
    let page = tab.page.clone();
    let watch = loading::watch(&page, None).await?;
    type_keys(&page, text).await.map_err(|error| cut_short(tab, error))?;
    Ok(watch.settle(Patience::Expectant).await?)
}

async fn send(field: &Field<'_>, patience: Patience, input: impl Future<Output = Result<()>>) -> Result<()> {
    let watch = loading::watch(field.page, Some(&field.element)).await?;
    input.await?;
    Ok(watch.settle(patience).await?)
}

/// A terminal knows no line break but Enter.
async fn run_keys(field: &Field<'_>, text: &str) -> Result<()> {
    let is_keyed =
        |line: &str| text.len() <= MAX_TERMINAL_KEYS && line.len() <= input::MAX_KEYSTROKES && line.is_ascii();
    let count = text.split('\n').count();
    for (index, line) in text.split('\n').enumerate() {
        if let Some(enter) = "Enter".parse().ok().filter(|_| index > 0) {
            match input::press(field.page, enter).await {
                pressed if line.is_empty() && index + 1 == count => unless_interrupted(pressed)?,
                pressed => pressed?,
            }
        }
        field.enter(if is_keyed(line) { Way::Keys } else { Way::Paste }, line).await?;
    }
    Ok(())
}

async fn write(tab: &mut Tab, field: &Field<'_>, text: &str, old: Old) -> Result<()> {
    if old == Old::Kept {
        field.go_to_end().await?;
    }
    let before = field.held(tab).await?.unwrap_or_default();
    let wanted = if old == Old::Kept { format!("{}{text}", before.text) } else { text.to_owned() };
    tab.privacy.note_typing(&field.view.snapshot, field.spot.node, &wanted);
    let mut held = before.clone();
    for (round, &way) in field.ways(text).iter().enumerate() {
        // What an editor shows may be only a part, so it is never written anew from that.
        let (adds, is_cut) =
            (old == Old::Kept && held.text == before.text, held.most.is_some_and(|most| wanted.chars().count() > most));
        if round > 0
            && (is_cut
                || old == Old::Kept && !adds && field.is_editor()
                || !field.element.focus().await.unwrap_or(false))
        {
            break;
        }
        let entered = async {
            match adds {
                true if round > 0 => field.go_to_end().await?,
                true => {}
                false => field.clear(&held).await?,
            }
            field.enter(way, if adds { text } else { &wanted }).await
        };
        send(field, Patience::Brief, entered).await?;
        if field.page.is_hurried() {
            return Ok(());
        }
        let Some(now) = field.held(tab).await? else { return Ok(()) };
        held = now;
        if holds(field, &held, &before, &wanted) {
            return Ok(());
        }
        if field.is_editor()
            && let Some(whole) = field.copied().await?
        {
            if lines(&whole) == lines(&wanted) || old == Old::Kept && has_grown_by(&whole, &before.text, text) {
                return Ok(());
            }
            held.text = if old == Old::Kept && held.text == before.text { held.text } else { whole };
        }
    }
    if field.kind == Kind::Plain(Entry::Rich) && prose(&held.text) == prose(&wanted) {
        return Ok(());
    }
    Err(not_held(tab, field, &held).await.into())
}

fn holds(field: &Field<'_>, held: &Held, before: &Held, wanted: &str) -> bool {
    match field.kind {
        Kind::Plain(Entry::Lines) if wanted.contains('\n') => held.text.trim_end() == wanted.trim_end(),
        _ if field.is_editor() => lines(&held.text) == lines(wanted),
        _ => line_holds(held, before, wanted),
    }
}

/// Whether an editor's whole text ends with what it `showed`, and then `added`. Its lines may be drawn wrapped.
fn has_grown_by(whole: &str, showed: &str, added: &str) -> bool {
    let solid = |text: &str| text.split_whitespace().collect::<String>();
    let last_shown = lines(showed).pop().unwrap_or_default();
    solid(whole).ends_with(&solid(&format!("{last_shown}{added}")))
        && lines(whole).join("\n").ends_with(&lines(added).join("\n"))
}

async fn not_held(tab: &mut Tab, field: &Field<'_>, held: &Held) -> Refusal {
    let is_private = locate(tab, field.goal).await.map_or(true, |(view, spot)| is_masked(&view, &spot));
    let shown = match held.text.chars().count() {
        0 => "It is empty.".to_owned(),
        length if is_private => format!("It holds {length} characters."),
        _ => format!("It holds: {}", inert_literal(&clip(&tab.conceal(&held.text), MAX_SHOWN_CHARS))),
    };
    let why = match held.most {
        Some(most) if held.text.chars().count() >= most => format!("It takes {most} characters at most."),
        _ => "Give the text in the form that it asks for, or use its picker or suggestions.".into(),
    };
    Cause::NotTaken
        .says(format!("The field did not keep the text as typed. {why}"))
        .about(&field.spot.label)
        .about(shown)
}

/// Whether maps hide what a control holds.
pub fn is_masked(view: &crate::driver::view::View, spot: &Spot) -> bool {
    let shown = view.controls().iter().find(|item| item.node == spot.node).and_then(|item| item.state.value.as_deref());
    shown.or_else(|| view.snapshot.live(spot.node)?.state.value.as_deref()) == Some(MASK)
}

async fn assign(tab: &mut Tab, field: &Field<'_>, value: &str) -> Result<()> {
    tab.privacy.note_typing(&field.view.snapshot, field.spot.node, value);
    let mut watch = loading::watch(field.page, Some(&field.element)).await?;
    // Many sliders hand their value on only when a key or the mouse is let go, so the last step is a real one.
    if let Some((near, key)) = field.element.step_before(value).await? {
        field.element.assign(&near).await?;
        field.element.next_frame().await?;
        input::press(field.page, chord(&key)?).await?;
        watch.settle(Patience::Brief).await?;
        if field.held(tab).await?.is_none_or(|held| held.text.parse::<f64>().ok() == value.parse().ok()) {
            return Ok(());
        }
        watch = loading::watch(field.page, Some(&field.element)).await?;
    }
    let Some(assigned) = field.element.assign(value).await? else {
        let what = "The field does not take that value. Give a date or time as ISO 8601 (2031-03-09, 14:30), \
            a colour as #rrggbb, a slider a number in its range.";
        return Err(Cause::Unfit.says(what).about(&field.spot.label).into());
    };
    watch.settle(Patience::Brief).await?;
    match field.held(tab).await? {
        Some(held) if held.text != assigned => Err(not_held(tab, field, &held).await.into()),
        _ => Ok(()),
    }
}

/// Types a text that names secrets, if the field's own document is on their hosts.
async fn type_secret(tab: &mut Tab, field: &Field<'_>, text: &str, old: Old) -> Result<()> {
    let (element, spot) = (&field.element, &field.spot);
    tab.privacy.note_typing(&field.view.snapshot, spot.node, text);
    let origin = Url::parse(&element.origin().await?).ok();
    let expanded = tab.browser.options().secrets.expand(text, origin.as_ref());
    let text = expanded.map_err(|why| untyped(Cause::Secret, &why, spot))?;
    let (watch, before) =
        (loading::watch(field.page, Some(element)).await?, field.held(tab).await?.unwrap_or_default());
    tab.privacy.note_secret(spot.handle);
    match old {
        _ if field.kind == Kind::Terminal => {}
        Old::Kept => field.go_to_end().await?,
        Old::Replaced if field.is_editor() => field.clear(&before).await?,
        Old::Replaced => element.select_all().await.map(drop)?,
    }
    let is_pasted = !matches!(field.kind, Kind::Plain(_)) && element.has_focus().await? && element.paste(&text).await?;
    if !is_pasted && !element.enter(&text).await? {
        return Err(untyped(Cause::NoFocus, "the field does not keep the focus, or takes no text.", spot).into());
    }
    watch.settle(Patience::Brief).await?;
    // A snapshot has the secret's name in its place, so only the element itself can be asked.
    let held = unless_gone(element.held().await.map_err(Into::into))?
        .flatten()
        .filter(|_| matches!(field.kind, Kind::Plain(_)));
    match held {
        Some(held) if !held.text.contains(&text) && !holds(field, &held, &before, &text) => {
            let what = "The field did not keep the secret as typed. It may be too long for it, or of another form.";
            Err(Cause::NotTaken.says(what).about(&spot.label).into())
        }
        _ => Ok(()),
    }
}
