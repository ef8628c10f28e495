//! How some bytes came, and what that says of their format.

use mail_parser::{MessageParser, MimeHeaders};
use mime::Mime;
use url::Url;

use super::document::feed::is_styled;
use super::error::PageError;
use super::html::Parts;
use super::input::{Input, gunzip};
use super::limits::Limits;
use super::readers::{self, Read};
use crate::page::snapshot::Snapshot;
use crate::text::{clip, fits};

/// The types that servers give to any file.
const VAGUE_TYPES: [&str; 4] = ["*/octet-stream", "application/*download", "application/binary", "*/unknown"];

/// The types that a browser shows, of those that pagelens reads as documents.
const SHOWN_TYPES: [&str; 8] =
    ["text/html", "application/pdf", "text/plain", "text/*markdown", "*json", "*xml", "*/javascript", "text/css"];

const ENDINGS: [(&str, &[&str]); 7] = [
    ("application/pdf", &["pdf"]),
    ("text/markdown", &["md", "markdown", "mdx"]),
    ("application/json", &["json", "jsonld", "geojson"]),
    ("application/xml", &["xml", "rss", "atom", "rdf"]),
    ("application/xhtml+xml", &["xhtml", "xht"]),
    ("text/plain", &["txt", "text", "log", "rst", "yaml", "yml", "toml", "jsonl"]),
    ("text/csv", &["csv", "tsv"]),
];

/// All that is known of some bytes but they themselves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Arrival<'a> {
    pub url: Option<&'a str>,
    /// The name of the file that held them.
    pub file: Option<&'a str>,
    /// The headers `Content-Type` and `Content-Disposition`.
    pub content_type: Option<&'a str>,
    pub disposition: Option<&'a str>,
}

/// What a response is said to be, if not a web page or media.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileLabel {
    Pdf,
    /// Another document, or a file of any kind.
    Other,
}

impl Arrival<'_> {
    fn declared_type(&self) -> Option<Mime> {
        self.content_type.and_then(readers::media_type)
    }

    fn specific_type(&self) -> Option<Mime> {
        self.declared_type().filter(|kind| !VAGUE_TYPES.iter().any(|vague| fits(vague, kind.essence_str())))
    }

    fn offered_name(&self) -> Option<String> {
        let header = format!("Content-Disposition: {}\r\n\r\n", self.disposition?);
        Some(MessageParser::default().parse_headers(header.as_bytes())?.attachment_name()?.to_owned())
    }

    fn name_in_address(&self) -> Option<String> {
        Url::parse(self.url?).ok()?.path_segments()?.next_back().map(String::from)
    }

    /// The name to save it under. It is the site's, and may hold anything.
    pub fn file_name(&self) -> String {
        self.offered_name().or_else(|| self.name_in_address()).unwrap_or_default()
    }

    /// By the header, and by a name's ending where that says little: Markdown often comes as plain text.
    ///
    /// A page about a file may have that file's name in its address, so the address does not count for `is_markup`.
    fn media_type(&self, is_markup: bool) -> Option<Mime> {
        let declared = self.specific_type();
        if declared.as_ref().is_some_and(|kind| kind.essence_str() != "text/plain") {
            return declared;
        }
        let addressed = self.name_in_address().filter(|_| !is_markup || declared.is_some());
        let names = [self.file.map(String::from), self.offered_name(), addressed];
        let by_ending = names.into_iter().flatten().find_map(|name| {
            let name = name.to_ascii_lowercase();
            let (_, ending) = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?;
            ENDINGS.iter().find(|(_, endings)| endings.contains(&ending))?.0.parse::<Mime>().ok()
        });
        // Plain text in place of a PDF is a server's message.
        by_ending.filter(|kind| declared.is_none() || *kind == "text/markdown").or(declared)
    }

    fn with_input<T>(
        &self,
        bytes: &[u8],
        parts: &Parts,
        limits: &Limits,
        work: impl FnOnce(Read, &Input) -> Result<T, PageError>,
    ) -> Result<T, PageError> {
        let bytes = &gunzip(bytes, limits.bytes)?;
        let is_markup = super::input::opening(bytes).starts_with('<');
        let read = readers::choose(bytes, self.media_type(is_markup).as_ref())?;
        let declared = self.declared_type();
        let charset = declared.as_ref().and_then(|kind| kind.get_param(mime::CHARSET)).map(|name| name.as_str());
        let name = self.offered_name().or_else(|| self.name_in_address()).or(self.file.map(String::from));
        work(read, &Input { bytes, charset, url: self.url.map(address).transpose()?, name, parts, limits })
    }

    pub fn read(&self, bytes: &[u8], limits: &Limits) -> Result<Snapshot, PageError> {
        self.read_with(bytes, &Parts::default(), limits)
    }

    pub(in crate::page) fn read_with(
        &self,
        bytes: &[u8],
        parts: &Parts,
        limits: &Limits,
    ) -> Result<Snapshot, PageError> {
        self.with_input(bytes, parts, limits, Read::snapshot)
    }

    /// None for what a browser is left to deal with.
    pub fn label(&self) -> Option<FileLabel> {
        match self.media_type(false) {
            Some(kind) if kind.subtype().as_str().ends_with("pdf") => Some(FileLabel::Pdf),
            Some(kind) if kind.type_() == mime::IMAGE || kind.subtype() == mime::EVENT_STREAM => None,
            // Without a type, a browser looks at the bytes, and they may be HTML.
            _ if self.declared_type().is_none() => None,
            Some(kind) => readers::is_document(&kind).then_some(FileLabel::Other),
            None => Some(FileLabel::Other),
        }
    }

    /// Whether it is meant to be saved, and not shown.
    pub fn is_download(&self) -> bool {
        let is_attached = self.disposition.is_some_and(|how| how.trim().to_ascii_lowercase().starts_with("attachment"));
        let is_shown = |kind: Mime| SHOWN_TYPES.iter().any(|shown| fits(shown, kind.essence_str()));
        is_attached || !self.declared_type().is_none_or(is_shown)
    }

    /// The text of a web page, and what was lost in decoding it. None for anything else, such as a PDF or an archive.
    #[cfg(feature = "lightpanda")]
    pub fn as_markup(&self, bytes: &[u8], limits: &Limits) -> Option<(String, Option<crate::text::Damage>)> {
        let markup = self.with_input(bytes, &Parts::default(), limits, |read, input| {
            let is_saved = super::mhtml::is_mhtml(input.bytes) || super::stored::is_stored(input.bytes);
            let decoded = (matches!(read, Read::Page(_)) && !is_saved).then(|| input.decoded()).transpose()?;
            Ok(decoded.map(|decoded| (decoded.text.into_owned(), decoded.damage)))
        });
        markup.ok().flatten()
    }

    /// A document as HTML for a browser to show. None if the bytes are no document.
    pub fn as_page(&self, bytes: &[u8], limits: &Limits) -> Option<Result<String, PageError>> {
        let page = self.with_input(bytes, &Parts::default(), limits, |read, input| match read {
            Read::Document(write) if !is_styled(input.bytes) => Ok(Some(write(input)?.with_damage_noted())),
            _ => Ok(None),
        });
        if matches!(page, Err(PageError::Empty | PageError::Binary)) { None } else { page.transpose() }
    }
}

pub fn address(url: &str) -> Result<Url, PageError> {
    Url::parse(url).map_err(|_| PageError::BadAddress(clip(url, 200)))
}
