//! Passes each kind of text in a HAR through the redactor of the logs.

use percent_encoding::percent_decode_str;
use url::form_urlencoded::byte_serialize;

use crate::driver::privacy::redact::Redactor;
use crate::driver::privacy::{BLANK, Confidences};

const ADDRESS_HEADERS: [&str; 6] = ["referer", "location", "content-location", "refresh", "link", ":path"];
const SEPARATORS: [char; 3] = ['?', '&', '#'];
/// An address inside an address is encoded once more.
const DECODINGS: usize = 3;

pub struct Scrubber {
    pub redactor: Redactor,
    pub confidences: Vec<Confidences>,
    /// The names of the user's extra headers. The logs show those that are no credentials, but a file is passed on.
    pub extra_headers: Vec<String>,
}

impl Scrubber {
    pub fn text(&self, text: &str) -> String {
        self.redactor.conceal(text)
    }

    pub fn header(&self, name: &str, value: &str) -> String {
        match name {
            _ if self.extra_headers.iter().any(|extra| extra == name) => BLANK.into(),
            _ if ADDRESS_HEADERS.contains(&name) => self.address(value),
            _ => self.redactor.header_value(name, value),
        }
    }

    pub fn address(&self, address: &str) -> String {
        let concealed = self.text(address);
        let concealed = self.confidences.iter().fold(concealed, |text, session| session.conceal_address(&text, BLANK));
        self.within_parameters(&concealed, DECODINGS)
    }

    /// A form's body is written as a query is.
    pub fn form(&self, body: &str) -> String {
        let concealed = self.address(&format!("?{body}"));
        concealed.strip_prefix('?').unwrap_or(&concealed).to_owned()
    }

    /// A HAR also lists parameters decoded, which may bring out an address or JSON with a credential of its own.
    fn within_parameters(&self, address: &str, decodings: usize) -> String {
        let conceal = |piece: &str| {
            let pair = piece.trim_end_matches(SEPARATORS);
            let Some((name, value)) = pair.split_once('=').filter(|(_, value)| decodings > 0 && value.contains('%'))
            else {
                return piece.to_owned();
            };
            let decoded = percent_decode_str(&value.replace('+', " ")).decode_utf8_lossy().into_owned();
            match self.within_parameters(&self.text(&decoded), decodings - 1) {
                same if same == decoded => piece.to_owned(),
                other => {
                    format!("{name}={}{}", String::from_iter(byte_serialize(other.as_bytes())), &piece[pair.len()..])
                }
            }
        };
        address.split_inclusive(SEPARATORS).map(conceal).collect()
    }
}
