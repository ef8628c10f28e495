//! Reads `llms.txt` and `llms-full.txt`: Markdown with a title, a quoted summary, and sections that list links.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use schemars::JsonSchema;
use serde::Serialize;
use url::Url;

use super::check::{Check, Outcome};
use super::probe::{Probe, opens_as_html};
use crate::loader::aside;
use crate::text::{clip, tidy};

const MAX_BYTES: usize = 4 << 20;
const LONGEST_TITLE: usize = 200;
const LONGEST_TEXT: usize = 1000;

/// A site's guide for language models.
#[derive(Serialize, JsonSchema)]
pub struct LlmsTxt {
    #[serde(flatten)]
    pub check: Check,
    #[serde(flatten)]
    content: Option<Content>,
}

#[derive(Default, Serialize, JsonSchema)]
struct Content {
    /// How many bytes were read.
    bytes: usize,
    /// Its first heading of the highest level.
    title: Option<String>,
    /// The quotation before its first section.
    summary: Option<String>,
    link_count: usize,
    links: Vec<Link>,
}

/// A link, which is not followed.
#[derive(Serialize, JsonSchema)]
struct Link {
    title: String,
    url: String,
    /// The heading that it stands under.
    #[serde(skip_serializing_if = "Option::is_none")]
    section: Option<String>,
    /// What follows it in its item of a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<String>,
}

pub async fn look(probe: &Probe<'_>, path: &str) -> LlmsTxt {
    let without = |check| LlmsTxt { check, content: None };
    let fetch = async { probe.get(&Probe::resolve(&probe.page, path)?, MAX_BYTES).await };
    let file = match fetch.await {
        Ok(file) => file,
        Err(check) => return without(check),
    };
    let (text, base) = (probe.text(&file), file.fetched.url.clone());
    let is_page = opens_as_html(&file.fetched.body) || file.is_html() && !text.trim_start().starts_with('#');
    let read = aside(move || (!is_page && !text.contains('\0')).then(|| read(&text, &base)).flatten());
    let Some(content) = read.await else {
        return without(file.unfit("it is no Markdown with a heading or a link"));
    };
    let check = if file.fetched.cut_short {
        probe.reach(format!("{MAX_BYTES} bytes in {path}"));
        file.check.ending(Outcome::Found, "only its start was read, so it may have more links")
    } else if content.title.is_none() {
        file.check.ending(Outcome::Found, "it lacks the title that the format asks for")
    } else {
        file.check
    };
    let (bytes, link_count) = (file.fetched.body.len(), content.links.len());
    LlmsTxt { check, content: Some(Content { bytes, link_count, links: probe.listed(content.links), ..content }) }
}

fn read(markdown: &str, base: &Url) -> Option<Content> {
    let (mut content, mut section, mut has_heading) = (Content::default(), None, false);
    // All text so far, and where in it each open element starts.
    let (mut text, mut starts, mut target) = (String::new(), Vec::new(), None);
    // The link that leads the open item of a list, and where its notes start.
    let (mut is_item_open, mut leading) = (false, None::<(usize, usize)>);
    let short = |text: &str, most| Some(clip(&tidy(text), most)).filter(|text| !text.is_empty());
    // Some files start with YAML, whose last line would make a heading of it.
    let options =
        if markdown.starts_with("---") { Options::ENABLE_YAML_STYLE_METADATA_BLOCKS } else { Options::empty() };
    for event in Parser::new_ext(markdown, options) {
        if let Event::Start(Tag::List(_)) | Event::End(TagEnd::Item) = event
            && let Some((link, start)) = leading.take()
        {
            content.links[link].notes =
                short(text[start..].trim_start_matches([':', ' ', '-', '–', '—']), LONGEST_TEXT);
        }
        match event {
            Event::Text(piece) | Event::Code(piece) => text.push_str(&piece),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::Start(tag) => {
                starts.push(text.len());
                is_item_open |= tag == Tag::Item;
                if let Tag::Link { dest_url, .. } = tag {
                    let url = Probe::resolve(base, &dest_url).ok().and(base.join(&dest_url).ok());
                    target = url.filter(|url| matches!(url.scheme(), "http" | "https"));
                }
            }
            Event::End(tag) => {
                let own = &text[starts.pop().unwrap_or_default()..];
                match tag {
                    TagEnd::Heading(HeadingLevel::H1) if content.title.is_none() => {
                        content.title = short(own, LONGEST_TITLE)
                    }
                    TagEnd::Heading(_) => section = short(own, LONGEST_TITLE),
                    TagEnd::BlockQuote(_) if section.is_none() && content.summary.is_none() => {
                        content.summary = short(own, LONGEST_TEXT);
                    }
                    TagEnd::Link if let Some(url) = target.take() => {
                        if std::mem::take(&mut is_item_open) {
                            leading = Some((content.links.len(), text.len()));
                        }
                        let title = short(own, LONGEST_TITLE).unwrap_or_default();
                        content.links.push(Link { title, url: url.into(), section: section.clone(), notes: None });
                    }
                    TagEnd::Paragraph => text.push(' '),
                    TagEnd::Item => is_item_open = false,
                    _ => {}
                }
                has_heading |= matches!(tag, TagEnd::Heading(_));
            }
            _ => {}
        }
    }
    (has_heading || !content.links.is_empty()).then_some(content)
}
