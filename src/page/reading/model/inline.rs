//! Reads a run of nodes as inlines: pieces of text, code and formulas, each with one style.

use std::ops::Range;
use std::rc::Rc;

use super::line::Detail;
use super::{icon, script, tex};
use crate::page::reading::block::{Block, BlockKind};
use crate::page::reading::parts::Part;
use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::{Shift, tidy};

#[derive(Debug, Clone, PartialEq)]
pub struct Inline {
    /// What parts it from the inline before.
    pub gap: Gap,
    pub content: Content,
    pub weight: Weight,
    pub struck: bool,
    /// An absolute address, where the page has one of its own.
    pub link: Option<Rc<str>>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Space,
    Line,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    /// It may hold line breaks, but starts and ends with no white space.
    Text(String),
    Code(String),
    Formula {
        tex: String,
        display: bool,
    },
    /// The label of a mark that leads to a footnote.
    Note(String),
    Picture(NodeId),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Weight {
    pub strong: bool,
    pub emphasis: bool,
}

impl Gap {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Space => " ",
            Self::Line => "\n",
        }
    }
}

impl Block {
    /// The inlines of a paragraph, a heading or an item.
    pub fn inlines(&self, document: &Prose, detail: Detail) -> Vec<Inline> {
        Reader::new(document, self, detail).read(self.nodes.clone())
    }
}

/// What the open elements make of the text in them.
#[derive(Clone, Default)]
struct Setting {
    end: NodeId,
    weight: Weight,
    link: Option<Rc<str>>,
    is_code: bool,
    /// The end of the element is the end of a line.
    is_line: bool,
}

pub(super) struct Reader<'d> {
    document: &'d Prose<'d>,
    detail: Detail,
    kind: BlockKind,
    /// A heading or row that shows on a live page leaves out a closed menu inside it.
    only_visible: bool,
    inlines: Vec<Inline>,
    gap: Gap,
    setting: Setting,
}

impl<'d> Reader<'d> {
    pub fn new(document: &'d Prose<'d>, block: &Block, detail: Detail) -> Self {
        let is_undivided = matches!(block.kind, BlockKind::Row | BlockKind::Heading(_));
        let only_visible =
            detail == Detail::Brief && is_undivided && document.tree.is_live() && document.is_visible(block.node);
        let (inlines, gap, setting) = Default::default();
        Self { document, detail, kind: block.kind, only_visible, inlines, gap, setting }
    }

    pub fn read(mut self, nodes: Range<NodeId>) -> Vec<Inline> {
        let (document, tree) = (self.document, self.document.tree);
        self.setting = Setting { end: nodes.end, link: self.enclosing_link(&nodes), ..Setting::default() };
        let (mut outer, mut node) = (Vec::new(), nodes.start);
        while node < nodes.end {
            while self.setting.end <= node
                && let Some(setting) = outer.pop()
            {
                if std::mem::replace(&mut self.setting, setting).is_line {
                    self.gap = Gap::Line;
                }
            }
            if document.sight(node) == Sight::Hidden && !tree.is_element(node) || self.take(node) {
                node = tree.end(node);
                continue;
            }
            if let Some(setting) = self.setting_in(node) {
                outer.push(std::mem::replace(&mut self.setting, setting));
            }
            node += 1;
        }
        if self.inlines.iter().all(|inline| matches!(inline.content, Content::Picture(_)))
            && self.kind == BlockKind::Row
        {
            self.name_icons(nodes);
        }
        tex::with_formulas(document, self.inlines)
    }

    /// Reads a node with all that it holds, if it can be read as one.
    fn take(&mut self, node: NodeId) -> bool {
        let (document, tree) = (self.document, self.document.tree);
        let spaced = document.spaced_text_of(node..tree.end(node));
        let is_shown = document.sight(node) != Sight::Hidden && (!self.only_visible || document.is_visible(node));
        let content = match document.part(node) {
            _ if !is_shown && tree.is_element(node) => return document.sight(node) == Sight::Hidden,
            _ if !is_shown || is_permalink(document, node) => None,
            Part::Unread => self.reading(node),
            Part::Formula { display } => Some(Content::Formula { tex: spaced.trim_start().into(), display }),
            Part::Emoji if self.detail == Detail::Words && spaced.is_ascii() => None,
            Part::Emoji => Some(Content::Text(spaced.trim_start().into())),
            _ if !tree.is_element(node) => Some(self.words(spaced.trim_start().into())),
            _ if spaced.is_empty() => return self.take_wordless(node),
            _ => match script::read(document, node, self.detail) {
                Some(Content::Text(text)) => Some(self.words(text)),
                Some(note) => Some(note),
                None => return false,
            },
        };
        // Rules see a space after struck text, which a comma does not want.
        let is_stop = tree.own_text(node).is_some_and(|own| own.starts_with([',', '.', ';', ')']));
        let hugs = is_stop && self.inlines.last().is_some_and(|last| last.struck) && !document.look(node).struck;
        self.gap = self.gap.max(if spaced.starts_with(' ') && !hugs { Gap::Space } else { Gap::None });
        content.into_iter().for_each(|content| self.push(node, content));
        true
    }

    fn take_wordless(&mut self, node: NodeId) -> bool {
        let document = self.document;
        let content = match document.tree.tag(node) {
            _ if self.detail == Detail::Words => None,
            _ if self.kind == BlockKind::Item && self.inlines.is_empty() || self.kind == BlockKind::Row => {
                icon::sign(document, node).map(|sign| Content::Text(sign.into()))
            }
            _ => None,
        };
        let is_picture = || self.detail == Detail::Whole && !self.setting.is_code && document.is_picture(node);
        if let Some(content) = content.or_else(|| is_picture().then_some(Content::Picture(node))) {
            self.gap = self.gap.max(Gap::Space);
            self.push(node, content);
            self.gap = Gap::Space;
            return true;
        }
        if document.tree.tag(node) == "br" {
            self.gap = Gap::Line;
        }
        document.has_no_prose(node)
    }

    /// A cell without text says what its icons are called.
    fn name_icons(&mut self, nodes: Range<NodeId>) {
        if self.detail != Detail::Words
            && self.inlines.is_empty()
            && let Some(name) = icon::name(self.document, nodes.start)
        {
            self.setting = Setting::default();
            self.push(nodes.start, Content::Text(name));
        }
    }

    /// The reading above a word goes after it, in brackets.
    fn reading(&self, node: NodeId) -> Option<Content> {
        let is_reading = self.detail == Detail::Whole && matches!(self.document.tree.tag(node), "rt" | "rtc");
        let tree = self.document.tree;
        let shown = tree.descendants(node).filter(|&inner| is_reading && self.document.sight(inner) != Sight::Hidden);
        let reading = tidy(&shown.filter_map(|inner| tree.own_text(inner)).collect::<String>());
        (!reading.is_empty()).then(|| Content::Text(format!("({reading})")))
    }

    fn words(&self, text: String) -> Content {
        if self.setting.is_code { Content::Code(text) } else { Content::Text(text) }
    }

    fn setting_in(&mut self, element: NodeId) -> Option<Setting> {
        let (document, tree) = (self.document, self.document.tree);
        let mut setting = Setting { end: tree.end(element), is_line: false, ..self.setting.clone() };
        let is_whole = self.detail == Detail::Whole;
        match tree.tag(element) {
            "code" | "kbd" | "samp" | "tt" => setting.is_code = true,
            "b" | "strong" if is_whole && !setting.is_code => setting.weight.strong = true,
            "i" | "em" if is_whole && !setting.is_code => setting.weight.emphasis = true,
            "a" if is_whole && (!setting.is_code || self.is_all_of_code(element)) => {
                setting.link = self.address(element)
            }
            "li" if self.kind == BlockKind::Row && !document.readable(element).is_empty() => {
                self.end_item(element);
                setting.is_line = true;
            }
            _ => return None,
        }
        Some(setting)
    }

    /// The items of a list in a cell share one line.
    fn end_item(&mut self, next: NodeId) {
        let is_open =
            |last: &Inline| !matches!(&last.content, Content::Text(text) if text.ends_with(['.', ',', ';', ':']));
        if self.detail != Detail::Words && self.inlines.last().is_some_and(is_open) {
            self.gap = Gap::None;
            self.push(next, Content::Text(";".into()));
        }
    }

    fn is_all_of_code(&self, link: NodeId) -> bool {
        let document = self.document;
        let code = document.tree.ancestors(link).find(|&above| document.part(above) == Part::Names);
        code.is_some_and(|code| document.span(code) == document.span(link))
    }

    fn address(&self, link: NodeId) -> Option<Rc<str>> {
        let href = self.document.tree.attr(link, "href").filter(|href| !href.starts_with('#'))?;
        self.document.resolve(href).map(Rc::from)
    }

    /// The link around a whole card. Its headings bear it, and so does its first text.
    fn enclosing_link(&self, nodes: &Range<NodeId>) -> Option<Rc<str>> {
        let (document, tree) = (self.document, self.document.tree);
        let link = tree
            .ancestors(nodes.start)
            .take_while(|_| self.detail == Detail::Whole)
            .find(|&above| tree.tag(above) == "a")?;
        let is_heading = matches!(self.kind, BlockKind::Heading(_));
        self.address(link).filter(|_| is_heading || document.text_before(link) == document.text_before(nodes.start))
    }

    fn push(&mut self, node: NodeId, content: Content) {
        if matches!(&content, Content::Text(text) | Content::Code(text) if text.is_empty()) {
            return;
        }
        // A cell has one line, on which two commands must not read as one.
        let is_code = |content: &Content| matches!(content, Content::Code(_));
        if self.gap == Gap::Line
            && self.kind == BlockKind::Row
            && is_code(&content)
            && self.inlines.last().is_some_and(|last| is_code(&last.content))
        {
            self.push(node, Content::Text("⏎".into()));
            self.gap = Gap::Space;
        }
        let gap = match std::mem::take(&mut self.gap) {
            _ if self.inlines.is_empty() => Gap::None,
            Gap::Line if matches!(self.kind, BlockKind::Row | BlockKind::Heading(_)) => Gap::Space,
            gap => gap,
        };
        let (weight, link, struck) = (self.setting.weight, self.setting.link.clone(), self.document.look(node).struck);
        let last = self.inlines.last_mut().filter(|last| last.link == link && last.struck == struck);
        match (last.map(|last| (&mut last.content, last.weight == weight)), &content) {
            (Some((Content::Text(text), true)), Content::Text(more)) => text.extend([gap.as_str(), more]),
            (Some((Content::Code(code), _)), Content::Code(more)) if gap == Gap::None => *code += more,
            (Some((Content::Code(code), _)), Content::Code(more))
                if gap == Gap::Space && continues_code(self.document, node) =>
            {
                code.extend([" ", more]);
            }
            _ => self.inlines.push(Inline { gap, content, weight, struck, link }),
        }
    }
}

/// Whether there is text before a node in the element that makes it code.
fn continues_code(document: &Prose, node: NodeId) -> bool {
    let code = document.tree.ancestors(node).find(|&above| document.part(above) == Part::Names);
    code.is_some_and(|code| document.text_before(code) < document.text_before(node))
}

/// A lone sign that links to its own heading.
fn is_permalink(document: &Prose, node: NodeId) -> bool {
    matches!(document.text_of(node..document.tree.end(node)), "#" | "¶" | "§" | "🔗")
        && document.tree.attr(node, "href").is_some_and(|href| href.contains('#'))
        && document.tree.parent(node).is_some_and(|parent| document.part(parent) != Part::Script(Shift::Up))
}
