//! Key presses and typed text, sent to whatever has the focus.

use std::str::FromStr;

use chromiumoxide::keys::{KeyDefinition, USKEYBOARD_LAYOUT};
use serde_json::json;

use crate::browser::Result;
use crate::browser::page::Page;

const ALT: u8 = 1;
const CONTROL: u8 = 2;
const META: u8 = 4;
const SHIFT: u8 = 8;

/// Longer text arrives in one piece, as if pasted, with only its end typed.
const MAX_KEYSTROKES: usize = 120;

/// With Control or Meta these letters edit text, by the editor command given if there is one.
/// The clipboard's letters are left out: it is the user's, and may hold a secret.
const EDITING: [(&str, Option<&str>); 6] =
    [("a", Some("selectAll")), ("z", Some("undo")), ("y", Some("redo")), ("b", None), ("i", None), ("k", None)];

/// A key with its modifiers, which acts on the page and not on the browser.
#[derive(Debug, Clone, Copy)]
pub struct Chord {
    key: &'static KeyDefinition,
    modifiers: u8,
}

/// Keys of the main block before their twins on the number pad.
fn key(matches: impl Fn(&str) -> bool) -> Option<&'static KeyDefinition> {
    let layout: &'static [KeyDefinition] = &USKEYBOARD_LAYOUT;
    layout.iter().filter(|key| matches(key.key)).min_by_key(|key| key.code.starts_with("Numpad"))
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(written: &str) -> std::result::Result<Self, String> {
        let last = written.char_indices().last().map_or(0, |(index, _)| index);
        let (held, name) = written.split_at(written[..last].rfind('+').map_or(0, |plus| plus + 1));
        let mut modifiers = 0;
        for modifier in held.split_terminator('+') {
            modifiers |= match modifier.trim().to_ascii_lowercase().as_str() {
                "alt" | "option" => ALT,
                "control" | "ctrl" => CONTROL,
                "meta" | "cmd" | "command" => META,
                "shift" => SHIFT,
                _ => return Err(format!("{modifier:?} is no modifier. Use Shift, Control, Alt or Meta")),
            };
        }
        let lower = name.trim().to_ascii_lowercase();
        let name = match lower.as_str() {
            "space" => " ",
            "esc" => "Escape",
            "return" => "Enter",
            _ if modifiers & !SHIFT != 0 => &lower,
            _ => name,
        };
        let key = key(|key| key == name).or_else(|| key(|key| key.eq_ignore_ascii_case(name.trim())));
        let key = key.ok_or_else(|| {
            format!("{written:?} is no key. Use a name such as Enter, Escape, Tab, ArrowDown or Shift+Tab")
        })?;
        let chord = Self { key, modifiers };
        if chord.is_the_browsers() {
            return Err(format!(
                "{written} is a key of the browser, not of the page. Use the tools for tabs and navigation"
            ));
        }
        Ok(chord)
    }
}

impl Chord {
    fn is_the_browsers(&self) -> bool {
        let name = self.key.key;
        let is_function_key = name.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
        let edits = || {
            let moves = matches!(name, "Enter" | "Backspace" | "Delete" | "Home" | "End") || name.starts_with("Arrow");
            let by_letter = EDITING.iter().any(|(letter, _)| *letter == name);
            if self.modifiers & SHIFT == 0 { moves || by_letter } else { name == "z" || moves && name != "Delete" }
        };
        match self.modifiers & !SHIFT {
            0 => is_function_key && name != "F2" || self.modifiers == SHIFT && matches!(name, "Escape" | "Insert"),
            ALT => !matches!(name, "ArrowDown" | "ArrowUp"),
            CONTROL => !edits(),
            META => !edits() || matches!(name, "ArrowLeft" | "ArrowRight"),
            _ => true,
        }
    }

    fn text(&self) -> Option<String> {
        let printed = self.key.text.or((self.key.key.len() == 1).then_some(self.key.key))?;
        match self.modifiers {
            0 => Some(printed.to_owned()),
            SHIFT => Some(printed.to_ascii_uppercase()),
            _ => None,
        }
    }

    /// On macOS the system, not the page, turns shortcuts into editor commands.
    fn command(&self) -> Option<&'static str> {
        let (_, command) = EDITING.iter().find(|(letter, _)| *letter == self.key.key)?;
        command.filter(|_| matches!(self.modifiers, CONTROL | META))
    }
}

pub async fn press(page: &Page, chord: Chord) -> Result<()> {
    let KeyDefinition { key, key_code, code, .. } = chord.key;
    let up = json!({"type": "keyUp", "key": key, "code": code, "windowsVirtualKeyCode": key_code, "modifiers": chord.modifiers});
    let mut down = up.clone();
    down["type"] = if chord.text().is_some() { "keyDown" } else { "rawKeyDown" }.into();
    down["text"] = chord.text().unwrap_or_default().into();
    down["commands"] = chord.command().into_iter().collect();
    page.call("Input.dispatchKeyEvent", down).await?;
    page.call("Input.dispatchKeyEvent", up).await.map(drop)
}

/// Removes the selected text.
pub async fn erase(page: &Page) -> Result<()> {
    match key(|key| key == "Backspace") {
        Some(key) => press(page, Chord { key, modifiers: 0 }).await,
        None => insert(page, "").await,
    }
}

/// Types what a keyboard has keys for, and enters the rest as an input method would.
///
/// A line break is never the Enter key, which might send a form or a message.
pub async fn type_text(page: &Page, text: &str) -> Result<()> {
    let is_long = text.chars().count() > MAX_KEYSTROKES;
    for (index, line) in text.split('\n').enumerate() {
        if index > 0 {
            let stroke = json!({"type": "rawKeyDown", "key": "Unidentified", "commands": ["insertParagraph"]});
            page.call("Input.dispatchKeyEvent", stroke).await?;
        }
        let (pasted, typed) =
            line.split_at(if is_long { line.floor_char_boundary(line.len().saturating_sub(1)) } else { 0 });
        if !pasted.is_empty() {
            insert(page, pasted).await?;
        }
        strike(page, typed).await?;
    }
    Ok(())
}

async fn strike(page: &Page, mut rest: &str) -> Result<()> {
    let key_for = |letter: char| key(|key| !letter.is_control() && key.chars().eq([letter]));
    while let Some(first) = rest.chars().next() {
        let (piece, after) = rest.split_at(rest.find(|letter| key_for(letter).is_some()).unwrap_or(rest.len()).max(1));
        match key_for(first) {
            Some(key) => {
                press(page, Chord { key, modifiers: if first.is_ascii_uppercase() { SHIFT } else { 0 } }).await?
            }
            None => insert(page, piece).await?,
        }
        rest = after;
    }
    Ok(())
}

async fn insert(page: &Page, text: &str) -> Result<()> {
    page.call("Input.insertText", json!({"text": text})).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::Chord;

    #[test]
    fn keys_of_the_page_are_taken() {
        for written in
            ["Enter", "esc", "Shift+Tab", "Control+A", "Ctrl+Enter", "Space", "+", "Shift++", "Alt+ArrowDown", "x"]
        {
            assert!(written.parse::<Chord>().is_ok(), "{written}");
        }
    }

    #[test]
    fn keys_of_the_browser_are_refused() {
        for written in
            ["Control+W", "Meta+Q", "Alt+F4", "F5", "F12", "Control+Shift+I", "Alt+ArrowLeft", "Ctrl+Tab", "Ctrl+V"]
        {
            assert!(written.parse::<Chord>().unwrap_err().contains("key of the browser"), "{written}");
        }
    }

    #[test]
    fn unknown_keys_are_named() {
        for written in ["", "Entr", "Hyper+a", "é"] {
            assert!(written.parse::<Chord>().unwrap_err().contains("is no"), "{written}");
        }
    }
}
