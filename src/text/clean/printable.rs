//! Keeps a terminal from obeying text, without losing any of it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// Spells control and bidirectional characters as `\u001b`. Inside a JSON string, that is the same text.
pub fn printable(text: &str) -> Cow<'_, str> {
    static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\r\n|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]").expect("the pattern is valid")
    });
    let may_start_one = |byte: &u8| matches!(byte, 0..=8 | 0x0b..=0x1f | 0x7f | 0xc2 | 0xe2);
    if !text.as_bytes().iter().any(may_start_one) {
        return text.into();
    }
    UNSEEN.replace_all(text, |found: &Captures| match &found[0] {
        "\r\n" => "\r\n".to_owned(),
        other => other.chars().map(|c| format!("\\u{:04x}", u32::from(c))).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::printable;

    #[test]
    fn json_stays_the_same_json() {
        let text = "a\u{9b}2J\u{202e}b\u{1b}\\\u{7f} £5 — c";
        let json = serde_json::to_string(text).unwrap();
        assert_eq!(printable(&json), r#""a\u009b2J\u202eb\u001b\\\u007f £5 — c""#);
        assert_eq!(serde_json::from_str::<String>(&printable(&json)).unwrap(), text);
        assert_eq!(printable("a\r\n\tb\rc"), "a\r\n\tb\\u000dc");
    }
}
