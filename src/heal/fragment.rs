//! A piece of a page, and what in its tree may not be so on the whole page.

use std::sync::LazyLock;

use regex::Regex;

use crate::driver::plans::offline::{View, view_of};
use crate::page::NodeId;
use crate::{Browser, PageError, Snapshot};

/// shadow-web's client cuts its piece at this many characters, wherever that is.
const CUT_AT_CHARS: usize = 4000;

static FIRST_TAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)^(?:\s|<!--.*?-->|<![^>]*>)*<([a-zA-Z][^\s/>]*)").expect("the pattern is valid"));

pub struct Fragment {
    pub view: View,
    /// The first element that the piece spells out. The parser has added those above it.
    first: Option<NodeId>,
    /// The page goes on where the piece ends.
    pub is_cut: bool,
}

impl Fragment {
    pub fn read(html: &str, browser: &Browser) -> Result<Self, PageError> {
        let tag = FIRST_TAG.captures(html).map(|found| found[1].to_lowercase()).unwrap_or_default();
        // Outside a table, the parser would drop these tags.
        let opening = match tag.as_str() {
            "caption" | "tbody" | "td" | "tfoot" | "th" | "thead" | "tr" => "<table>",
            _ => "",
        };
        let page = Snapshot::from_html_within(&format!("{opening}{html}"), None, &browser.options().limits)?;
        let first = page.index().with_tag(&tag).first().copied();
        let is_cut = html.chars().count() == CUT_AT_CHARS;
        Ok(Self { view: view_of(page, browser), first, is_cut })
    }

    /// Whether a selector for the page can reach a control, and all of its label is here.
    pub fn holds_whole(&self, node: NodeId) -> bool {
        let tree = &self.view.snapshot;
        let is_last = !tree.descendants(node).is_empty() && tree.end(node) as usize == tree.node_count();
        !(self.is_cut && is_last || tree.ancestors(node).any(|above| matches!(tree.tag(above), "iframe" | "frame")))
    }

    /// Whether the page has this element too. The client wraps a piece that has several roots in a bare one.
    pub fn is_real(&self, node: NodeId) -> bool {
        let tree = &self.view.snapshot;
        let is_bare = tree.attributes(node).next().is_none();
        let is_added = match self.first {
            Some(first) if first == node => matches!(tree.tag(node), "div" | "span"),
            first => first.is_some_and(|first| tree.contains(node, first)),
        };
        tree.is_element(node) && !(is_bare && (is_added || matches!(tree.tag(node), "html" | "body")))
    }

    /// Whether its siblings are here too.
    pub fn has_siblings_of(&self, node: NodeId) -> bool {
        let tree = &self.view.snapshot;
        self.first != Some(node) || tree.next_element(node).is_some()
    }
}
