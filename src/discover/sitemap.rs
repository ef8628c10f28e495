//! Reads a sitemap entry by entry, within the limits of the sitemaps.org protocol. It holds no more than one entry.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

/// After gunzip.
pub const MAX_BYTES: usize = 50 << 20;
const MAX_ENTRIES: usize = 50_000;
const MAX_ADDRESS: usize = 2048;

/// The form of a sitemap.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// XML that lists pages.
    Urlset,
    /// XML that lists further sitemaps.
    Index,
    /// One address on each line.
    Text,
    /// An RSS 2.0 feed.
    Rss,
    /// An Atom feed.
    Atom,
}

/// A page, or a child of an index.
#[derive(Debug, PartialEq, Serialize, JsonSchema)]
pub struct Entry {
    #[schemars(with = "String")]
    #[serde(serialize_with = "as_text")]
    pub url: Url,
    /// When it last changed, as the site wrote that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lastmod: Option<String>,
}

fn as_text<S: serde::Serializer>(url: &Url, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(url.as_str())
}

/// Why a sitemap ends early. The entries before it hold.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("it is no sitemap: neither such XML nor a list of addresses")]
    OtherFormat,
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error("{MAX_BYTES} bytes in a sitemap")]
    TooLarge,
    #[error("{MAX_ENTRIES} entries in a sitemap")]
    TooMany,
}

/// Gives the entries of a sitemap, gzipped or not, and then at most one fault.
pub struct Sitemap<'r> {
    pub kind: Kind,
    pub is_gzip: bool,
    /// How many entries so far had no http(s) address.
    pub skipped: usize,
    reader: quick_xml::Reader<BufReader<Box<dyn Read + Send + 'r>>>,
    /// The first line of a list, which told its kind.
    first: Option<Written>,
    depth: usize,
    seen: usize,
    has_ended: bool,
}

#[derive(Default)]
struct Written {
    address: String,
    date: String,
}

impl<'r> Sitemap<'r> {
    /// Reads as far as is needed to know its kind.
    pub fn open(mut source: impl Read + Send + 'r) -> Result<Self, Fault> {
        let mut magic = Vec::new();
        source.by_ref().take(2).read_to_end(&mut magic)?;
        let (is_gzip, source) = (magic == [0x1f, 0x8b], Cursor::new(magic).chain(source));
        let plain: Box<dyn Read + Send + 'r> =
            if is_gzip { Box::new(flate2::read::MultiGzDecoder::new(source)) } else { Box::new(source) };
        let bounded = Bounded(plain.take(MAX_BYTES as u64 + 1));
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bounded);
        let mut text = BufReader::new(Box::new(text) as Box<dyn Read + Send + 'r>);
        while text.fill_buf()?.first().is_some_and(u8::is_ascii_whitespace) {
            let blank = text.buffer().len() - text.buffer().trim_ascii_start().len();
            text.consume(blank);
        }
        let (is_xml, mut reader) = (text.buffer().starts_with(b"<"), quick_xml::Reader::from_reader(text));
        reader.config_mut().expand_empty_elements = true;
        // Many sites leave the `&` of a query as it is.
        reader.config_mut().allow_dangling_amp = true;
        let mut sitemap =
            Self { kind: Kind::Text, is_gzip, skipped: 0, reader, first: None, depth: 0, seen: 0, has_ended: false };
        if is_xml {
            (sitemap.kind, sitemap.depth) = (sitemap.root()?, 1);
        } else {
            sitemap.first = Some(sitemap.line()?.filter(|line| line.url().is_some()).ok_or(Fault::OtherFormat)?);
        }
        Ok(sitemap)
    }

    fn root(&mut self) -> Result<Kind, Fault> {
        loop {
            return match self.reader.read_event_into(&mut Vec::new())? {
                Event::Start(tag) => match tag.local_name().as_ref() {
                    "urlset" => Ok(Kind::Urlset),
                    "sitemapindex" => Ok(Kind::Index),
                    "rss" => Ok(Kind::Rss),
                    "feed" => Ok(Kind::Atom),
                    _ => Err(Fault::OtherFormat),
                },
                Event::Eof => Err(Fault::OtherFormat),
                _ => continue,
            };
        }
    }

    fn line(&mut self) -> Result<Option<Written>, Fault> {
        let mut address = String::new();
        while address.trim().is_empty() {
            address.clear();
            if self.reader.get_mut().read_line(&mut address)? == 0 {
                return Ok(None);
            }
        }
        Ok(Some(Written { address, date: String::new() }))
    }

    /// Only an entry's own children count, since the `loc` of its image or video lies deeper.
    fn element(&mut self) -> Result<Option<Written>, Fault> {
        let (level, [entry_name, address_name, date_name]) = match self.kind {
            Kind::Index => (2, ["sitemap", "loc", "lastmod"]),
            Kind::Rss => (3, ["item", "link", "pubDate"]),
            Kind::Atom => (2, ["entry", "link", "updated"]),
            _ => (2, ["url", "loc", "lastmod"]),
        };
        let (mut buffer, mut entry, mut text) = (Vec::new(), None::<Written>, String::new());
        while self.depth > 0 {
            buffer.clear();
            match (self.reader.read_event_into(&mut buffer)?, &mut entry) {
                (Event::Start(tag), entry) => {
                    self.depth += 1;
                    text.clear();
                    match (entry, tag.local_name().as_ref()) {
                        (entry, name) if self.depth == level && name == entry_name => *entry = Some(Written::default()),
                        (Some(entry), "link") if self.kind == Kind::Atom && self.depth == level + 1 => {
                            entry.fill_address(page_of(&tag).unwrap_or_default());
                        }
                        _ => {}
                    }
                }
                (Event::End(tag), open) => {
                    self.depth -= 1;
                    match (open, tag.local_name().as_ref()) {
                        (Some(_), _) if self.depth < level => return Ok(entry),
                        (Some(_), _) if self.depth > level => {}
                        (Some(entry), name) if name == address_name => entry.fill_address(std::mem::take(&mut text)),
                        (Some(entry), name) if name == date_name => entry.date = std::mem::take(&mut text),
                        _ => {}
                    }
                }
                (Event::Text(piece), Some(_)) => text.push_str(&piece),
                (Event::CData(piece), Some(_)) => text.push_str(&piece),
                // No entity of the file's own is expanded, so an address that needs one is none.
                (Event::GeneralRef(name), Some(_)) => {
                    text.push_str(unescape(&format!("&{};", &*name)).as_deref().unwrap_or("\u{fffd}"));
                }
                (Event::Eof, _) => return Err(Fault::Damaged("it ends before its elements are closed".into())),
                _ => {}
            }
        }
        Ok(None)
    }

    fn entry(&mut self) -> Result<Option<Entry>, Fault> {
        loop {
            let written = match self.first.take() {
                Some(first) => Some(first),
                None if self.kind == Kind::Text => self.line()?,
                None => self.element()?,
            };
            let Some(written) = written else { return Ok(None) };
            self.seen += 1;
            if self.seen > MAX_ENTRIES {
                return Err(Fault::TooMany);
            }
            let lastmod = Some(written.date.trim().to_owned()).filter(|date| (1..=64).contains(&date.len()));
            match written.url() {
                Some(url) => return Ok(Some(Entry { url, lastmod })),
                None => self.skipped += 1,
            }
        }
    }
}

impl Iterator for Sitemap<'_> {
    type Item = Result<Entry, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.has_ended { None } else { self.entry().transpose() };
        self.has_ended = !matches!(next, Some(Ok(_)));
        next
    }
}

impl Written {
    fn fill_address(&mut self, address: String) {
        if self.address.trim().is_empty() {
            self.address = address;
        }
    }

    fn url(&self) -> Option<Url> {
        let address = self.address.trim();
        let is_whole = address.len() < MAX_ADDRESS && !address.contains(['\u{fffd}', '\n', '\r']);
        Url::parse(address).ok().filter(|url| is_whole && matches!(url.scheme(), "http" | "https"))
    }
}

/// Where an Atom link leads, if that is the entry's own page.
fn page_of(link: &BytesStart) -> Option<String> {
    let value = |name| Some(unescape(&link.try_get_attribute(name).ok()??.value).ok()?.into_owned());
    value("href").filter(|_| value("rel").is_none_or(|relation| relation == "alternate"))
}

/// Fails where a plain limit would pass for the end.
struct Bounded<R>(io::Take<R>);

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        if self.0.limit() == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::FileTooLarge { Self::TooLarge } else { Self::Damaged(error.to_string()) }
    }
}

impl From<quick_xml::Error> for Fault {
    fn from(error: quick_xml::Error) -> Self {
        match error {
            quick_xml::Error::Io(cause) if cause.kind() == io::ErrorKind::FileTooLarge => Self::TooLarge,
            // Its message may quote a name of any length.
            error => Self::Damaged(crate::text::clip(&error.to_string(), 200)),
        }
    }
}
