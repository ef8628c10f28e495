//! The patterns of `--include` and `--exclude`.

use std::str::FromStr;

use percent_encoding::percent_decode_str;
use regex::{Regex, RegexBuilder};
use url::{Position, Url};

/// What only a regular expression would hold.
const REGEX_SIGNS: [&str; 9] = ["^", "$", "(", "[", "|", "\\", "{", ".*", ".+"];

/// A piece of an address, a wildcard pattern or a regular expression, told apart by their signs.
#[derive(Debug, Clone)]
pub struct AddressPattern {
    regex: Regex,
    /// It is held against the scheme and the host too.
    is_of_whole: bool,
}

impl FromStr for AddressPattern {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let written = Some(written.trim()).filter(|text| !text.is_empty()).ok_or("a pattern cannot be empty")?;
        let is_regex = REGEX_SIGNS.iter().any(|sign| written.contains(sign)) && !written.starts_with('*');
        let source = if is_regex { written.to_owned() } else { of_wildcards(written) };
        let regex = RegexBuilder::new(&source).case_insensitive(true).build();
        let regex = regex.map_err(|cause| format!("it is read as a regular expression, and is none: {cause}"))?;
        let host = written.split('/').next().filter(|first| written.contains('/') && first.contains(['.', ':']));
        let names_host = host.is_some_and(|host| host.contains(char::is_alphanumeric));
        Ok(Self { regex, is_of_whole: written.contains("://") || names_host })
    }
}

fn of_wildcards(written: &str) -> String {
    let pieces: Vec<_> = written.split('*').map(regex::escape).collect();
    let start = if written.starts_with('/') { "^" } else { "" };
    let end = if pieces.len() > 1 { "([?].*)?$" } else { "" };
    format!("{start}{}{end}", pieces.join(".*"))
}

impl AddressPattern {
    pub fn matches(&self, url: &Url) -> bool {
        let text = if self.is_of_whole { url.as_str() } else { &url[Position::BeforePath..] };
        self.regex.is_match(text) || self.regex.is_match(&percent_decode_str(text).decode_utf8_lossy())
    }
}
