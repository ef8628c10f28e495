//! Writes an RSS or Atom feed as a list of its entries, and other XML as it stands.

use feed_rs::model::{Entry, Feed, Link, Text};
use quick_xml::events::Event;

use super::html::{self, Written, escape};
use crate::page::parse::error::PageError;
use crate::page::parse::html::{Syntax, parse};
use crate::page::parse::input::{Input, opening};
use crate::page::parse::limits::Limits;
use crate::page::parse::xml;
use crate::text::tidy;

/// No feed nests deeper, and its parser recurses.
const MAX_DEPTH: usize = 100;
const KEPT_ATTRIBUTES: [&str; 8] = ["href", "src", "alt", "title", "colspan", "rowspan", "start", "value"];

fn is_feed(opening: &str) -> bool {
    xml::root(opening).is_some_and(|root| matches!(&*root, "rss" | "feed" | "rdf"))
}

pub fn is_xml(bytes: &[u8]) -> bool {
    let opening = opening(bytes);
    let is_other = || xml::root(&opening).is_some_and(|root| root != "html") && xml::is_well_formed(bytes);
    is_feed(&opening) || opening.starts_with("<?xml") && is_other()
}

/// Whether a browser makes a page of some XML by itself.
pub fn is_styled(bytes: &[u8]) -> bool {
    let opening = opening(bytes);
    opening.contains("<?xml-stylesheet") && !is_feed(&opening)
}

pub fn write(input: &Input) -> Result<Written, PageError> {
    input.write(|text| {
        feed_page(text, input).unwrap_or_else(|| html::page("XML", &input.title(), &html::code(Some("xml"), text)))
    })
}

/// None unless all of the text reads as a feed.
fn feed_page(text: &str, input: &Input) -> Option<String> {
    // The text is decoded already, whatever its declaration says.
    let declared = text.trim_start().strip_prefix("<?xml ").and_then(|rest| rest.split_once("?>"));
    let text = declared.map_or(text, |(_, rest)| rest);
    if !is_feed(&opening(text.as_bytes())) || xml::depth(text)? > MAX_DEPTH {
        return None;
    }
    let parse = || feed_rs::parser::Builder::new().base_uri(input.url.as_ref()).build().parse(text.as_bytes());
    let Feed { title, description, links, entries, .. } = std::panic::catch_unwind(parse).ok()?.ok()?;
    let extensions = extensions(text).filter(|found| found.len() == entries.len() && !found.is_empty())?;

    let title = title.map_or_else(|| Some(input.title()), |title| words(&title, input.limits))?;
    let mut body = heading("h1", &title, &links);
    if let Some(description) = description {
        body += &blocks(&description.content, is_html(&description), input.limits)?;
    }
    for (entry, extensions) in entries.iter().zip(extensions) {
        body += &format!("<article>{}</article>\n", entry_of(entry, &extensions, input.limits)?);
    }
    Some(html::page("feed", &title, &body))
}

fn entry_of(entry: &Entry, extensions: &[(String, String)], limits: &Limits) -> Option<String> {
    let title = entry.title.as_ref().map_or(Some(String::new()), |title| words(title, limits))?;
    let mut written = heading("h2", &title, &entry.links);

    let date = entry.published.or(entry.updated).map(|date| date.to_string());
    let authors = entry.authors.iter().filter_map(|author| author.name.as_ref().or(author.email.as_ref()));
    // RSS writes `ada@example.com (Ada)`.
    let authors =
        authors.map(|name| name.strip_prefix('(').and_then(|name| name.strip_suffix(')')).unwrap_or(name).to_owned());
    let topics = entry.categories.iter().map(|topic| topic.label.clone().unwrap_or_else(|| topic.term.clone()));
    let credits = date.into_iter().chain(authors).chain(topics).collect::<Vec<_>>().join(" · ");
    written += &html::element("p", &credits);

    let summary = entry.summary.as_ref().map(|summary| (&*summary.content, is_html(summary)));
    let content = entry.content.as_ref();
    let content = content.and_then(|content| Some((content.body.as_deref()?, content.content_type.subty() != "plain")));
    let summary = summary.filter(|(summary, _)| content.is_none_or(|(content, _)| !content.contains(summary.trim())));
    let mut said = format!("{title} {credits}");
    for (text, is_html) in summary.into_iter().chain(content) {
        written += &blocks(text, is_html, limits)?;
        said += text;
    }

    // A number may well be in the text by chance.
    let is_new = |value: &str| value.parse::<f64>().is_ok() || !said.contains(value);
    let further = extensions.iter().filter(|(_, value)| is_new(value));
    let mut items: String = further.map(|(name, value)| html::element("li", &format!("{name}: {value}"))).collect();
    let media =
        entry.media.iter().flat_map(|media| &media.content).filter_map(|file| Some(file.url.as_ref()?.as_str()));
    let enclosed = entry.links.iter().filter(|link| link.rel.as_deref() == Some("enclosure")).map(|link| &*link.href);
    items.extend(media.chain(enclosed).map(|url| format!("<li><a href=\"{0}\">{0}</a></li>", escape(url))));
    Some(format!("{written}<ul>{items}</ul>"))
}

fn heading(tag: &str, title: &str, links: &[Link]) -> String {
    let is_own = |link: &&Link| link.target.is_none() && link.rel.as_deref().is_none_or(|rel| rel == "alternate");
    match links.iter().find(is_own).map(|link| link.href.trim()) {
        Some(href) => {
            let words = if title.is_empty() { href } else { title };
            format!("<{tag}><a href=\"{}\">{}</a></{tag}>\n", escape(href), escape(words))
        }
        None => html::element(tag, title),
    }
}

fn is_html(text: &Text) -> bool {
    text.content_type.subty() != "plain"
}

fn words(text: &Text, limits: &Limits) -> Option<String> {
    if !is_html(text) {
        return Some(tidy(&text.content));
    }
    Some(tidy(&parse(&format!("<body>{}", text.content), Syntax::Xhtml, None, limits).ok()?.source_text(0)))
}

/// An entry's text. Of its HTML only what is inert stays, with every tag closed and the headings below the entry's own.
fn blocks(text: &str, is_html: bool, limits: &Limits) -> Option<String> {
    if !is_html {
        return Some(text.split("\n\n").map(|paragraph| html::element("p", paragraph)).collect());
    }
    let tree = parse(&format!("<body><div>{text}"), Syntax::Xhtml, None, limits).ok()?;
    let (mut written, mut open, mut node) = (String::new(), Vec::new(), 1);
    loop {
        while let Some((_, tag)) = open.pop_if(|(end, _)| *end <= node) {
            written += &format!("</{tag}>");
        }
        if node == tree.end(0) {
            return Some(written);
        }
        let tag = match tree.tag(node) {
            "h1" | "h2" => "h3",
            "article" | "aside" | "footer" | "header" | "main" | "nav" | "section" => "div",
            tag => tag,
        };
        if let Some(text) = tree.own_text(node) {
            written += &escape(text);
        } else if matches!(tag, "script" | "style" | "iframe") {
            node = tree.end(node) - 1;
        } else if html::is_inert(tag) {
            let kept = tree.attributes(node).filter(|(name, _)| KEPT_ATTRIBUTES.contains(&&***name));
            let kept: String = kept.map(|(name, value)| format!(" {}=\"{}\"", &**name, escape(value))).collect();
            written += &format!("<{tag}{kept}>");
            // HTML reads `</br>` as one more break.
            open.extend((tag != "br").then_some((tree.end(node), tag)));
        }
        node += 1;
    }
}

/// For each entry, the texts of its elements from other vocabularies, such as a price. The feed's parser drops those.
fn extensions(text: &str) -> Option<Vec<Vec<(String, String)>>> {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut entries, mut depth_in_entry, mut value) = (Vec::<Vec<_>>::new(), 0, String::new());
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) if depth_in_entry > 0 || matches!(tag.local_name().as_ref(), "item" | "entry") => {
                entries.extend((depth_in_entry == 0).then(Vec::new));
                depth_in_entry += 1;
                value.clear();
            }
            Event::End(tag) if depth_in_entry > 0 => {
                depth_in_entry -= 1;
                let (name, value) = (tag.name(), std::mem::take(&mut value));
                let is_read = matches!(tag.local_name().as_ref(), "date" | "updated" | "encoded");
                if name.prefix().is_some() && !is_read && !value.trim().is_empty() {
                    entries.last_mut()?.push((name.as_ref().to_owned(), value.trim().to_owned()));
                }
            }
            Event::Text(text) => value += &text,
            Event::CData(text) => value += &text,
            Event::GeneralRef(name) => value += &html_escape::decode_html_entities(&format!("&{};", &*name)),
            Event::Eof => return Some(entries),
            _ => {}
        }
    }
}
