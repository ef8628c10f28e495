//! Writes Markdown as the page that it describes.

use std::collections::HashMap;
use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::html::{self, Written};
use crate::page::parse::error::PageError;
use crate::page::parse::input::{Input, opening};

const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);

/// A `<` with what may be a tag's name after it, or the start of a comment.
static OPENING: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<(?:(!--)|/?([A-Za-z0-9]+)(?:[ \t\r\n/>]|$))?").expect("the pattern is valid"));

/// For text that comes with neither a type nor a name.
pub fn looks_like_markdown(bytes: &[u8]) -> bool {
    let opening = opening(bytes).replace('\r', "");
    let has_heading = |block: &str| {
        let words = block.trim_start_matches('#');
        block.starts_with('#') && words.starts_with(' ') && !words.trim_end().contains('\n')
    };
    !opening.starts_with('<') && (opening.contains("\n```") || opening.split("\n\n").any(has_heading))
}

pub fn write(input: &Input) -> Result<Written, PageError> {
    input.write(|text| {
        let mut events = with_nothing_lost(Parser::new_ext(text, OPTIONS).collect());
        let title = name_headings(&mut events).unwrap_or_else(|| input.title());
        let mut body = String::new();
        pulldown_cmark::html::push_html(&mut body, events.into_iter());
        html::page("Markdown", &title, &body)
    })
}

/// Front matter, TeX and tags that are not inert HTML, as in `Vec<T>`, become text.
fn with_nothing_lost(mut events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let code = |language: &'static str| Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language.into())));
    let mut is_quoting = false;
    for at in 0..events.len() {
        events[at] = match &events[at] {
            Event::Start(Tag::MetadataBlock(_)) => code("yaml"),
            Event::End(TagEnd::MetadataBlock(_)) => Event::End(TagEnd::CodeBlock),
            Event::Start(Tag::HtmlBlock) if opens_with_other_tag(&events[at + 1..]) => {
                is_quoting = true;
                code("html")
            }
            Event::End(TagEnd::HtmlBlock) if std::mem::take(&mut is_quoting) => Event::End(TagEnd::CodeBlock),
            Event::Html(markup) if is_quoting => Event::Text(markup.clone()),
            Event::Html(markup) | Event::InlineHtml(markup) => Event::InlineHtml(disarmed(markup).into()),
            Event::InlineMath(tex) => Event::Text(format!("${tex}$").into()),
            Event::DisplayMath(tex) => Event::Text(format!("$${tex}$$").into()),
            _ => continue,
        };
    }
    events
}

fn opens_with_other_tag(block: &[Event]) -> bool {
    let first =
        block.iter().find_map(|event| if let Event::Html(line) = event { OPENING.captures(line) } else { None });
    first.is_some_and(|opening| !is_kept(&opening))
}

fn is_kept(opening: &Captures) -> bool {
    opening.get(1).is_some() || opening.get(2).is_some_and(|tag| html::is_inert(tag.as_str()))
}

fn disarmed(markup: &str) -> String {
    let disarm = |opening: &Captures| match &opening[0] {
        kept if is_kept(opening) => kept.to_owned(),
        other => other.replace('<', "&lt;"),
    };
    OPENING.replace_all(markup, disarm).into_owned()
}

/// Gives each heading the id that links to it use. Returns the first main heading.
fn name_headings(events: &mut [Event]) -> Option<String> {
    let (mut title, mut uses) = (None, HashMap::<String, usize>::new());
    for at in 0..events.len() {
        let (before, after) = events.split_at_mut(at + 1);
        let Event::Start(Tag::Heading { level, id, .. }) = &mut before[at] else { continue };
        let inside = after.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let words: String = inside
            .filter_map(|event| if let Event::Text(text) | Event::Code(text) = event { Some(&**text) } else { None })
            .collect();
        let is_kept = |letter: &char| letter.is_alphanumeric() || matches!(letter, '-' | '_');
        let slug: String = words.to_lowercase().replace(' ', "-").chars().filter(is_kept).collect();
        let earlier = *uses.entry(slug.clone()).and_modify(|count| *count += 1).or_default();
        *id = Some(if earlier == 0 { slug } else { format!("{slug}-{earlier}") }.into());
        title = title.or((*level == HeadingLevel::H1).then_some(words));
    }
    title
}
