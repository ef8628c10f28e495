//! Finds the words at which a document breaks off. They are left out, since `$12` may be the start of `$1299.00`.

use std::collections::HashMap;

/// The elements in which one value can go on, as in `$12<sup>99</sup>`. So can it in any custom element.
const PHRASING: &str = "A ABBR B BDI BDO BIG CITE CODE DATA DEL EM FONT I INS KBD MARK NOBR Q S SAMP SMALL SPAN STRIKE \
    STRONG SUB SUP TIME TT U VAR WBR";

/// A longer text keeps what comes before its last sentence or line.
const LONG_TEXT: usize = 200;
/// So much before the cut is never kept.
const MARGIN: usize = 40;
const MAX_APPENDED: usize = 20;

/// One node of a document, in document order.
pub struct Node<'a> {
    pub parent: Option<usize>,
    /// As the DOM has it: `P`, `#text`, `::before`.
    pub name: &'a str,
    pub text: &'a str,
    /// It takes no room in the flow of the page.
    pub is_aside: bool,
}

/// How many bytes to keep of each text that loses some.
pub fn kept_lengths(nodes: &[Node]) -> HashMap<usize, usize> {
    let (mut kept, mut end) = (HashMap::new(), nodes.len());
    for _ in 0..MAX_APPENDED {
        let Some(last) = nodes[..end].iter().rposition(|node| !node.name.starts_with("::")) else { break };
        drop_last_run(nodes, last, &mut kept);
        // A script may have put a banner after the place where the parser stood.
        let in_body = |&node: &usize| nodes[node].parent.is_some_and(|parent| nodes[parent].name == "BODY");
        let is_aside = |node: usize| {
            nodes[node].is_aside && !matches!(nodes[node].name, "SCRIPT" | "STYLE" | "#text" | "#comment")
        };
        let Some(appended) = lineage(nodes, last).skip_while(|&node| !is_aside(node)).find(in_body) else { break };
        end = appended;
    }
    kept
}

fn drop_last_run(nodes: &[Node], last: usize, kept: &mut HashMap<usize, usize>) {
    let block = block_of(nodes, last);
    for node in (0..=last).rev().take_while(|&node| block_of(nodes, node) == block) {
        let length = whole_part(nodes[node].text);
        kept.insert(node, length);
        if length > 0 {
            break;
        }
    }
}

fn whole_part(text: &str) -> usize {
    if text.len() <= LONG_TEXT {
        return 0;
    }
    let early = &text[..text.floor_char_boundary(text.len() - MARGIN)];
    let ends = [". ", "。", "\n"].map(|end| early.rfind(end).map_or(0, |at| at + end.len()));
    ends.into_iter().max().unwrap_or_default()
}

fn lineage(nodes: &[Node], node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| nodes[node].parent)
}

fn block_of(nodes: &[Node], node: usize) -> Option<usize> {
    let goes_on = |name: &str| {
        name.starts_with(['#', ':'])
            || name.contains('-')
            || PHRASING.split(' ').any(|tag| tag.eq_ignore_ascii_case(name))
    };
    lineage(nodes, node).find(|&node| !goes_on(nodes[node].name))
}
