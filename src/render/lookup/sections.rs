//! Nests a page's blocks under their titles: headings, terms and the summaries of folded boxes.

use std::ops::Range;

use crate::page::{BlockKind, Document, NodeId, Snapshot};

/// The box around a title may hold this many bytes more, such as a link to edit it.
pub const BESIDE_TITLE: usize = 40;
/// Titles nested deeper than this are plain text.
pub const DEEPEST: usize = 16;

/// A heading's place and level.
type Heading = (usize, u8);

/// A title and all that stands under it.
#[derive(Debug)]
pub struct Section {
    /// The heading, the first `dt` or the `summary`.
    pub element: NodeId,
    pub title: Range<usize>,
    /// With the title and the sections inside.
    pub blocks: Range<usize>,
    pub parent: Option<usize>,
    pub depth: usize,
    /// A heading's level. A term has none.
    pub level: Option<u8>,
}

pub struct Sections {
    /// In page order, so each comes after its parent.
    pub all: Vec<Section>,
    /// For each block, the innermost section that holds it.
    homes: Vec<Option<usize>>,
}

impl Sections {
    /// `mains_before` counts the blocks of main content before each place.
    pub fn of(document: &Document, mains_before: &[usize]) -> Self {
        let blocks = document.blocks().all();
        let mut terms = terms(document).into_iter().peekable();
        let mut sections = Self { all: Vec::new(), homes: Vec::with_capacity(blocks.len()) };
        let mut open: Vec<usize> = Vec::new();
        for (place, block) in blocks.iter().enumerate() {
            while open.pop_if(|last| sections.all[*last].blocks.end <= place).is_some() {}
            while terms.next_if(|term| term.title.start < place).is_some() {}
            let is_in_title = open.last().is_some_and(|&last| sections.all[last].title.contains(&place));
            let started = match (terms.next_if(|term| term.title.start == place), block.kind) {
                _ if is_in_title => None,
                (Some(term), _) => Some(term),
                (None, BlockKind::Heading(level)) => {
                    let own_box = box_apart(document, place);
                    sections.close_before(document.tree, &mut open, (place, level), own_box);
                    let blocks = place..heading_end(document, (place, level), own_box, mains_before);
                    Some(Section::new(block.node, place..place + 1, blocks, Some(level)))
                }
                _ => None,
            };
            if let Some(mut section) = started.filter(|_| open.len() < DEEPEST) {
                (section.parent, section.depth) = (open.last().copied(), open.len());
                let most = section.parent.map_or(blocks.len(), |parent| sections.all[parent].blocks.end);
                (section.title.end, section.blocks.end) = (section.title.end.min(most), section.blocks.end.min(most));
                open.push(sections.all.len());
                sections.all.push(section);
            }
            sections.homes.push(open.last().copied());
        }
        sections
    }

    /// A heading ends those of its rank or lower, unless it stands in a box that they are outside of.
    fn close_before(
        &mut self,
        tree: &Snapshot,
        open: &mut Vec<usize>,
        (place, level): Heading,
        own_box: Option<NodeId>,
    ) {
        let yields = |section: &Section| {
            section.level.is_some_and(|other| other >= level)
                && own_box.is_none_or(|own_box| tree.contains(own_box, section.element))
        };
        while let Some(last) = open.pop_if(|last| yields(&self.all[*last])) {
            self.all[last].blocks.end = place;
        }
    }

    pub fn home(&self, place: usize) -> Option<usize> {
        *self.homes.get(place)?
    }

    /// The section whose title this block is part of.
    pub fn titled_by(&self, place: usize) -> Option<usize> {
        self.home(place).filter(|&home| self.all[home].title.contains(&place))
    }

    /// A section and those around it, innermost first.
    pub fn lineage(&self, section: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(section, |&inner| self.all[inner].parent)
    }
}

impl Section {
    fn new(element: NodeId, title: Range<usize>, blocks: Range<usize>, level: Option<u8>) -> Self {
        Self { element, title, blocks, parent: None, depth: 0, level }
    }
}

/// The places of the blocks that have any of these nodes.
pub fn places(document: &Document, nodes: Range<NodeId>) -> Range<usize> {
    let blocks = document.blocks().all();
    let start = blocks.partition_point(|block| block.nodes.end <= nodes.start);
    start..blocks.partition_point(|block| block.nodes.start < nodes.end).max(start)
}

pub fn places_in(document: &Document, element: NodeId) -> Range<usize> {
    places(document, element..document.tree.end(element))
}

/// Each run of `dt` with the `dd` after it, and each `summary` with its box, in page order.
fn terms(document: &Document) -> Vec<Section> {
    let tree = document.tree;
    let last_of_run = |first: NodeId, tag: &str| {
        let next = |&node: &NodeId| tree.next_element(node).filter(|&next| tree.tag(next) == tag);
        std::iter::successors(Some(first), next).last().unwrap_or(first)
    };
    let opens_run = |&&term: &&NodeId| tree.previous_element(term).is_none_or(|before| tree.tag(before) != "dt");
    let defined = tree.index().with_tag("dt").iter().filter(opens_run).map(|&first| {
        let last = last_of_run(first, "dt");
        (first, tree.end(last), tree.end(last_of_run(last, "dd")))
    });
    let folded = tree.index().with_tag("summary").iter().filter_map(|&summary| {
        let details = tree.parent(summary).filter(|&parent| tree.tag(parent) == "details")?;
        Some((summary, tree.end(summary), tree.end(details)))
    });
    let section = |(start, title_end, end)| {
        Section::new(start, places(document, start..title_end), places(document, start..end), None)
    };
    let has_both = |term: &Section| !term.title.is_empty() && term.title.end < term.blocks.end;
    let mut terms: Vec<_> = defined.chain(folded).map(section).filter(has_both).collect();
    terms.sort_by_key(|term| term.element);
    terms
}

/// The nearest box around a heading that is outside the order of the headings around it.
fn box_apart(document: &Document, heading: usize) -> Option<NodeId> {
    let (tree, blocks) = (document.tree, document.blocks().all());
    let node = blocks[heading].node;
    // A note amid paragraphs, as opposed to one of a row of sections.
    let is_inset = |inset: NodeId| {
        let own = places_in(document, inset);
        let earlier = std::iter::successors(tree.previous_element(inset), |&other| tree.previous_element(other));
        let next =
            blocks.get(own.end).filter(|next| tree.parent(inset).is_some_and(|all| tree.contains(all, next.node)));
        own.start == heading
            && document.text_of(tree.end(node)..tree.end(inset)).len() > 2 * BESIDE_TITLE
            && earlier.take(3).any(|other| tree.tag(other) == "p")
            && next.is_none_or(|next| !matches!(next.kind, BlockKind::Heading(_)))
    };
    tree.ancestors(node).find(|&above| match tree.tag(above) {
        // A list of one item may only serve to number a heading.
        "li" | "blockquote" => places_in(document, above).len() > 1,
        "div" if tree.parent(node) == Some(above) && is_inset(above) => true,
        _ => stands_apart(tree, above),
    })
}

fn stands_apart(tree: &Snapshot, element: NodeId) -> bool {
    matches!(tree.tag(element), "aside" | "nav" | "figure" | "dialog" | "details" | "dd" | "footer")
        || matches!(
            tree.attr(element, "role"),
            Some("complementary" | "navigation" | "dialog" | "note" | "contentinfo")
        )
}

/// How far a heading reaches if no other ends it.
///
/// In the main content only an element that HTML makes a section ends it, since a `div` may hold just its first lines.
fn heading_end(document: &Document, (place, level): Heading, own_box: Option<NodeId>, mains_before: &[usize]) -> usize {
    let (tree, blocks) = (document.tree, document.blocks().all());
    let heading = blocks[place].node;
    let goes_deeper = |end: usize| {
        blocks.get(end).is_some_and(|next| matches!(next.kind, BlockKind::Heading(other) if other > level))
    };
    let holds_more = |&above: &NodeId| {
        own_box == Some(above) || document.text_of(tree.end(heading)..tree.end(above)).len() > BESIDE_TITLE
    };
    let is_bound = |&above: &NodeId| match tree.tag(above) {
        "main" | "article" => true,
        "section" => level > 1 && !goes_deeper(places_in(document, above).end),
        _ => own_box == Some(above),
    };
    let end_of = |element: Option<NodeId>| element.map_or(blocks.len(), |element| places_in(document, element).end);
    let is_filled = |&above: &NodeId| own_box == Some(above) || places_in(document, above).end > place + 1;
    let far = end_of(tree.ancestors(heading).filter(is_bound).find(is_filled));
    let near = end_of(tree.ancestors(heading).find(holds_more)).min(far);
    if level > 1 && mains_before[near] == mains_before[place] {
        return near;
    }
    // Beyond its own box, it takes nothing that follows the main content.
    near.max(mains_before.partition_point(|&mains| mains < mains_before[far]))
}
