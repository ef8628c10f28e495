//! The one table of the names under which credentials are kept.
//!
//! They are identifiers, and not words of a page. No pack can take one away, and logs need them before any pack loads.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::words::split_identifier;

/// Where a name stands. That decides how much it may be mistaken for a harmless one.
#[derive(Debug, Clone, Copy)]
pub enum Place {
    /// A parameter of an address, in a log, an error or a plan.
    Address,
    /// A header, key, field or variable that the `inspect` tools show, or that an extraction reads.
    Data,
    /// An attribute, key or parameter of a page that is recorded, or that the `authoring` tools read.
    Recording,
}

/// How much of a name an entry must be.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// Its last letters, or in a recording those of any of its words.
    End,
    /// One or more of its words, which in an address are its last.
    Word,
    Whole,
    Never,
}

use Fit::{End, Never, Whole, Word};

/// Each entry is a pattern in which `_` is any separator or none, with its fit in each [`Place`].
const NAMES: [(&str, [Fit; 3]); 29] = [
    ("token", [End, End, End]),
    ("secret", [End, End, End]),
    ("cookies?", [End, End, End]),
    ("pass(?:word|wd|phrase|code)(?:_(?:confirm(?:ation)?|[0-9]))?", [End, End, End]),
    ("pwd", [End, End, Word]),
    ("credentials?", [End, End, Word]),
    ("auth(?:orization)?", [End, End, Word]),
    ("(?:api|access|private|secret|form)_key", [End, End, Word]),
    ("session(?:_id)?", [Word, End, Word]),
    ("(?:php|j)?sess(?:ion)?id", [End, End, Word]),
    ("signature", [End, End, Word]),
    ("jwt", [End, End, Word]),
    ("otp", [End, End, Word]),
    ("[cx]srf[a-z]*", [End, End, Word]),
    ("cv[vc](?:_2)?", [End, End, Word]),
    ("csc", [End, End, Word]),
    ("(?:card|cc)_(?:number|num|no)", [End, End, Word]),
    ("hmac", [End, End, Word]),
    ("bearer", [End, End, Word]),
    (
        "(?:auth(?:orization)?|access|verif(?:y|ication)|security|otp|sms|mfa|login|reset|recovery|oob)_code",
        [End, End, Word],
    ),
    ("(?:auth|app|client|consumer|session|licen[cs]e|subscription|signing|encryption|reset)_key", [End, Never, Word]),
    // The rest also name harmless things: `bypass`, `spin`, `max_tokens`, `newsid`, `sort_key`, `zip_code`.
    ("pass", [Word, Whole, Whole]),
    ("pin", [Whole, Whole, Whole]),
    ("nonce", [Word, Never, End]),
    ("tokens", [Never, Never, End]),
    ("sig", [Word, Never, Word]),
    ("sid", [Word, Never, Word]),
    ("key", [Whole, Never, Whole]),
    ("code", [Whole, Never, Never]),
];

/// The entries with one fit in one place, as a pattern that holds no group and no space.
fn entries(place: Place, fit: Fit) -> String {
    let fitting = NAMES.iter().filter(|(_, fits)| fits[place as usize] == fit);
    let patterns: Vec<_> = fitting.map(|(name, _)| name.replace('_', r"[_\x20-]?")).collect();
    format!("(?:{})", patterns.join("|"))
}

/// A pattern for how a secret's name may end, to be found in a longer text.
pub fn endings(place: Place) -> String {
    entries(place, End)
}

/// Whether only its value can tell if a parameter of this name is a credential.
pub fn is_doubtful(name: &str) -> bool {
    ["code", "key"].iter().any(|doubtful| name.eq_ignore_ascii_case(doubtful))
}

pub fn is_secret(name: &str, place: Place) -> bool {
    fn pattern(place: Place) -> Regex {
        let [end, word, whole] = [End, Word, Whole].map(|fit| entries(place, fit));
        let written = match place {
            Place::Recording => format!("(?:{end}|(?:^| ){word})(?: |$)|^{whole}$"),
            Place::Address => format!("(?:{end}|(?:^| ){word}|^{whole})$"),
            Place::Data => format!(r"(?:{end}|^{whole})\]?$"),
        };
        Regex::new(&format!("(?i-u){written}")).expect("the pattern is valid")
    }
    static PATTERNS: [LazyLock<Regex>; 3] = [
        LazyLock::new(|| pattern(Place::Address)),
        LazyLock::new(|| pattern(Place::Data)),
        LazyLock::new(|| pattern(Place::Recording)),
    ];
    let mut words = String::new();
    if !matches!(place, Place::Data) {
        split_identifier(name, &mut words);
    }
    PATTERNS[place as usize].is_match(if words.is_empty() { name } else { words.trim_end() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn places(name: &str) -> [bool; 3] {
        [Place::Address, Place::Data, Place::Recording].map(|place| is_secret(name, place))
    }

    #[test]
    fn a_credential_is_known_in_every_place() {
        let names = "access_token csrfmiddlewaretoken X-Api-Key apiKey user[password] password2 PHPSESSID JSESSIONID \
            _csrf cvv2 cardNumber otp pin form_key client_secret Authorization";
        for name in names.split_whitespace() {
            assert_eq!(places(name), [true; 3], "{name}");
        }
    }

    #[test]
    fn a_doubtful_name_counts_only_where_little_is_lost() {
        assert_eq!(places("code"), [true, false, false]);
        assert_eq!(places("key"), [true, false, true]);
        assert_eq!(places("user_pass"), [true, false, false]);
        assert_eq!(places("max_tokens"), [false, false, true]);
        assert_eq!(places("data-session-state"), [false, false, true]);
        for name in
            ["author", "keyword", "spin", "design", "price", "passenger", "sortKey", "zipcode", "promo_code", "bypass"]
        {
            assert_eq!(places(name), [false; 3], "{name}");
        }
    }
}
