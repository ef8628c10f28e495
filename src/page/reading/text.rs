//! A snapshot as a reader meets it: what shows, what it says, and where its links lead.

use std::cell::OnceCell;
use std::ops::Range;

use html5ever::{LocalName, local_name};
use url::Url;

use super::joint::Joint;
use super::parts::{Part, Parts};
use crate::page::markup::Markups;
use crate::page::sight::{Look, Marks, Sight, looks};
use crate::page::snapshot::{NodeId, Snapshot};
use crate::text::{Scripts, Tidy, split_identifier, tidy};

/// A position in the readable text, with the amount of link text before it.
#[derive(Debug, Clone, Copy, Default)]
struct Offset {
    text: u32,
    linked: u32,
}

/// One walk over a [`Snapshot`], after which the text of any node is a slice.
pub struct PageText<'s> {
    pub tree: &'s Snapshot,
    /// False if some style rules cost too much to apply.
    pub has_all_styles: bool,
    looks: Vec<Look>,
    markup: Markups,
    parts: Parts,
    /// All text that can be seen or revealed, on one line.
    text: String,
    /// Where each node's text starts. It ends where the next node outside it starts.
    offsets: Vec<Offset>,
    base: Option<Url>,
    scripts: OnceCell<Scripts>,
}

impl<'s> PageText<'s> {
    pub fn new(tree: &'s Snapshot, marks: &Marks) -> Self {
        let declared_base = tree.index().with_tag("base").iter().find_map(|&base| tree.attr(base, "href"));
        let base = declared_base.and_then(|href| Url::options().base_url(tree.address()).parse(href).ok());
        let (mut looks, has_all_styles) = looks(tree, marks);
        let mut page = Self {
            tree,
            parts: Parts::of(tree, &marks.markup, &mut looks),
            markup: marks.markup.clone(),
            has_all_styles,
            looks,
            text: String::new(),
            offsets: Vec::with_capacity(tree.node_count() + 1),
            base: base.or_else(|| tree.address().cloned()),
            scripts: OnceCell::new(),
        };
        page.gather_text();
        page
    }

    fn gather_text(&mut self) {
        let tree = self.tree;
        let (mut text, mut linked) = (Tidy::default(), 0);
        // The ends of the enclosing link, code and text-less element, and of the open elements that part words.
        let (mut link_end, mut code_end, mut mute_end, mut parting) = (0, 0, 0, Vec::new());
        self.offsets.push(Offset::default());
        for node in tree.ids() {
            while parting.pop_if(|end| *end <= node).is_some() {
                text.gap();
            }
            let start = text.as_str().len();
            self.offsets.push(Offset { text: start as u32, linked });
            let part = self.part(node);
            if node < mute_end || part == Part::Unread || self.sight(node) == Sight::Hidden {
                continue;
            }
            if let Some(own) = tree.own_text(node) {
                self.push_text(&mut text, node, own, node < code_end);
            } else if let Some(stand_in) = self.parts.stand_in(node) {
                let is_apart = part == Part::Formula { display: true } || self.is_block(node);
                text.push(if is_apart { " " } else { "" });
                text.push(stand_in);
                text.push(if is_apart { " " } else { "" });
            }
            linked += if node < link_end { (text.as_str().len() - start) as u32 } else { 0 };
            match tree.tag(node) {
                "" => continue,
                _ if matches!(part, Part::Formula { .. } | Part::Emoji) => continue,
                "a" if tree.attr_named(node, &local_name!("href")).is_some() => link_end = link_end.max(tree.end(node)),
                _ if matches!(part, Part::Code | Part::Names) => code_end = code_end.max(tree.end(node)),
                _ if self.has_no_prose(node) => mute_end = tree.end(node),
                _ => {}
            }
            if self.parts_words(node) || node >= code_end && self.is_second_link(node) {
                text.gap();
                parting.push(tree.end(node));
            }
        }
        self.offsets.push(Offset { text: text.as_str().len() as u32, linked });
        self.text = text.finish();
    }

    fn push_text(&self, text: &mut Tidy, node: NodeId, own: &str, is_code: bool) {
        if text.touching().is_some() {
            let joint = Joint { tree: self.tree, parts: &self.parts, node, own, before: text.as_str() };
            if !is_code && (joint.starts_word() || joint.starts_fraction() || joint.starts_count()) {
                text.gap();
            } else if joint.starts_cents() {
                text.push(".");
            } else if let Some(exponent) = joint.exponent() {
                return text.push(&exponent);
            }
        }
        text.push(own);
    }

    /// Elements whose text is a value or a fallback, not something that the page says.
    pub fn has_no_prose(&self, node: NodeId) -> bool {
        match self.tree.tag(node) {
            "select" | "textarea" | "video" | "audio" | "object" => true,
            "iframe" => !self.tree.is_live() && self.tree.child_elements(node).next().is_none(),
            "canvas" => !self.tree.is_live(),
            _ => false,
        }
    }

    fn parts_words(&self, node: NodeId) -> bool {
        let tag = self.tree.tag(node);
        self.is_block(node)
            || matches!(tag, "br" | "button" | "label" | "input" | "select" | "img" | "del" | "s" | "strike")
            || self.part(node) == Part::Cell
    }

    /// Links that touch are apart, but for the two halves of `module.Class`.
    fn is_second_link(&self, node: NodeId) -> bool {
        let tree = self.tree;
        let is_stem =
            |text: &str| text.ends_with(['.', ':']) && text.starts_with(char::is_lowercase) && !text.contains(' ');
        tree.tag(node) == "a"
            && tree.previous_sibling(node).is_some_and(|before| tree.tag(before) == "a")
            && !tree.own_text(node - 1).is_some_and(is_stem)
    }

    /// Whether an element starts on a line of its own.
    pub fn is_block(&self, node: NodeId) -> bool {
        match self.tree.tag(node) {
            _ if self.part(node) == Part::Code => true,
            _ if matches!(self.part(node), Part::Unread | Part::Emoji) => false,
            // A browser has kinds of display for these that are not called inline.
            "ruby" | "rb" => false,
            "math" => self.tree.is_live() && self.tree.attr(node, "display") == Some("block"),
            "address" | "article" | "aside" | "blockquote" | "body" | "caption" | "center" | "dd" | "details"
            | "dialog" | "div" | "dl" | "dt" | "fieldset" | "figcaption" | "figure" | "footer" | "form" | "h1"
            | "h2" | "h3" | "h4" | "h5" | "h6" | "header" | "hgroup" | "hr" | "html" | "legend" | "li" | "main"
            | "menu" | "nav" | "ol" | "p" | "pre" | "section" | "summary" | "table" | "tbody" | "td" | "tfoot"
            | "th" | "thead" | "tr" | "ul" => true,
            "" => false,
            "canvas" if !self.tree.descendants(node).is_empty() => self.tree.is_live(),
            _ => {
                self.tree.live(node).is_some_and(|live| live.rect.is_some() && !live.style.inline)
                    && !self.is_initial(node)
            }
        }
    }

    /// A large first letter floats, and so is a block to a browser.
    fn is_initial(&self, node: NodeId) -> bool {
        let tree = self.tree;
        let is_letter = |text: &str| text.chars().count() <= 2 && text.ends_with(char::is_uppercase);
        tree.descendants(node).len() == 1
            && tree.own_text(node + 1).is_some_and(is_letter)
            && tree.parent(node).is_some_and(|parent| tree.tag(parent) == "p")
            && tree
                .next_sibling(node)
                .and_then(|next| tree.own_text(next))
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    }

    pub(super) fn part(&self, node: NodeId) -> Part {
        self.parts.get(node)
    }

    pub(super) fn parts(&self) -> &Parts {
        &self.parts
    }

    pub(super) fn markup(&self) -> &Markups {
        &self.markup
    }

    pub fn look(&self, node: NodeId) -> Look {
        self.looks[node as usize]
    }

    pub fn sight(&self, node: NodeId) -> Sight {
        self.look(node).sight
    }

    pub fn is_visible(&self, node: NodeId) -> bool {
        self.sight(node) == Sight::Visible
    }

    /// The readable text of a range of nodes.
    pub fn text_of(&self, nodes: Range<NodeId>) -> &str {
        let [start, end] = [nodes.start, nodes.end].map(|node| self.offsets[node as usize].text as usize);
        let text = &self.text[start..end];
        text.strip_prefix(' ').unwrap_or(text)
    }

    /// The readable text of a text node, with the space that parts it from the text before.
    pub fn spaced_text(&self, node: NodeId) -> &str {
        self.spaced_text_of(node..node + 1)
    }

    pub(super) fn spaced_text_of(&self, nodes: Range<NodeId>) -> &str {
        &self.text[self.text_before(nodes.start)..self.text_before(nodes.end)]
    }

    /// All text under a node, seen or not, without that of nested scripts and styles.
    pub fn held_text(&self, node: NodeId) -> String {
        let mut text = Tidy::default();
        let mut inner = node + 1;
        while inner < self.tree.end(node) {
            match self.tree.own_text(inner) {
                Some(own) => text.push(own),
                None if matches!(self.tree.tag(inner), "script" | "style") => inner = self.tree.end(inner) - 1,
                None if self.parts_words(inner) || self.is_second_link(inner) => text.gap(),
                None => {}
            }
            inner += 1;
        }
        text.finish()
    }

    /// How many bytes of readable text come before a node.
    pub fn text_before(&self, node: NodeId) -> usize {
        self.offsets[node as usize].text as usize
    }

    /// How many bytes of link text come before a node.
    pub(super) fn linked_before(&self, node: NodeId) -> usize {
        self.offsets[node as usize].linked as usize
    }

    /// The readable text of the whole page.
    pub fn whole_text(&self) -> &str {
        &self.text
    }

    pub fn title(&self) -> String {
        let titles = self.tree.index().with_tag("title").iter();
        let mut own =
            titles.filter(|&&title| !self.tree.ancestors(title).any(|n| matches!(self.tree.tag(n), "svg" | "iframe")));
        own.next().map(|&title| tidy(&self.tree.source_text(title))).unwrap_or_default()
    }

    /// The words that the page's author chose for an element: its id, classes, name and test ids.
    pub fn hints(&self, node: NodeId) -> String {
        let mut words = String::with_capacity(64);
        self.write_hints(node, &mut words);
        words
    }

    /// Like [`Self::hints`], over what `words` held.
    pub fn write_hints(&self, node: NodeId, words: &mut String) {
        words.clear();
        self.author_names(node).for_each(|name| split_identifier(name, words));
        words.pop();
    }

    /// The attribute values that [`Self::hints`] takes its words from.
    pub fn author_names(&self, node: NodeId) -> impl Iterator<Item = &'s str> + use<'s> {
        let is_name = |name: &LocalName| {
            matches!(*name, local_name!("id") | local_name!("class") | local_name!("name"))
                || name.starts_with("data-test")
        };
        self.tree.attributes(node).filter(move |(name, _)| is_name(name)).map(|(_, value)| value)
    }

    /// An address made absolute. Without a base it stays as written; scripts and inline data give none.
    pub fn resolve(&self, address: &str) -> Option<String> {
        let address = Some(address.trim()).filter(|address| !address.is_empty())?;
        match Url::options().base_url(self.base.as_ref()).parse(address) {
            Ok(url) if matches!(url.scheme(), "javascript" | "data" | "blob" | "about") => None,
            Ok(url) => Some(url.into()),
            Err(url::ParseError::RelativeUrlWithoutBase) => Some(tidy(address)),
            Err(_) => None,
        }
    }

    pub fn scripts(&self) -> &Scripts {
        self.scripts.get_or_init(|| Scripts::of(&self.title(), &self.text))
    }
}
