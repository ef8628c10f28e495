//! Takes credentials out of a page's scripts and attributes, which still parse afterwards.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

/// A name with a quoted value, in code or in JSON, whose quotes may be escaped.
static IN_CODE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([A-Za-z_][A-Za-z0-9_-]*)\\*["']?\]? *[:=,] *\\*["']((?:[^"'\\\n]|\\[/u])+)"#));
/// A parameter of an address or of a cookie.
static IN_ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[?&;#]([A-Za-z_][A-Za-z0-9_.-]*)=([^&;#"'\\ \n]+)"#));
/// A JSON Web Token, and the user and password of an address, whatever they are called.
static BY_SHAPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"eyJ[A-Za-z0-9_-]{5,}\.[A-Za-z0-9_-]{5,}\.[A-Za-z0-9_-]*|(://)[^/@"' \n]+:[^/@"' \n]+@"#)
});

/// A way to write a value under a name.
#[derive(Clone, Copy)]
pub enum Pair {
    InCode,
    InAddress,
}

pub struct Redaction<'a> {
    pub mask: &'a str,
    /// Judges a name and its value.
    pub is_secret: &'a dyn Fn(&str, &str) -> bool,
}

impl Redaction<'_> {
    /// Masks what has the shape of a credential, and the secret values of such pairs.
    pub fn of<'t>(&self, text: &'t str, pairs: &[Pair]) -> Cow<'t, str> {
        let mut text =
            BY_SHAPE.replace_all(text, |found: &Captures| if found.get(1).is_some() { "://" } else { self.mask });
        for pair in pairs {
            let pattern = match pair {
                Pair::InCode => &IN_CODE,
                Pair::InAddress => &IN_ADDRESS,
            };
            if let Some(redacted) = self.of_pairs(&text, pattern) {
                text = redacted.into();
            }
        }
        text
    }

    fn of_pairs(&self, text: &str, pair: &Regex) -> Option<String> {
        let (mut redacted, mut copied, mut at) = (String::new(), 0, 0);
        while let Some([name, value]) =
            pair.captures_at(text, at).and_then(|found| Some([found.get(1)?, found.get(2)?]))
        {
            // What looked like a harmless name's value may be the next name, or hold an address with parameters.
            at = value.start();
            if (self.is_secret)(name.as_str(), value.as_str())
                && !text[value.end()..].trim_start_matches(['\\', '"', '\'']).starts_with(':')
            {
                redacted.extend([&text[copied..value.start()], self.mask]);
                (copied, at) = (value.end(), value.end());
            }
        }
        (copied > 0).then(|| redacted + &text[copied..])
    }
}
