//! The HTML that a document is written in.

use std::borrow::Cow;

use crate::page::parse::error::PageError;
use crate::text::Damage;

/// In a tab the page has its site's origin, where the document itself could run nothing.
const POLICY: &str =
    "default-src 'none'; img-src * data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STYLE: &str = "body { font: 16px/1.5 sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em } \
    pre { white-space: pre-wrap; overflow-wrap: anywhere } img { max-width: 100% } \
    table { border-collapse: collapse } td, th { border: 1px solid #ccc; padding: 2px 8px }";

/// The elements that a document's own HTML may bring. None of them runs, loads a page or swallows what follows it.
const INERT_TAGS: &str = "a abbr b bdi bdo blockquote br caption center cite code col colgroup dd del details dfn div \
    dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p picture pre q rp rt ruby s samp small \
    source span strike strong sub summary sup table tbody td tfoot th thead time tr tt u ul var wbr";

/// A document as a web page.
pub struct Written {
    pub html: String,
    pub damage: Option<Damage>,
}

pub fn is_inert(tag: &str) -> bool {
    INERT_TAGS.split(' ').any(|inert| inert.eq_ignore_ascii_case(tag))
}

/// Fit for text, and for an attribute in double quotes.
pub fn escape(text: &str) -> Cow<'_, str> {
    html_escape::encode_double_quoted_attribute(text)
}

pub fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", escape(text))
}

pub fn code(language: Option<&str>, text: &str) -> String {
    let class = language.map(|language| format!(" class=\"language-{language}\"")).unwrap_or_default();
    format!("<pre><code{class}>{}</code></pre>\n", escape(text))
}

/// Stands in the place of something that was not read.
pub fn unread(why: &str, note: &str) -> String {
    format!("<p data-unread=\"{why}\">({})</p>\n", escape(note))
}

/// `format` names the kind of document to a reader.
pub fn page(format: &str, title: &str, body: &str) -> String {
    format!(
        "<!doctype html><html data-pagelens-document=\"{format}\"><head><meta charset=\"utf-8\">\
         <meta http-equiv=\"content-security-policy\" content=\"{POLICY}\"><title>{}</title><style>{STYLE}</style>\
         </head><body><main>\n{body}</main></body></html>",
        escape(title)
    )
}

/// What a tab shows in place of a document that cannot be read.
pub fn refusal(cause: &PageError) -> String {
    page("unread", "", &unread("all", &format!("Not read: {cause}")))
}

impl Written {
    /// For a browser, which is told nothing but the HTML.
    pub fn with_damage_noted(self) -> String {
        match self.damage {
            Some(damage) => self.html + &unread("characters", &format!("Some characters are lost: {damage}")),
            None => self.html,
        }
    }
}
