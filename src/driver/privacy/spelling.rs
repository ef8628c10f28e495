//! The forms in which a page may repeat a value.

use std::ops::{Range, RangeInclusive};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// A value as it is, and as addresses, JSON, HTML and Base64 write it.
pub fn spellings(value: &str) -> Vec<String> {
    let in_form: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
    let in_component = [("+", "%20"), ("%21", "!"), ("%27", "'"), ("%28", "("), ("%29", ")"), ("%7E", "~")];
    let in_json = serde_json::Value::from(value).to_string();
    vec![
        value.to_owned(),
        crate::text::tidy(value),
        in_component.iter().fold(in_form.clone(), |text, (from, to)| text.replace(from, to)),
        in_form,
        utf8_percent_encode(value, NON_ALPHANUMERIC).to_string(),
        in_json[1..in_json.len() - 1].to_owned(),
        html_escape::encode_quoted_attribute(value).into_owned(),
        BASE64_STANDARD_NO_PAD.encode(value),
    ]
    .into_iter()
    .filter(|spelling| !spelling.is_empty())
    .collect()
}

/// A number or a code, which a page may group as it likes. It holds the letters and digits alone.
#[derive(Clone)]
pub struct Code(Vec<u8>);

impl Code {
    const LENGTHS: RangeInclusive<usize> = 6..=40;
    /// One this long is itself whatever stands in and around it. A shorter one could be part of an amount.
    const UNMISTAKABLE: usize = 12;
    /// Markup may indent each group.
    const LONGEST_GAP: usize = 200;

    pub fn of(value: &str) -> Option<Self> {
        let signs: Vec<u8> = value.bytes().filter(u8::is_ascii_alphanumeric).collect();
        let is_code = Self::LENGTHS.contains(&signs.len())
            && signs.iter().any(u8::is_ascii_digit)
            && value.chars().all(|sign| sign.is_ascii_alphanumeric() || sign.is_whitespace() || "-.".contains(sign));
        is_code.then_some(Self(signs))
    }

    /// Where a text has it, in any grouping.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        let (first, mut places) = (self.0[0], Vec::<Range<usize>>::new());
        let is_free = |sign: Option<&u8>| self.is_unmistakable() || !sign.is_some_and(u8::is_ascii_alphanumeric);
        for start in memchr::memchr2_iter(first.to_ascii_lowercase(), first.to_ascii_uppercase(), text.as_bytes()) {
            if places.last().is_none_or(|last| last.end <= start) && is_free(text.as_bytes()[..start].last()) {
                let end = self.end(text, start).filter(|&end| is_free(text.as_bytes().get(end)));
                places.extend(end.map(|end| start..end));
            }
        }
        places
    }

    fn is_unmistakable(&self) -> bool {
        self.0.len() >= Self::UNMISTAKABLE
    }

    fn end(&self, text: &str, start: usize) -> Option<usize> {
        let parts = |sign: char| match self.is_unmistakable() {
            true => !sign.is_alphanumeric(),
            false => sign.is_whitespace() || sign.is_control() || sign == '-',
        };
        self.0.iter().try_fold(start, |at, wanted| {
            let (gap, sign) = text[at..].char_indices().take(Self::LONGEST_GAP).find(|(_, sign)| !parts(*sign))?;
            sign.eq_ignore_ascii_case(&char::from(*wanted)).then_some(at + gap + 1)
        })
    }
}
