//! Takes the text of each page of a PDF, and says of a page that gives none why.

use std::collections::BTreeMap;

use pdf_inspector::extractor::{ItemType, extract_text_with_positions_mem_pages};
use pdf_inspector::{
    DetectionConfig, MarkdownOptions, MarkdownProfile, OCR_REASON_INVISIBLE_TEXT_LAYER, OCR_REASON_SCANNED,
    OCR_REASON_SUSPECTED_GARBLED_TEXT, OCR_REASON_VECTOR_TEXT, PdfError, PdfOptions, PdfProcessResult, ScanStrategy,
    TextItem,
};
use serde::{Deserialize, Serialize};

use super::tables::{self, Tables};
use super::{blocks, breaks, streams};
use crate::page::parse::document::html::{element, escape, unread};
use crate::page::parse::limits::Limits;
use crate::text::{clip, tidy};

/// A page that one picture fills and that has fewer letters is a scan with a stamp on it.
const STAMP_LETTERS: usize = 100;

#[derive(Debug, Serialize, Deserialize)]
pub struct Pdf {
    pub title: Option<String>,
    /// As HTML.
    pub body: String,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub enum Fault {
    Encrypted,
    Damaged(String),
    TooLarge,
    TooSlow,
    TooHungry,
    NotStarted(String),
}

impl From<PdfError> for Fault {
    fn from(error: PdfError) -> Self {
        match error {
            PdfError::Encrypted => Self::Encrypted,
            other => Self::Damaged(clip(&tidy(&other.to_string()), 120)),
        }
    }
}

/// What is known of one page.
#[derive(Default)]
struct Page {
    items: Vec<TextItem>,
    markdown: Option<String>,
    /// Why the extractor distrusts it.
    doubts: Vec<String>,
    is_damaged: bool,
}

type Pages = BTreeMap<u32, Page>;

pub fn extract(bytes: &[u8], limits: &Limits) -> Result<Pdf, Fault> {
    // First, since the extractor unpacks without a limit.
    let (document, mut damaged) = (streams::load(bytes, limits.bytes), Vec::new());
    if let Some(document) = &document {
        for page in document.page_iter().take(limits.pages) {
            damaged.push(!streams::is_whole(document, page, limits.bytes)?);
        }
    }
    let found = pdf_inspector::process_pdf_mem_with_options(bytes, detecting(PdfOptions::detect_only(), vec![1]))?;
    let last = found.page_count.min(limits.pages.try_into().unwrap_or(u32::MAX));
    let mut pages: Pages = (1..=last).map(|number| (number, Page::default())).collect();
    pages.values_mut().zip(damaged).for_each(|(page, is_damaged)| page.is_damaged = is_damaged);

    for item in extract_text_with_positions_mem_pages(bytes, Some(&pages.keys().copied().collect()))? {
        pages.entry(item.page).and_modify(|page| page.items.push(item));
    }
    lay_out(bytes, &mut pages)?;
    for (&number, page) in &mut pages {
        if page.doubts(OCR_REASON_INVISIBLE_TEXT_LAYER) && page.markdown.is_none() {
            page.markdown = document.as_ref().and_then(|all| streams::recognised_text(all, number, limits.bytes));
        }
    }
    if pages.values().all(|page| page.is_damaged && page.markdown.is_none()) {
        return Err(Fault::Damaged("none of its pages can be read".into()));
    }

    let count = found.page_count.max(document.as_ref().and_then(streams::declared_pages).unwrap_or_default());
    let tagged = document.as_ref().map(tables::tagged).unwrap_or_default();
    let mut body = format!("<div data-pages=\"{count}\">");
    for (&number, page) in &pages {
        if count > 1 {
            // A link to a page of a PDF ends in `#page=3`.
            body += &format!("<p id=\"page={number}\">— Page {number} —</p>\n");
        }
        body += &page.html(&Tables::of(number, &page.items, &tagged));
        if body.len() > limits.bytes {
            return Err(Fault::TooLarge);
        }
    }
    if last < found.page_count {
        body += &unread("limit", &format!("Pages {} to {count} are past the limit, and were not read", last + 1));
    } else if last < count {
        body += &unread("damaged", &format!("{} of the {count} pages are missing from the file", count - last));
    }
    let heading = || pages.get(&1)?.markdown.as_deref()?.lines().next()?.strip_prefix("# ").map(String::from);
    Ok(Pdf { title: found.title.filter(|title| !title.trim().is_empty()).or_else(heading), body: body + "</div>" })
}

fn detecting(options: PdfOptions, pages: Vec<u32>) -> PdfOptions {
    options.detection(DetectionConfig { strategy: ScanStrategy::Pages(pages), ..DetectionConfig::default() })
}

/// The extractor escapes nothing, so it is asked for no marks that could be taken for the text's own.
fn unmarked() -> MarkdownOptions {
    MarkdownOptions {
        profile: MarkdownProfile::Compact,
        format_urls: false,
        detect_bold: false,
        detect_italic: false,
        ..MarkdownOptions::default()
    }
}

fn process(bytes: &[u8], pages: Vec<u32>) -> Result<PdfProcessResult, PdfError> {
    let markdown = MarkdownOptions { include_page_numbers: true, ..unmarked() };
    let options = PdfOptions::new().markdown(markdown).pages(pages.clone());
    pdf_inspector::process_pdf_mem_with_options(bytes, detecting(options, pages))
}

/// Finds the headings, paragraphs and tables of each page that has text.
fn lay_out(bytes: &[u8], pages: &mut Pages) -> Result<(), PdfError> {
    let whole = process(bytes, pages.keys().copied().collect())?;
    for doubted in whole.ocr_reasons_by_page {
        pages.entry(doubted.page).and_modify(|page| page.doubts = doubted.reasons);
    }
    let mut marked = by_page(&whole.markdown.unwrap_or_default());
    let is_left_out = |(number, page): &(&u32, &Page)| page.letters() > 0 && !marked.contains_key(number);
    let left_out: Vec<u32> = pages.iter().filter(is_left_out).map(|(number, _)| *number).collect();
    if !left_out.is_empty() {
        // A page that is all table gets no mark, and runs on from the one before.
        if !marked.is_empty() {
            marked = by_page(&process(bytes, marked.into_keys().collect())?.markdown.unwrap_or_default());
        }
        let places: Vec<u32> = left_out.iter().map(|number| number - 1).collect();
        let apart = pdf_inspector::extract_pages_markdown_mem(bytes, Some(&places))?.pages;
        let tables = apart.into_iter().filter(|page| page.markdown.starts_with('|'));
        marked.extend(tables.map(|page| (page.page + 1, page.markdown)));
    }
    for (number, page) in pages {
        // The extractor gives up text that stands on a picture, though its letters are sound.
        let is_sound = page.letters() > 0 && !page.has_lost_letters();
        let plain = || is_sound.then(|| pdf_inspector::to_markdown_from_items(page.items.clone(), unmarked()));
        page.markdown = marked.remove(number).or_else(plain);
    }
    Ok(())
}

fn by_page(markdown: &str) -> BTreeMap<u32, String> {
    let (mut pages, mut current) = (BTreeMap::<u32, String>::new(), None);
    for line in markdown.lines() {
        let mark = line.strip_prefix("<!-- Page ").and_then(|rest| rest.strip_suffix(" -->")?.parse().ok());
        if mark > current {
            current = mark;
        } else if let Some(number) = current.filter(|number| !line.is_empty() || pages.contains_key(number)) {
            pages.entry(number).or_default().extend([line, "\n"]);
        }
    }
    pages
}

impl Page {
    fn doubts(&self, reason: &str) -> bool {
        self.doubts.iter().any(|own| own == reason)
    }

    fn characters(&self) -> impl Iterator<Item = char> {
        let texts = self.items.iter().filter(|item| matches!(item.item_type, ItemType::Text | ItemType::FormField));
        texts.flat_map(|item| item.text.chars()).filter(|letter| !letter.is_whitespace())
    }

    fn letters(&self) -> usize {
        self.characters().count()
    }

    /// The extractor's doubt alone also falls on sound pages that are full of signs.
    fn has_lost_letters(&self) -> bool {
        let is_lost = |letter: &char| letter.is_control() || matches!(letter, '\u{fffd}' | '\u{e000}'..='\u{f8ff}');
        let lost = self.characters().filter(is_lost).count();
        self.doubts(OCR_REASON_SUSPECTED_GARBLED_TEXT) && lost * 20 >= self.letters()
    }

    /// Whether a picture takes the place of the text, or of most of it.
    fn is_picture(&self) -> bool {
        let mut pictures = self.items.iter().filter(|item| matches!(item.item_type, ItemType::Image));
        // In points: about half a sheet.
        let is_large = |picture: &TextItem| picture.width * picture.height > 240_000.0;
        let is_doubted = [OCR_REASON_SCANNED, OCR_REASON_VECTOR_TEXT, OCR_REASON_INVISIBLE_TEXT_LAYER];
        match self.letters() {
            0 => pictures.next().is_some() || is_doubted.into_iter().any(|reason| self.doubts(reason)),
            letters => letters < STAMP_LETTERS && pictures.any(is_large),
        }
    }

    fn html(&self, tables: &Tables) -> String {
        let mut html = if self.is_damaged {
            unread("damaged", "This page is damaged, and its text is missing in whole or part")
        } else if self.doubts(OCR_REASON_INVISIBLE_TEXT_LAYER) && self.markdown.is_some() {
            unread("recognised", "This page is scanned, and its text is as the scanner recognised it")
        } else if self.has_lost_letters() {
            unread("characters", "The fonts of this page do not say which letters they draw, so text is missing")
        } else if self.is_picture() {
            unread("scanned", "This page is a scan or a picture, and words in the picture were not read")
        } else if self.markdown.is_none() {
            element("p", "(This page has no text)")
        } else {
            String::new()
        };
        let markdown = self.markdown.as_deref().unwrap_or_default();
        html += &blocks::html(&breaks::restored(markdown, &self.items), tables);
        html + &self.links()
    }

    /// The layout does not tell which words a link lies on, so links follow their page.
    fn links(&self) -> String {
        let targets = self.items.iter().filter_map(|item| match &item.item_type {
            ItemType::Link(url) if url.starts_with("http") => Some(url.as_str()),
            _ => None,
        });
        let targets: indexmap::IndexSet<&str> = targets.collect();
        let links: Vec<_> = targets.into_iter().map(|url| format!("<a href=\"{0}\">{0}</a>", escape(url))).collect();
        if links.is_empty() { String::new() } else { format!("<p>Links on this page: {}</p>\n", links.join(" ")) }
    }
}
