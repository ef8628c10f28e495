//! Shares out the words of a line among its amounts, so that each can be judged by its own.

use std::ops::Range;

use super::amount::price_text_without;
use super::label::line_of;
use crate::page::document::Document;
use crate::page::snapshot::NodeId;
use crate::text::MoneyReader;

/// The bytes of a line that are read on each side of a node.
const REACH: usize = 48;
/// Stands for an amount that is not the node's own.
const OTHER: char = '\u{fffc}';
const OPENERS: [char; 4] = ['(', '[', '（', '【'];
const CLOSERS: [char; 4] = [')', ']', '）', '】'];
const BREAKS: [char; 10] = [',', ';', '|', '·', '•', '，', '、', '；', '–', '—'];

/// Each amount of a node with the words that go with it, less those that are crossed out or lie in one of its `peers`,
/// which are in document order. A node whose number has no currency is one phrase.
pub fn phrases(document: &Document, node: NodeId, peers: &[NodeId], reader: MoneyReader) -> Vec<String> {
    let (tree, extent, line) = (document.tree, document.extent(node), line_of(document, node));
    let [first_inside, first_after] = [node + 1, extent.end].map(|at| peers.partition_point(|&peer| peer < at));
    let inside = &peers[first_inside..first_after];
    let in_peer = |text: NodeId| {
        inside[..inside.partition_point(|&peer| peer <= text)].last().is_some_and(|&peer| tree.contains(peer, text))
    };
    let own = price_text_without(document, node, in_peer, OTHER.encode_utf8(&mut [0; 4]));

    let previous = peers[..peers.partition_point(|&peer| peer < node)].last().copied();
    let previous = previous.filter(|&peer| tree.end(peer) > line.start && !tree.contains(peer, node));
    let next = peers.get(first_after).copied().filter(|&peer| peer < line.end);
    let (before, after) = (
        words_before(document, line.start..extent.start, node, previous),
        words_after(document, extent.end..line.end, node, next),
    );
    let (head, tail) = (before.len() + 1, before.len() + own.len() + 2);
    let text = format!("{before} {own} {after}");
    // Each part is read by itself, lest a number beside the node run into one of its own.
    let parts = [(before.as_str(), 0), (own.as_str(), head), (after.as_str(), tail)];
    let mut spans: Vec<_> = parts.iter().flat_map(|&(part, start)| places(part, start, reader)).collect();
    spans.sort_by_key(|span| span.start);

    let cut = |gap: Range<usize>| gap.start + cut(&text[gap.start..gap.end.max(gap.start)]);
    let is_own = |span: &Range<usize>| (head..tail).contains(&span.start) && !text[span.start..].starts_with(OTHER);
    let phrase = |index: usize| {
        let span = &spans[index];
        let start = index.checked_sub(1).map_or(0, |earlier| cut(spans[earlier].end..span.start));
        let end = spans.get(index + 1).map_or(text.len(), |later| cut(span.end..later.start));
        let [lead, amount, trail] =
            [start.min(span.start)..span.start, span.clone(), span.end..end].map(|at| &text[at]);
        let joined = trimmed(&format!("{lead}{amount}{trail}"));
        let reads_alike = reader.read(&joined) == reader.read(amount);
        if reads_alike { joined } else { trimmed(&format!("{} | {amount} | {}", lead.trim(), trail.trim())) }
    };
    let found: Vec<_> = (0..spans.len()).filter(|&index| is_own(&spans[index])).map(phrase).collect();
    if found.is_empty() { vec![trimmed(&text.replace(OTHER, "|"))] } else { found }
}

/// Where the amounts of a text stand, counted from `start`.
fn places(text: &str, start: usize, reader: MoneyReader) -> Vec<Range<usize>> {
    let others = text.match_indices(OTHER).map(|(at, other)| at..at + other.len());
    let spans = reader.placed(text).into_iter().map(|(span, _)| span).chain(others);
    spans.map(|span| start + span.start..start + span.end).collect()
}

/// The widest element that holds `node` and not `other`.
fn box_of(document: &Document, node: NodeId, other: NodeId) -> NodeId {
    let tree = document.tree;
    tree.lineage(node).take_while(|&above| !tree.contains(above, other)).last().unwrap_or(node)
}

/// Words in an element around one amount alone are that amount's. Only those between two such elements are in doubt.
fn words_before(document: &Document, nodes: Range<NodeId>, node: NodeId, peer: Option<NodeId>) -> String {
    let from = |start: NodeId| last_bytes(document.text_of(start.clamp(nodes.start, nodes.end)..nodes.end), REACH);
    match peer.map(|peer| (from(box_of(document, node, peer)), document.tree.end(box_of(document, peer, node)))) {
        None => from(nodes.start).to_owned(),
        Some((boxed, _)) if has_words(boxed) => boxed.to_owned(),
        Some((_, start)) => format!("{OTHER} {}", from(start)),
    }
}

fn words_after(document: &Document, nodes: Range<NodeId>, node: NodeId, peer: Option<NodeId>) -> String {
    let up_to = |end: NodeId| first_bytes(document.text_of(nodes.start..end.clamp(nodes.start, nodes.end)), REACH);
    match peer.map(|peer| (up_to(document.tree.end(box_of(document, node, peer))), box_of(document, peer, node))) {
        None => up_to(nodes.end).to_owned(),
        Some((boxed, _)) if has_words(boxed) => boxed.to_owned(),
        Some((_, end)) => format!("{} {OTHER}", up_to(end)),
    }
}

/// How many bytes of the text between two amounts go with the first. Without punctuation, words label the second.
fn cut(gap: &str) -> usize {
    let mut open = None;
    for (at, c) in gap.char_indices() {
        let parts =
            BREAKS.contains(&c) || c == '+' || (matches!(c, '/' | '-') && has_words(&gap[..at]) && is_loose(gap, at));
        if CLOSERS.contains(&c) {
            return at + c.len_utf8();
        } else if OPENERS.contains(&c) {
            open = open.or(Some(at));
        } else if parts && open.is_none() {
            return at;
        }
    }
    let words = gap.trim();
    // A unit, as in `/kg`, is the first amount's in any case.
    let unit = words.strip_prefix('/').map(|unit| {
        let rest = unit.trim_start_matches(|c: char| !c.is_alphabetic()).trim_start_matches(char::is_alphabetic);
        gap.trim_end().len() - rest.len()
    });
    open.or(unit).unwrap_or(0)
}

/// Whether the ASCII character at a place has a space after it, and so joins no words.
fn is_loose(text: &str, at: usize) -> bool {
    text[at + 1..].starts_with(' ')
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn first_bytes(text: &str, most: usize) -> &str {
    &text[..text.floor_char_boundary(most)]
}

fn last_bytes(text: &str, most: usize) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(most))..]
}

fn trimmed(phrase: &str) -> String {
    let phrase = phrase.trim_start_matches(|c| c == ' ' || c == '/' || BREAKS.contains(&c) || OPENERS.contains(&c));
    phrase.trim_end_matches([' ', '|']).split_whitespace().collect::<Vec<_>>().join(" ")
}
