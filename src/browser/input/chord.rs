//! A key with its modifiers: as a caller writes it, and as the protocol and the DOM take it.

use std::str::FromStr;

use serde_json::{Value, json};

use super::layout::{Key, SHIFTED, UNSHIFTED};

const ALT: u8 = 1;
const CONTROL: u8 = 2;
const META: u8 = 4;
const SHIFT: u8 = 8;

/// A key with its modifiers, which acts on the page and not on the browser.
#[derive(Debug, Clone, Copy)]
pub struct Chord {
    key: &'static Key,
    modifiers: u8,
}

/// What a key does with the clipboard.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Transfer {
    Copy,
    Cut,
    Paste,
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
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
        let name = if name == " " { name } else { name.trim() };
        let lower = name.to_ascii_lowercase();
        let shifted = UNSHIFTED.find(name).filter(|_| name.len() == 1).map(|index| &SHIFTED[index..=index]);
        let upper = name.to_ascii_uppercase();
        let name = match lower.as_str() {
            "space" => " ",
            "esc" => "Escape",
            "return" => "Enter",
            "del" => "Delete",
            _ if modifiers & SHIFT != 0 && name.len() == 1 => shifted.unwrap_or(&upper),
            _ if modifiers != 0 => &lower,
            _ => name,
        };
        let key = Key::find(|key| key == name).or_else(|| Key::find(|key| key.eq_ignore_ascii_case(name)));
        let key = key.ok_or_else(|| {
            format!("{written:?} is no key. Use a name such as Enter, Escape, Tab, ArrowDown or Shift+Tab")
        })?;
        let chord = Self { key, modifiers }.with_needed_shift();
        if chord.is_the_browsers() {
            return Err(format!(
                "{written} is a key of the browser, not of the page. Use the tools for tabs and navigation"
            ));
        }
        Ok(chord)
    }
}

impl Chord {
    /// The keys that write a letter, if a keyboard has them.
    pub(super) fn writing(letter: char) -> Option<Self> {
        let key = Key::find(|key| !letter.is_control() && key.chars().eq([letter]))?;
        Some(Self { key, modifiers: 0 }.with_needed_shift())
    }

    pub(super) fn select_all(is_apple: bool) -> Option<Self> {
        if is_apple { "Meta+a" } else { "Control+a" }.parse().ok()
    }

    pub(super) fn to_end(is_apple: bool) -> Option<Self> {
        if is_apple { "Meta+ArrowDown" } else { "Control+End" }.parse().ok()
    }

    fn with_needed_shift(self) -> Self {
        let needs_shift =
            matches!(self.key.key.as_bytes(), [sign] if sign.is_ascii_uppercase() || SHIFTED.as_bytes().contains(sign));
        Self {
            modifiers: self.modifiers | if needs_shift && !self.key.code.starts_with("Numpad") { SHIFT } else { 0 },
            ..self
        }
    }

    /// The keys that open, close and change tabs and windows, which no page ever hears.
    fn is_the_browsers(&self) -> bool {
        match (self.modifiers & !SHIFT, &*self.key.code) {
            (CONTROL | META, "KeyW" | "KeyT" | "KeyN" | "Tab") => true,
            (META, "KeyQ") | (ALT | CONTROL, "F4") => true,
            (held, code) => held == CONTROL && matches!(code, "PageUp" | "PageDown"),
        }
    }

    /// Chromium would act on these with the system's clipboard, so they are never really pressed.
    pub fn transfer(&self) -> Option<Transfer> {
        let is_command = matches!(self.modifiers & !SHIFT, CONTROL | META);
        match (&*self.key.key, self.modifiers) {
            ("v" | "V", _) if is_command => Some(Transfer::Paste),
            ("Insert", SHIFT) | ("Paste", _) => Some(Transfer::Paste),
            ("c", CONTROL | META) | ("Insert", CONTROL) | ("Copy", _) => Some(Transfer::Copy),
            ("x", CONTROL | META) | ("Delete", SHIFT) | ("Cut", _) => Some(Transfer::Cut),
            _ => None,
        }
    }

    /// Whether it puts a character in a field.
    pub fn writes(&self) -> bool {
        self.key.key.len() == 1 && self.key.key != " " && self.text().is_some()
    }

    fn text(&self) -> Option<&'static str> {
        self.key.text().filter(|_| self.modifiers & !SHIFT == 0)
    }

    /// On macOS the system, not the page, turns shortcuts into editor commands.
    fn command(&self) -> Option<&'static str> {
        match &*self.key.key {
            _ if !matches!(self.modifiers & !SHIFT, CONTROL | META) => None,
            "a" => Some("selectAll"),
            "z" => Some("undo"),
            "y" | "Z" => Some("redo"),
            "ArrowDown" if self.modifiers == META => Some("moveToEndOfDocument"),
            _ => None,
        }
    }

    /// The protocol's events for going down and coming up.
    pub(super) fn events(&self) -> [Value; 2] {
        let Key { key, key_code, code } = self.key;
        let up = json!({"type": "keyUp", "key": key, "code": code, "windowsVirtualKeyCode": key_code, "modifiers": self.modifiers});
        let mut down = up.clone();
        down["type"] = if self.text().is_some() { "keyDown" } else { "rawKeyDown" }.into();
        down["text"] = self.text().unwrap_or_default().into();
        down["commands"] = self.command().into_iter().collect();
        [down, up]
    }

    /// As the DOM's `KeyboardEventInit`.
    pub(super) fn described(&self) -> Value {
        let (Key { key, key_code, code }, holds) = (self.key, |bit: u8| self.modifiers & bit != 0);
        json!({
            "key": key, "code": code, "keyCode": key_code, "which": key_code,
            "altKey": holds(ALT), "ctrlKey": holds(CONTROL), "metaKey": holds(META), "shiftKey": holds(SHIFT),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chord(written: &str) -> Chord {
        written.parse().unwrap()
    }

    #[test]
    fn a_key_is_what_a_keyboard_makes_of_it() {
        for (written, key, code, modifiers) in [
            ("esc", "Escape", "Escape", 0),
            ("Space", " ", "Space", 0),
            ("Control+S", "s", "KeyS", CONTROL),
            ("Ctrl+Shift+p", "P", "KeyP", CONTROL | SHIFT),
            ("Shift+/", "?", "Slash", SHIFT),
            ("?", "?", "Slash", SHIFT),
            ("Control++", "+", "NumpadAdd", CONTROL),
            ("shift+f10", "F10", "F10", SHIFT),
            ("Alt+ArrowLeft", "ArrowLeft", "ArrowLeft", ALT),
        ] {
            let read = chord(written);
            assert_eq!((&*read.key.key, &*read.key.code, read.modifiers), (key, code, modifiers), "{written}");
        }
    }

    #[test]
    fn every_key_of_the_clipboard_is_known() {
        for written in ["Ctrl+V", "Meta+v", "Control+Shift+V", "Shift+Insert"] {
            assert_eq!(chord(written).transfer(), Some(Transfer::Paste), "{written}");
        }
        assert_eq!(chord("Shift+Delete").transfer(), Some(Transfer::Cut));
        assert_eq!(chord("Control+Insert").transfer(), Some(Transfer::Copy));
        assert_eq!(chord("Control+s").transfer(), None);
    }

    #[test]
    fn keys_of_the_browser_are_refused() {
        for written in ["Control+W", "Meta+Q", "Alt+F4", "Control+Shift+T", "Ctrl+Tab"] {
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
