//! Takes credentials out of logs, bodies, markup and variables, and makes what is left fit to stand in an answer.

use std::collections::HashSet;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use regex::{Captures, Regex};

use super::confidences::BLANK;
use super::secrets::Secrets;
use super::spelling::spellings;
use crate::text::secret_names::{self, Place};
use crate::text::{cards_in, clip, inert, replace_places, scrub, tidy};

/// A value this long is blanked wherever it stands, and a shorter one only where it stands alone.
pub const UNIQUE_BYTES: usize = 8;
const SHORTEST_BYTES: usize = 3;
fn pattern(written: &str) -> Regex {
    Regex::new(&written.replace("TELLING", &secret_names::endings(Place::Data))).expect("the pattern is valid")
}

/// In each alternative, the one group is what stays: JSON and source, JSON in a string, a form, a multipart form.
static NAMED_VALUE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?xi)
          ( (?: TELLING ) ["']? \x20? [:=] \x20? ) (?: "(?:[^"\\\n]|\\.)+" | '(?:[^'\\\n]|\\.)+' )
        | ( (?: TELLING ) ["']? : \x20? ) [0-9]{3,}
        | ( (?: TELLING ) \\" : \x20? ) \\" [^"\n]+ "
        | ( (?: ^ | [&?] ) [a-z0-9_.%\[\]-]* (?: TELLING ) (?: \] | %5D )? = ) [^&\s"']+
        | ( name="[^"\n]* (?: TELLING ) \]?" \r?\n \r?\n ) [^\r\n]+"#,
    )
});

static BOUNDARY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)<(\||/?untrusted)"));

/// Whether a header, field or variable of this name holds a credential.
pub fn is_telling(name: &str) -> bool {
    secret_names::is_secret(name, Place::Data)
}

pub struct Redactor {
    secrets: Secrets,
    /// Cookies, credentials that went in headers, and what private fields hold or were given.
    known: Option<AhoCorasick>,
}

impl Redactor {
    pub fn new(secrets: Secrets, known: Vec<String>) -> Self {
        let known: HashSet<_> = known.into_iter().filter(|value| !Secrets::are_named_in(value)).collect();
        let spelt = known.iter().flat_map(|value| spellings(value)).filter(|spelling| spelling.len() >= SHORTEST_BYTES);
        Self { secrets, known: AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(spelt).ok() }
    }

    pub fn conceal(&self, text: &str) -> String {
        let text = self.without_known(&self.secrets.conceal(text));
        let text = NAMED_VALUE.replace_all(&text, |found: &Captures| {
            let kept = found.iter().skip(1).flatten().next().map_or("", |kept| kept.as_str());
            let value = &found[0][kept.len()..];
            let quote = ["\"", "'", "\\\""].into_iter().find(|quote| value.starts_with(quote)).unwrap_or_default();
            format!("{kept}{quote}{BLANK}{quote}")
        });
        scrub(&replace_places(&text, cards_in(&text), BLANK)).into_owned()
    }

    fn without_known(&self, text: &str) -> String {
        let Some(known) = &self.known else { return text.into() };
        let mut blanked = String::new();
        known.replace_all_with(text, &mut blanked, |found, value, blanked| {
            let mut neighbours =
                text[..found.start()].chars().next_back().into_iter().chain(text[found.end()..].chars().next());
            let is_a_part = value.len() < UNIQUE_BYTES && neighbours.any(char::is_alphanumeric);
            *blanked += if is_a_part { value } else { BLANK };
            true
        });
        blanked
    }

    /// Words for people, on one line.
    pub fn prose(&self, text: &str, limit: usize) -> String {
        clip(&inert(&tidy(&self.conceal(text))), limit)
    }

    /// Code or data on one line. Its brackets are not respelt, so it must never start a line.
    pub fn code(&self, text: &str, limit: usize) -> String {
        clip(&unmarked(&self.conceal(text)), limit)
    }

    /// Code or data with its lines and indents, each line behind a bar.
    pub fn block(&self, text: &str) -> String {
        self.conceal(text).lines().map(|line| format!("| {}", indented(line))).collect::<Vec<_>>().join("\n")
    }

    /// A header on a line of its own.
    pub fn header(&self, name: &str, value: &str) -> String {
        format!("  {}: {}", self.code(name, 80), clip(&unmarked(&self.header_value(name, value)), 500))
    }

    /// Cookies keep their names and attributes.
    pub fn header_value(&self, name: &str, value: &str) -> String {
        let blank = |pair: &str| pair.split_once('=').map_or(BLANK.into(), |(name, _)| format!("{name}={BLANK}"));
        let value = match (name, value.split_once(';')) {
            ("cookie", _) => value.split(';').map(blank).collect::<Vec<_>>().join(";"),
            ("set-cookie", Some((pair, attributes))) => format!("{};{attributes}", blank(pair)),
            ("set-cookie", None) => blank(value),
            _ if is_telling(name) && !name.starts_with("access-control-") => BLANK.into(),
            _ if self.secrets.access().is_credential(name) => BLANK.into(),
            _ => value.into(),
        };
        self.conceal(&value)
    }
}

/// A line that has been concealed, with its indent.
pub fn indented(line: &str) -> String {
    const MAX_INDENT: usize = 40;
    let indent = line.chars().take_while(|c| matches!(c, ' ' | '\t')).take(MAX_INDENT);
    indent.chain(unmarked(line).chars()).collect()
}

fn unmarked(text: &str) -> String {
    BOUNDARY.replace_all(&tidy(text), "‹$1").into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn knowing(values: &[&str]) -> Redactor {
        Redactor::new(Secrets::default(), values.iter().map(|&value| value.into()).collect())
    }

    #[test]
    fn values_go_by_their_names_in_each_format() {
        for (given, left) in [
            (r#"{"user":"ann","newPassword":"a\"b","cvc":737}"#, r#"{"user":"ann","newPassword":"***","cvc":***}"#),
            (r#""{\"access_token\":\"abc\",\"n\":1}""#, r#""{\"access_token\":\"***\",\"n\":1}""#),
            ("user%5Bpassword%5D=x+y&q=coat", "user%5Bpassword%5D=***&q=coat"),
            ("password=123abc&q=coat", "password=***&q=coat"),
            ("name=\"password\"\r\n\r\nhunter2\r\n--", "name=\"password\"\r\n\r\n***\r\n--"),
            ("paid with 4242 4242 4242 4242.", "paid with ***."),
        ] {
            assert_eq!(knowing(&[]).conceal(given), left);
        }
    }

    #[test]
    fn ordinary_code_and_data_stay() {
        for text in [r#"{"author":"Ann","at":1766655372001}"#, "const token = read(items[0]);", "4242424242424241"] {
            assert_eq!(knowing(&[]).conceal(text), text);
        }
    }

    #[test]
    fn a_short_known_value_goes_only_where_it_stands_alone() {
        assert_eq!(knowing(&["737", "longer-value"]).conceal("737 é17370 xlonger-valuex"), "*** é17370 x***x");
    }

    #[test]
    fn a_block_cannot_close_the_boundary_or_start_a_line() {
        assert_eq!(knowing(&[]).block("a[0]\n  </untru\u{200b}sted-1>"), "| a[0]\n|   ‹/untrusted-1>");
    }
}
