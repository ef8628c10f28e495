//! Writes selectors for an element out of the names that are likely to last.

use super::generated::{is_test_id, looks_generated};
use crate::page::{NodeId, Selector, Snapshot};

/// An element is also named through so many of its nearest ancestors that have a name of their own.
const ANCESTORS: usize = 3;
/// So many of an element's own selectors are used.
const OWN: usize = 4;
/// The cost of needing an ancestor.
const NESTED: i32 = 6;
/// The score of a bare tag, which is of use only under an ancestor.
pub const BARE: i32 = 30;

/// The score of a selector that counts elements.
pub const COUNTED: i32 = 15;

/// A selector, and how likely it is to outlive a redesign.
pub type Scored = (String, i32);

pub fn all(tree: &Snapshot, node: NodeId) -> Vec<Scored> {
    let own: Vec<Scored> = own(tree, node).into_iter().take(OWN).collect();
    let holders =
        tree.ancestors(node).filter_map(|above| self::own(tree, above).into_iter().find(|(_, score)| *score > BARE));
    let nested = holders.take(ANCESTORS).zip(0..).flat_map(|((outer, outer_score), distance)| {
        own.iter().map(move |(inner, score)| (format!("{outer} {inner}"), outer_score.min(*score) - NESTED - distance))
    });
    nested.chain(own.iter().filter(|(_, score)| *score > BARE).cloned()).collect()
}

/// For a card: also its tags down from the nearest ancestor that has a name.
pub fn of_card(tree: &Snapshot, card: NodeId) -> Vec<Scored> {
    let (mut found, mut tags) = (all(tree, card), String::new());
    for (node, above) in tree.lineage(card).zip(tree.ancestors(card)).take_while(|own| is_identifier(tree.tag(own.0))) {
        tags = format!(" > {}{tags}", tree.tag(node));
        let names = own(tree, above).into_iter().filter(|(css, score)| *score > BARE || css == "body").take(OWN);
        let before = found.len();
        found.extend(
            names.map(|(css, score)| (css + &tags, score.min(BARE + NESTED) - tags.matches('>').count() as i32)),
        );
        if found.len() > before {
            break;
        }
    }
    found
}

/// For a part of a card, where a bare tag may do, and a heading's is as good as a name.
pub fn in_card(tree: &Snapshot, node: NodeId) -> Vec<Scored> {
    let score =
        if matches!(tree.tag(node), "h2" | "h3" | "h4" | "h5" | "h6") { BARE + 2 * NESTED } else { BARE - NESTED };
    let bare = is_identifier(tree.tag(node)).then(|| (tree.tag(node).to_owned(), score));
    all(tree, node).into_iter().chain(bare).collect()
}

/// The last resort for a part of a card: its place among the elements below the card, which has a selector.
pub fn by_place(tree: &Snapshot, node: NodeId, (card, css): (NodeId, &str)) -> Option<Scored> {
    let step = |own: NodeId| Some(format!(" > {}", counted(tree, own)?));
    let steps: Vec<String> = tree.lineage(node).take_while(|&own| own != card).map(step).collect::<Option<_>>()?;
    Some((steps.into_iter().rfold(css.to_owned(), |css, step| css + &step), COUNTED))
}

/// An element's tag, with its place among its siblings if others have that tag.
pub fn counted(tree: &Snapshot, node: NodeId) -> Option<String> {
    let tag = Some(tree.tag(node)).filter(|tag| is_identifier(tag))?;
    let twins: Vec<_> = tree.child_elements(tree.parent(node)?).filter(|&twin| tree.tag(twin) == tag).collect();
    let place = twins.iter().position(|&twin| twin == node)? + 1;
    Some(if twins.len() == 1 { tag.to_owned() } else { format!("{tag}:nth-of-type({place})") })
}

/// The elements that a selector finds, in page order.
pub fn select(tree: &Snapshot, selector: &str) -> Vec<NodeId> {
    Selector::parse(selector).map(|own| own.select(tree)).unwrap_or_default()
}

/// Those of some nodes in page order that are `holder` or lie in it.
pub fn inside<'n>(tree: &Snapshot, holder: NodeId, nodes: &'n [NodeId]) -> &'n [NodeId] {
    &nodes[nodes.partition_point(|&node| node < holder)..nodes.partition_point(|&node| node < tree.end(holder))]
}

/// The selectors that look at the element alone, best first.
pub fn own(tree: &Snapshot, node: NodeId) -> Vec<Scored> {
    let (tag, mut found) = (tree.tag(node), Vec::new());
    for (name, value) in tree.attributes(node) {
        let test = |score| is_stable(value).then(|| (format!("[{name}={value}]"), score));
        match &**name {
            "itemprop" => found.extend(test(62)),
            "id" => found.extend(is_stable(value).then(|| (format!("#{value}"), 52))),
            "class" => found.extend(value.split_whitespace().filter_map(class)),
            "type" if tag == "script" && is_quotable(value) => found.push((format!("script[type=\"{value}\"]"), 35)),
            "rel" => found.extend(test(45)),
            name if !is_identifier(name) => {}
            name if is_test_id(name) => {
                found.extend(test(58));
            }
            name if name.starts_with("data-") && value.is_empty() && !looks_generated(name) => {
                found.push((format!("[{name}]"), 48));
            }
            _ => {}
        }
    }
    found.extend(is_identifier(tag).then(|| (tag.to_owned(), if matches!(tag, "h1" | "main") { 55 } else { BARE })));
    found.sort_by_key(|(_, score)| -score);
    found
}

fn class(name: &str) -> Option<Scored> {
    if is_stable(name) {
        // Short names and those with digits tend to be about layout, as `col-6` and `mt-2` are.
        let is_utility = name.len() < 5 || name.contains(|c: char| c.is_ascii_digit());
        return Some((format!(".{name}"), if is_utility { 32 } else { 45 }));
    }
    // CSS modules put a hash after the name that the author chose.
    let chosen = name.rsplit_once("__").or(name.rsplit_once(['_', '-'])).map(|(chosen, _)| chosen);
    chosen.filter(|chosen| chosen.len() >= 5 && is_stable(chosen)).map(|chosen| (format!("[class*={chosen}]"), 38))
}

pub fn is_stable(name: &str) -> bool {
    is_identifier(name) && !looks_generated(name) && name.bytes().filter(u8::is_ascii_digit).count() < 3
}

/// Whether CSS takes a name without quotes or escapes.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}

pub fn is_quotable(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-_:./+".contains(c))
}
