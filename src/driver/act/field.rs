//! A field that has the focus: how text gets into it, and how it is read back.

use std::sync::Arc;

use super::mouse::click;
use super::ready::{Device, Reach, Ready, ready, unless_interrupted};
use crate::browser::{self, Element, Entry, Held, Page, element, input};
use crate::driver::answer::{Advice, Cause, LiveError, Refusal, Result};
use crate::driver::tab::{Tab, locate};
use crate::driver::view::{Goal, Spot, View};
use crate::page::DrawnEditor;

/// The intent that packs give a field whose keys go to a program, and are no text to be replaced.
const TERMINAL: &str = "terminal";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    /// It takes its text in the way that its markup says.
    Plain(Entry),
    /// Its editor draws the text beside it.
    Drawn,
    Terminal,
}

/// How text is entered.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Way {
    Keys,
    /// In one piece, which nothing indents, completes or closes the brackets of.
    Paste,
}

pub struct Field<'p> {
    pub page: &'p Page,
    pub goal: Goal,
    pub element: Element<'p>,
    pub spot: Spot,
    pub view: Arc<View>,
    pub kind: Kind,
}

impl<'p> Field<'p> {
    /// Waits for a field, and gives it the focus.
    pub async fn focus(tab: &mut Tab, page: &'p Page, reach: Reach) -> Result<Self> {
        let mut was_clicked = false;
        loop {
            let Ready { element, spot, view, .. } = ready(tab, page, reach, Device::Keyboard).await?;
            let (focused, entry) = (element.focus().await?, element.entry().await?);
            let refusal = match entry {
                Entry::None => {
                    untyped(Cause::Unfit, "this control takes no text. Use select, click or press_key.", &spot)
                }
                // A slider may take the mouse alone.
                _ if focused && entry != Entry::ReadOnly || entry == Entry::Steps => {
                    return Ok(Self::of(page, reach.goal, element, entry, (view, spot)));
                }
                // Some fields unlock, or take the focus, only when clicked.
                _ if !was_clicked => {
                    click(tab, reach).await?;
                    was_clicked = true;
                    continue;
                }
                Entry::ReadOnly => {
                    untyped(Cause::Disabled, "the field is read-only.", &spot).advising(Advice::SeePicker)
                }
                _ => unfocused(&spot),
            };
            return Err(refusal.into());
        }
    }

    pub fn of(page: &'p Page, goal: Goal, element: Element<'p>, entry: Entry, (view, spot): (Arc<View>, Spot)) -> Self {
        let is_terminal = || view.with_intent(TERMINAL).contains(&spot.node);
        let kind = match entry {
            Entry::Lines | Entry::Rich | Entry::ReadOnly if is_terminal() => Kind::Terminal,
            _ if DrawnEditor::of(&view.snapshot, spot.node).is_some() => Kind::Drawn,
            entry => Kind::Plain(entry),
        };
        Self { page, goal, element, spot, view, kind }
    }

    /// Whether a model may lie behind it, of which the page shows a part.
    pub fn is_editor(&self) -> bool {
        matches!(self.kind, Kind::Drawn | Kind::Plain(Entry::Rich))
    }

    /// The ways to try, in order. Keys come first where a page may answer each one, as with suggestions.
    pub fn ways(&self, text: &str) -> &'static [Way] {
        match self.kind {
            Kind::Plain(Entry::Part) => &[Way::Keys],
            Kind::Drawn => &[Way::Paste, Way::Keys],
            Kind::Plain(Entry::Rich) if text.contains('\n') => &[Way::Paste, Way::Keys],
            _ => &[Way::Keys, Way::Paste],
        }
    }

    pub async fn clear(&self, held: &Held) -> browser::Result<()> {
        let has_text = match self.kind {
            // Backspace would go on to the part before it.
            Kind::Plain(Entry::Part) => self.element.select_all().await.map(|_| false)?,
            // In an empty block, Backspace may remove the block.
            _ if self.is_editor() => self
                .element
                .press_select_all()
                .await
                .map(|()| !held.text.trim().is_empty() || self.kind == Kind::Drawn)?,
            _ => self.element.select_all().await?,
        };
        if has_text {
            input::erase(self.page).await?;
        }
        if self.is_editor() { self.element.next_frame().await } else { Ok(()) }
    }

    pub async fn go_to_end(&self) -> browser::Result<()> {
        if self.is_editor() { self.element.press_to_end().await } else { self.element.caret_to_end().await }
    }

    /// Fails with an interruption only if that came before the end of the text.
    pub async fn enter(&self, way: Way, text: &str) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if way == Way::Paste {
            match self.element.paste(text).await {
                Ok(false) => {}
                pasted => return unless_interrupted(pasted.map(drop)),
            }
        }
        // Each line typed costs a layout of all before it. Only the last key need be real, for what counts or checks.
        let (body, end) = split_end(text);
        let is_bulk = self.kind == Kind::Plain(Entry::Lines) && body.chars().count() > input::MAX_KEYSTROKES;
        let is_in = is_bulk && body.contains('\n') && self.element.enter(body).await?;
        type_keys(self.page, if is_in { end } else { text }).await
    }

    /// What it shows. None if it has gone, or a dialog has taken over.
    pub async fn held(&self, tab: &mut Tab) -> Result<Option<Held>> {
        let read = async {
            if matches!(self.kind, Kind::Plain(_))
                && let Ok(Some(held)) = self.element.held().await
            {
                return Ok(Some(held));
            }
            // The page may have drawn it anew.
            let (view, spot) = locate(tab, self.goal).await?;
            Ok::<_, LiveError>(match DrawnEditor::of(&view.snapshot, spot.node) {
                Some(editor) => Some(Held { text: editor.text(&view.snapshot), ..Held::default() }),
                None => element(self.page, spot.handle).await?.held().await?,
            })
        };
        unless_gone(read.await).map(Option::flatten)
    }

    /// An editor's whole text, as it gives it for copying. The caret ends up after it.
    pub async fn copied(&self) -> Result<Option<String>> {
        let read = async {
            if !self.element.has_focus().await? {
                return Ok(None);
            }
            self.element.press_select_all().await?;
            let text = self.element.selected_text().await?;
            self.element.press_to_end().await?;
            Ok(text.map(|text| text.replace("\r\n", "\n")))
        };
        unless_gone(read.await).map(Option::flatten)
    }
}

/// Types at the focus. A page may well answer the last key with a dialog, but an earlier one cuts the text short.
pub async fn type_keys(page: &Page, text: &str) -> Result<()> {
    let (body, end) = split_end(text);
    input::type_text(page, body).await?;
    unless_interrupted(input::type_text(page, end).await)
}

/// The end is the last key, or the last run of letters that have none.
fn split_end(text: &str) -> (&str, &str) {
    let keyed = text.trim_end_matches(|letter: char| !letter.is_ascii()).len();
    text.split_at(if keyed < text.len() { keyed } else { keyed.saturating_sub(1) })
}

/// What was read after input, unless the input took the control or its page away.
pub fn unless_gone<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(LiveError::Refused(_)) => Ok(None),
        Err(error) if error.is_interruption() || error.is_transient() => Ok(None),
        read => read.map(Some),
    }
}

pub fn untyped(cause: Cause, why: &str, spot: &Spot) -> Refusal {
    cause.says(format!("Nothing was typed: {why}")).about(&spot.label)
}

pub fn unfocused(spot: &Spot) -> Refusal {
    let what = "No key was sent: the control does not keep the focus. Click it, and see what opens.";
    Cause::NoFocus.says(what).about(&spot.label)
}
