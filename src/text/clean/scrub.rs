//! Blanks credentials in logs and error messages.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::secret_names::{Place, is_doubtful, is_secret};

const BLANK: &str = "***";
const LONGEST_PUBLIC_CODE: usize = 15;

fn pattern(written: &str) -> Regex {
    Regex::new(written).expect("the pattern is valid")
}

/// `sk-` and the like also start the names of products, so after those alone a key has a long unbroken run.
static KEY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x-u) \b (?:
          eyJ [\w-]{8,} \. [\w-]+ \. [\w-]*
        | (?: [spr]k [-_] (?: live|test|proj|ant ) | gh[pousr] | github_pat | glpat | xox[abprs] | whsec | shpat ) [-_] [\w-]{10,}
        | (?: [spr]k[-_] [\w-]* [A-Za-z0-9]{16} | (?: npm|hf ) _ [A-Za-z0-9]{30} ) [\w-]*
        | A[KS]IA [0-9A-Z]{16} | AIza [\w-]{30,} | SG \. [\w-]{16,} \. [\w-]{16,} )
        | -----BEGIN [A-Z\x20]* PRIVATE\x20KEY----- [\w\s+/=\\:,]+",
    )
});

/// In each alternative, the one group is what stays.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?xi)
          (://) [^/\s"?\#]+ @
        | ( (?-u:\b) (?: bearer | authorization:\x20basic ) \x20 ) [a-z0-9._~+/=-]{8,}
        | ( /devtools/browser/ ) [a-z0-9-]+"#,
    )
});

/// A script's JSON may spell the `&` as an escape.
static PARAMETER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?:[?&#;]|\\u0026)([a-z0-9_.%\[\]-]+)="));

/// Where a text has keys and tokens of well-known formats.
pub fn keys_in(text: &str) -> Vec<Range<usize>> {
    KEY.find_iter(text).map(|key| key.range()).collect()
}

/// Blanks passwords in addresses, query values with telling names, bearer tokens and well-known key formats.
pub fn scrub(text: &str) -> Cow<'_, str> {
    scrub_with(text, BLANK)
}

pub fn scrub_with<'t>(text: &'t str, mask: &str) -> Cow<'t, str> {
    blanked(text, mask, |_| true)
}

/// For a text that must work again. It keeps a bare `code` or `key` that reads like a promotion's or a product's.
pub fn scrub_sparingly<'t>(text: &'t str, mask: &str) -> Cow<'t, str> {
    // OAuth sends its code back with a state.
    let is_callback = PARAMETER.captures_iter(text).any(|found| &found[1] == "state");
    blanked(text, mask, |value| is_callback || !is_public_code(value))
}

/// As `SPRING25`, `TP-204`, `colour` or `404`. One-time codes have six digits or more, and keys mix their signs.
fn is_public_code(value: &str) -> bool {
    let is_all = |fits: fn(&u8) -> bool| value.bytes().all(|sign| fits(&sign) || matches!(sign, b'-' | b'_'));
    match is_all(u8::is_ascii_digit) {
        true => value.len() < 6,
        false => {
            value.len() <= LONGEST_PUBLIC_CODE
                && (is_all(u8::is_ascii_lowercase) || is_all(|sign| sign.is_ascii_uppercase() || sign.is_ascii_digit()))
        }
    }
}

/// `is_opaque` judges the values under doubtful names.
fn blanked<'t>(text: &'t str, mask: &str, is_opaque: impl Fn(&str) -> bool) -> Cow<'t, str> {
    let (mut clean, mut copied) = (String::new(), 0);
    for found in PARAMETER.captures_iter(text) {
        let (name, start) = (found[1].replace("%5B", "[").replace("%5D", "]"), found.get_match().end());
        if start > copied && is_secret(&name, Place::Address) {
            let mut parts = text[start..].split(|sign: char| sign.is_whitespace() || "&\"'`#\\".contains(sign));
            let value = parts.next().unwrap_or_default();
            if !value.is_empty() && (!is_doubtful(&name) || is_opaque(value)) {
                clean.extend([&text[copied..start], mask]);
                copied = start + value.len();
            }
        }
    }
    clean += &text[copied..];
    let clean = CREDENTIAL.replace_all(&clean, |found: &Captures| {
        let kept = found.iter().skip(1).flatten().next().map_or("", |kept| kept.as_str());
        let word = found[0][kept.len()..].trim_end_matches('.');
        let is_word = word.len() <= LONGEST_PUBLIC_CODE && word.bytes().skip(1).all(|sign| sign.is_ascii_lowercase());
        match kept {
            "://" => format!("{kept}{mask}@"),
            _ if is_word && kept.eq_ignore_ascii_case("bearer ") => found[0].to_owned(),
            _ => format!("{kept}{mask}"),
        }
    });
    let clean = KEY.replace_all(&clean, regex::NoExpand(mask));
    if clean == text { text.into() } else { clean.into_owned().into() }
}

#[cfg(test)]
mod tests {
    use super::scrub;

    #[test]
    fn credentials_go_and_the_rest_stays() {
        assert_eq!(
            scrub("at wss://me:p@ss@a.test/x?q=coat&apiKey=abc#top"),
            "at wss://***@a.test/x?q=coat&apiKey=***#top"
        );
        assert_eq!(
            scrub("Bearer abcdefgh.1 or eyJhbGciOiJ9.e30.c2ln or sk-abcdefghijklmnopq"),
            "Bearer *** or *** or ***"
        );
        assert_eq!(scrub("/pay?cvv=737&pin=1234&spin=2"), "/pay?cvv=***&pin=***&spin=2");
        assert_eq!(scrub("https://a.test/@me?keyword=2 task-list"), "https://a.test/@me?keyword=2 task-list");
    }
}
