//! Gives controls of one role and name the words that tell them apart.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::reading::Action;
use crate::page::{BlockKind, Document, NodeId, Snapshot, is_table_row};
use crate::text::clip;

/// A twin's context is cut to this many characters, or to the second number if it is several cells.
const LONGEST_CONTEXT: usize = 50;
const LONGEST_ROW_TEXT: usize = 70;
/// What is added to a title that rows share.
const MOST_DIFFERENCES: usize = 2;
const LONGEST_DIFFERENCE: usize = 30;
/// A link of fewer bytes is a tag or a command rather than its row's title.
const SHORTEST_TITLE: usize = 16;
/// An element with more bytes of text, or more controls, is a part of the page unless it repeats.
const LARGEST_ROW: usize = 1000;
const MOST_IN_ROW: usize = 6;
/// Many groups of twins may share one large holder, so only its start is read.
const MOST_NODES_READ: usize = 600;

pub fn tell_twins_apart(document: &Document, actions: &mut [Action]) {
    let mut groups: FxHashMap<(&str, &str, bool), Vec<&Action>> = FxHashMap::default();
    for action in actions.iter().filter(|action| !action.repeat && action.alike.is_none()) {
        groups.entry((action.role, &action.name, action.covered)).or_default().push(action);
    }
    let landmarks = Landmarks::of(document, actions);
    let mut contexts: FxHashMap<NodeId, String> = FxHashMap::default();
    for mut group in groups.into_values().filter(|group| group.len() > 1) {
        group.sort_unstable_by_key(|action| action.node);
        let twins = Twin::all(document, &group, &landmarks);
        let names = names(&twins);
        let areas_differ = group.iter().any(|action| action.area != group[0].area);
        for (action, name) in group.iter().zip(names) {
            let name = name.or_else(|| action.area.clone().filter(|_| areas_differ));
            contexts.extend(name.map(|name| (action.node, name)));
        }
    }
    actions.iter_mut().for_each(|action| action.context = contexts.remove(&action.node));
}

/// A title that rows share, such as a status, tells nothing. Then their first words may, or else what differs.
fn names(twins: &[Twin]) -> Vec<Option<String>> {
    let short = |text: Option<&str>| text.map(|text| clip(text, LONGEST_CONTEXT));
    let any_shared = |names: &[Option<String>]| {
        let mut seen = FxHashSet::default();
        names.iter().flatten().any(|name| !seen.insert(name))
    };
    let titles: Vec<_> = twins.iter().map(|twin| twin.title().map(|title| twin.numbered(title))).collect();
    if !any_shared(&titles) {
        return titles;
    }
    let openings: Vec<_> = twins.iter().map(|twin| short(twin.first_words())).collect();
    if !any_shared(&openings) && openings.iter().all(Option::is_some) {
        return openings;
    }
    let parts: Vec<_> = twins.iter().map(Twin::parts).collect();
    let mut names = titles.clone();
    let mut namesakes: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, title) in titles.iter().enumerate().filter_map(|(index, title)| Some((index, title.as_deref()?))) {
        namesakes.entry(title).or_default().push(index);
    }
    for rows in namesakes.into_values().filter(|rows| rows.len() > 1) {
        let differences = differences(&rows.iter().map(|&row| parts[row].as_slice()).collect::<Vec<_>>());
        for (&row, own) in rows.iter().zip(differences) {
            names[row] = names[row].take().map(|title| [vec![title], own].concat().join(" | "));
        }
    }
    names
}

/// For each of several rows, the first parts that not all have, and among them the one that fewest have.
fn differences(rows: &[&[&str]]) -> Vec<Vec<String>> {
    let (mut holders, mut readings) = (FxHashMap::<&str, usize>::default(), FxHashMap::<String, Vec<&str>>::default());
    for part in rows.iter().flat_map(|parts| parts.iter().copied().collect::<FxHashSet<_>>()) {
        *holders.entry(part).or_default() += 1;
    }
    holders.keys().for_each(|part| readings.entry(clip(part, LONGEST_DIFFERENCE)).or_default().push(*part));
    // Parts that open alike are shown from the word in which they differ.
    let shared = |alike: &[&str]| {
        let length = |other: &&str| alike[0].bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
        let end = alike[0].floor_char_boundary(alike.iter().map(length).min().unwrap_or_default());
        alike[0][..end].rfind(' ').filter(|space| end - space < LONGEST_DIFFERENCE / 2).map_or(end, |space| space + 1)
    };
    let starts: FxHashMap<&str, usize> =
        readings.iter().filter(|(_, alike)| alike.len() > 1).map(|(short, alike)| (&**short, shared(alike))).collect();
    let shown = |part: &str| {
        let short = clip(part, LONGEST_DIFFERENCE);
        let rest = starts.get(&*short).map(|&start| &part[start..]).filter(|rest| !rest.is_empty());
        rest.map_or(short, |rest| format!("…{}", clip(rest, LONGEST_DIFFERENCE)))
    };
    let own = |parts: &&[&str]| -> Vec<String> {
        let mut differing: Vec<&str> = parts.iter().copied().filter(|part| holders[part] < rows.len()).collect();
        let rarest = (0..differing.len()).min_by_key(|&place| holders[differing[place]]);
        if let Some(rarest) = rarest.filter(|&rarest| rarest >= MOST_DIFFERENCES) {
            differing.swap(MOST_DIFFERENCES - 1, rarest);
        }
        differing.into_iter().take(MOST_DIFFERENCES).map(shown).collect()
    };
    rows.iter().map(own).collect()
}

/// Nodes in page order, so that those in an element are found without a walk through it.
struct Landmarks {
    controls: Vec<NodeId>,
    headings: Vec<NodeId>,
    headlines: Vec<NodeId>,
}

impl Landmarks {
    fn of(document: &Document, actions: &[Action]) -> Self {
        let sorted = |mut nodes: Vec<NodeId>| {
            nodes.sort_unstable();
            nodes
        };
        let worded = |tags: &[&str]| {
            let nodes = tags.iter().flat_map(|tag| document.tree.index().with_tag(tag)).copied();
            sorted(nodes.filter(|&node| document.readable(node).contains(char::is_alphanumeric)).collect())
        };
        Self {
            controls: sorted(actions.iter().map(|action| action.node).collect()),
            headings: worded(&["h1", "h2", "h3", "h4", "h5", "h6", "legend"]),
            headlines: worded(&["h1"]),
        }
    }
}

fn among(sorted: &[NodeId], range: Range<NodeId>) -> &[NodeId] {
    let place = |bound: NodeId| sorted.partition_point(|&node| node < bound);
    &sorted[place(range.start)..place(range.end)]
}

struct Twin<'d> {
    document: &'d Document<'d>,
    landmarks: &'d Landmarks,
    node: NodeId,
    /// The largest element that holds it and no other twin.
    holder: NodeId,
    /// The holder is no row but a part of the page, whose words are not about any one control in it.
    is_in_the_open: bool,
}

impl<'d> Twin<'d> {
    /// `group` is in page order.
    fn all(document: &'d Document<'d>, group: &[&Action], landmarks: &'d Landmarks) -> Vec<Self> {
        let tree = document.tree;
        let beside = |index: usize| [index.wrapping_sub(1), index + 1].into_iter().filter(|&other| other < group.len());
        let holder = |index: usize| {
            let is_its_own = |&above: &NodeId| !beside(index).any(|other| tree.contains(above, group[other].node));
            tree.lineage(group[index].node).take_while(is_its_own).last().unwrap_or(group[index].node)
        };
        let holders: Vec<NodeId> = (0..group.len()).map(holder).collect();
        let twin = |(index, &holder): (usize, &NodeId)| {
            let is_large = document.readable(holder).len() > LARGEST_ROW
                || among(&landmarks.controls, holder..tree.end(holder)).len() > MOST_IN_ROW;
            let repeats =
                is_table_row(tree, holder) || beside(index).any(|other| are_alike(tree, holder, holders[other]));
            Self { document, landmarks, node: group[index].node, holder, is_in_the_open: is_large && !repeats }
        };
        holders.iter().enumerate().map(twin).collect()
    }

    /// The nodes of its holder that are neither in it nor around it.
    fn others(&self) -> impl Iterator<Item = NodeId> {
        let tree = self.document.tree;
        let is_apart = move |&inner: &NodeId| !tree.contains(self.node, inner) && !tree.contains(inner, self.node);
        tree.descendants(self.holder).take(MOST_NODES_READ).filter(is_apart)
    }

    fn words(&self, node: NodeId) -> Option<&'d str> {
        let text = self.document.text_of(node..self.document.tree.end(node));
        Some(text).filter(|text| text.contains(char::is_alphanumeric))
    }

    /// What names its row: a heading, the main link or the first words.
    fn title(&self) -> Option<&'d str> {
        let tree = self.document.tree;
        let is_apart = |&&heading: &&NodeId| !tree.contains(self.node, heading) && !tree.contains(heading, self.node);
        if self.is_in_the_open {
            let headline = among(&self.landmarks.headlines, self.holder..self.node).iter().find(is_apart);
            let nearest = || among(&self.landmarks.headings, self.holder..self.node).iter().rfind(is_apart);
            return self.words(*headline.or_else(nearest)?);
        }
        let heading = among(&self.landmarks.headings, tree.descendants(self.holder)).iter().find(is_apart);
        let links = self.others().filter(|&inner| tree.tag(inner) == "a").filter_map(|link| self.words(link));
        (heading.and_then(|&heading| self.words(heading)))
            .or_else(|| links.filter(|text| text.len() >= SHORTEST_TITLE).max_by_key(|text| text.len()))
            .or_else(|| self.first_words())
    }

    fn texts(&self) -> impl Iterator<Item = (NodeId, &'d str)> {
        let shows = |&inner: &NodeId| !self.document.tree.is_element(inner) && self.document.is_visible(inner);
        let shown = self.others().take_while(|_| !self.is_in_the_open).filter(shows);
        shown.filter_map(|inner| Some((inner, self.words(inner)?)))
    }

    fn first_words(&self) -> Option<&'d str> {
        let tree = self.document.tree;
        let lettered = self.texts().find(|(_, text)| text.starts_with(char::is_alphabetic));
        let (first, text) = lettered.or_else(|| self.texts().next())?;
        // A short cell is read whole, though its text may come in many pieces.
        let mut cells = tree.child_elements(self.holder).take_while(|_| is_table_row(tree, self.holder));
        let cell = cells.find(|&cell| tree.contains(cell, first) && !tree.contains(cell, self.node));
        Some(cell.and_then(|cell| self.words(cell)).filter(|cell| cell.len() <= LONGEST_CONTEXT).unwrap_or(text))
    }

    /// A title with the cells of figures before it, among which may be the record's number.
    fn numbered(&self, title: &str) -> String {
        let cells = if is_table_row(self.document.tree, self.holder) { self.parts() } else { Vec::new() };
        let place = cells.iter().position(|cell| cell.starts_with(char::is_alphabetic));
        match place.filter(|&place| place > 0 && cells[place] == title) {
            Some(place) => clip(&cells[..=place].join(" | "), LONGEST_ROW_TEXT),
            None => clip(title, LONGEST_CONTEXT),
        }
    }

    /// Its row's cells, or else its texts.
    fn parts(&self) -> Vec<&'d str> {
        match self.document.blocks().get(self.holder).filter(|block| block.kind == BlockKind::Row) {
            Some(row) => row.cells(self.document).filter_map(|cell| self.words(cell)).collect(),
            None => self.texts().map(|(_, text)| text).collect(),
        }
    }
}

fn are_alike(tree: &Snapshot, a: NodeId, b: NodeId) -> bool {
    let shape = |node| (tree.tag(node), tree.attr(node, "class").and_then(|class| class.split_whitespace().next()));
    shape(a) == shape(b)
}
