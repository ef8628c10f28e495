//! A page's blocks with their sections, and how any choice of them is written.

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sections::Sections;
use crate::engine::Analysis;
use crate::page::{Block, BlockKind, Document, NodeId, table_of};
use crate::render::prose;
use crate::text::{clip, count_tokens, inert};

const LONGEST_TITLE: usize = 80;

/// Reads parts of one page.
pub struct Reader<'a> {
    pub(super) analysis: &'a Analysis<'a>,
    pub(super) document: &'a Document<'a>,
    pub(super) blocks: &'a [Block],
    pub(super) sections: Sections,
    /// How many blocks of main content come before each place, and before the end.
    mains_before: Vec<usize>,
    /// For each block, the rows of its table that stand together with it. Empty if it is no row.
    tables: Vec<Range<usize>>,
    tokens: Vec<OnceCell<usize>>,
    named_anchors: OnceCell<FxHashMap<&'a str, NodeId>>,
}

impl<'a> Reader<'a> {
    pub fn new(analysis: &'a Analysis<'a>) -> Self {
        let document = analysis.document();
        let blocks = document.blocks().all();
        let mut mains_before = vec![0];
        for judged in analysis.judged_blocks() {
            mains_before.push(mains_before[mains_before.len() - 1] + usize::from(judged.kept));
        }
        let sections = Sections::of(document, &mains_before);
        let (tables, tokens) = (tables(document), vec![OnceCell::new(); blocks.len()]);
        Self { analysis, document, blocks, sections, mains_before, tables, tokens, named_anchors: OnceCell::new() }
    }

    /// The first `a` of each name.
    pub(super) fn named_anchors(&self) -> &FxHashMap<&'a str, NodeId> {
        let tree = self.document.tree;
        let named = |&anchor: &NodeId| Some((tree.attr(anchor, "name")?, anchor));
        self.named_anchors.get_or_init(|| tree.index().with_tag("a").iter().rev().filter_map(named).collect())
    }

    pub(super) fn rows_around(&self, place: usize) -> Range<usize> {
        self.tables[place].clone()
    }

    /// The row above a row that names its columns.
    pub(super) fn header_of(&self, place: usize) -> Option<usize> {
        let rows = Some(&self.tables[place]).filter(|rows| !rows.is_empty())?;
        let named = self.blocks[place].column_names(self.document);
        let named = named.and_then(|names| self.document.blocks().index_of(names.node));
        // Where the markup does not say, two columns are labels and values, and more have a header.
        let is_wide = || self.blocks[rows.start].cells(self.document).nth(2).is_some();
        named.or_else(|| is_wide().then_some(rows.start)).filter(|&header| header < place)
    }

    /// The header to give with a row. One that stands further off is added when the row is written.
    pub(super) fn header_beside(&self, place: usize) -> Option<usize> {
        self.header_of(place).filter(|header| self.tables[place].contains(header))
    }

    pub(super) fn has_main(&self, places: Range<usize>) -> bool {
        self.mains_before[places.end] > self.mains_before[places.start]
    }

    pub(super) fn text(&self, place: usize) -> &'a str {
        self.document.text_of(self.blocks[place].nodes.clone())
    }

    /// The text of neighbouring blocks, on one line.
    pub(super) fn text_in(&self, places: Range<usize>) -> &'a str {
        match &self.blocks[places] {
            [] => "",
            blocks => self.document.text_of(blocks[0].nodes.start..blocks[blocks.len() - 1].nodes.end),
        }
    }

    /// The tokens of the text alone. Markdown adds its marks and addresses.
    pub(super) fn tokens(&self, places: Range<usize>) -> usize {
        places.map(|place| self.tokens[place].get_or_init(|| count_tokens(self.text(place)) + 1)).sum()
    }

    /// How many of these blocks, from the first on, fit into so many tokens.
    pub(super) fn fitting(&self, places: Range<usize>, tokens: usize) -> usize {
        let left = places.scan(tokens, |left, place| {
            *left = left.checked_sub(self.tokens(place..place + 1))?;
            Some(())
        });
        left.count()
    }

    pub(super) fn fits(&self, places: Range<usize>, tokens: usize) -> bool {
        self.fitting(places.clone(), tokens) == places.len()
    }

    pub(super) fn markdown(&self, places: impl IntoIterator<Item = usize>) -> String {
        prose::markdown(self.document, places.into_iter().map(|place| &self.blocks[place])).trim_end().to_owned()
    }

    /// One block of a title, without the sign that links to it.
    pub(super) fn title_line(&self, place: usize) -> &'a str {
        let (tree, text) = (self.document.tree, self.text(place));
        let links = self.blocks[place].nodes.clone().filter(|&node| tree.attr(node, "href").is_some());
        let signs = links.map(|link| self.document.readable(link)).filter(|sign| !sign.contains(char::is_alphanumeric));
        signs.fold(text, |text, sign| text.strip_suffix(sign).or(text.strip_prefix(sign)).unwrap_or(text).trim())
    }

    /// Short, and unable to pass for our own marks.
    pub(super) fn title(&self, section: usize) -> String {
        let places = self.sections.all[section].title.clone();
        let heading = places.clone().find(|&place| matches!(self.blocks[place].kind, BlockKind::Heading(_)));
        let lines: Vec<_> =
            heading.map_or(places, |place| place..place + 1).map(|place| self.title_line(place)).collect();
        let title = lines.join(", ");
        // A call's name says enough, and a part of its arguments nothing.
        let call = title.split_once('(').filter(|(name, _)| !name.ends_with(' ') && title.len() > LONGEST_TITLE);
        inert(&clip(&call.map_or(title.clone(), |(name, _)| format!("{name}(…")), LONGEST_TITLE)).into_owned()
    }

    /// The titles of a section and of those around it, outermost first.
    pub(super) fn path(&self, section: Option<usize>) -> Vec<String> {
        let mut titles: Vec<_> = self.sections.lineage(section).map(|section| self.title(section)).collect();
        titles.reverse();
        titles
    }
}

fn tables(document: &Document) -> Vec<Range<usize>> {
    let table = |block: &Block| (block.kind == BlockKind::Row).then(|| table_of(document.tree, block.node));
    let mut tables = Vec::new();
    for run in document.blocks().all().chunk_by(|a, b| table(a).is_some() && table(a) == table(b)) {
        let places = tables.len()..tables.len() + run.len();
        tables.resize(places.end, if run[0].kind == BlockKind::Row { places } else { 0..0 });
    }
    tables
}

/// Says where a text stands, as in `Care > Washing (#washing)`.
pub(super) fn whereabouts(path: &[String], id: Option<&str>) -> String {
    let id = id.map(|id| format!(" (#{id})")).unwrap_or_default();
    if path.is_empty() { "no section".into() } else { path.join(" > ") + &id }
}
