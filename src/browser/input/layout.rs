//! The keys of a US keyboard, as the DOM's `KeyboardEvent` names them.

use std::sync::LazyLock;

/// One meaning of a key. With Shift, the same key may be another of these.
#[derive(Debug)]
pub struct Key {
    /// What it writes, or else its name.
    pub key: String,
    /// Where it is on the keyboard.
    pub code: String,
    /// Its Windows virtual-key code.
    pub key_code: u8,
}

/// The signs of the main block, and under each the one that Shift makes of it.
pub const UNSHIFTED: &str = r"0123456789;=,-./`[\]'";
pub const SHIFTED: &str = r#")!@#$%^&*(:+<_>?~{|}""#;

/// Each row has the key code of its first key, and the others count up from it. A key's code follows `=` unless it is
/// the same as its name.
const ROWS: [(u8, &str); 19] = [
    (0, "Power"),
    (0, "Eject"),
    (3, "Cancel=Abort"),
    (6, "Help"),
    (8, "Backspace Tab"),
    (12, "Clear=Numpad5 Enter"),
    (16, "Shift=ShiftLeft Control=ControlLeft Alt=AltLeft Pause CapsLock"),
    (27, "Escape Convert NonConvert Accept= ModeChange="),
    (33, "PageUp PageDown End Home ArrowLeft ArrowUp ArrowRight ArrowDown Select Print= Execute=Open PrintScreen"),
    (45, "Insert Delete"),
    (91, "Meta=MetaLeft"),
    (93, "ContextMenu"),
    (106, "*=NumpadMultiply +=NumpadAdd"),
    (144, "NumLock ScrollLock"),
    (173, "AudioVolumeMute AudioVolumeDown AudioVolumeUp MediaTrackNext MediaTrackPrevious MediaStop MediaPlayPause"),
    (186, ";=Semicolon ==Equal ,=Comma -=Minus .=Period /=Slash `=Backquote"),
    (219, r"[=BracketLeft \=Backslash ]=BracketRight '=Quote"),
    (225, "AltGraph"),
    (246, "Attn= CrSel=Props ExSel= EraseEof= Play= ZoomOut="),
];

static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
    let mut keys = vec![Key::new(" ", "Space", 32)];
    for (first, row) in ROWS {
        for (entry, key_code) in row.split(' ').zip(first..) {
            let (key, code) = entry.rsplit_once('=').unwrap_or((entry, entry));
            keys.push(Key::new(key, code, key_code));
        }
    }
    keys.extend(('0'..='9').map(|digit| Key::new(digit, format!("Digit{digit}"), digit as u8)));
    keys.extend((1..=24).map(|number| Key::new(format!("F{number}"), format!("F{number}"), 111 + number)));
    for letter in 'A'..='Z' {
        keys.extend(
            [letter.to_ascii_lowercase(), letter].map(|key| Key::new(key, format!("Key{letter}"), letter as u8)),
        );
    }
    for (plain, shifted) in UNSHIFTED.chars().zip(SHIFTED.chars()) {
        let plain = keys.iter().find(|key| key.key.chars().eq([plain])).expect("every sign has a key");
        keys.push(Key::new(shifted, plain.code.clone(), plain.key_code));
    }
    keys
});

impl Key {
    fn new(key: impl Into<String>, code: impl Into<String>, key_code: u8) -> Self {
        Self { key: key.into(), code: code.into(), key_code }
    }

    /// The first whose name matches. For `*` and `+` that is the number pad's, which needs no Shift.
    pub fn find(matches: impl Fn(&str) -> bool) -> Option<&'static Self> {
        KEYS.iter().find(|key| matches(&key.key))
    }

    /// What it puts in a field.
    pub fn text(&self) -> Option<&str> {
        if self.key == "Enter" { Some("\r") } else { (self.key.len() == 1).then_some(&self.key) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_a_key() {
        for sign in (' '..='~').map(String::from) {
            assert_eq!(Key::find(|key| key == sign).and_then(Key::text), Some(&*sign));
        }
    }

    #[test]
    fn rows_count_up_to_the_virtual_key_codes() {
        for (name, code, key_code) in [
            ("Enter", "Enter", 13),
            ("CapsLock", "CapsLock", 20),
            ("PrintScreen", "PrintScreen", 44),
            ("F12", "F12", 123),
            ("z", "KeyZ", 90),
            ("(", "Digit9", 57),
            ("=", "Equal", 187),
            ("~", "Backquote", 192),
            ("\"", "Quote", 222),
        ] {
            let key = Key::find(|key| key == name).unwrap();
            assert_eq!((&*key.code, key.key_code), (code, key_code), "{name}");
        }
    }
}
