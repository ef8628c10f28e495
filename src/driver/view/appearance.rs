//! Finds what looks different in two views whose text and controls are the same: a style, a picture, a position.

use super::look::View;
use crate::page::{NodeId, Snapshot};

/// The attributes that change how an HTML element looks. In SVG, any may.
const DRAWN: [&str; 9] =
    ["class", "style", "src", "srcset", "value", "aria-valuenow", "aria-current", "aria-sort", "data-state"];

pub fn change_of_appearance(before: &View, after: &View) -> Option<String> {
    let (then, now) = (&*before.snapshot, &*after.snapshot);
    let (were, are) = (drawn_elements(then), drawn_elements(now));
    let differs = |&(&(old, in_svg), &(new, _)): &(&(NodeId, bool), &(NodeId, bool))| {
        then.tag(old) != now.tag(new)
            || then.depth(old) != now.depth(new)
            || !looks(then, old, in_svg).eq(looks(now, new, in_svg))
    };
    if were.len() != are.len() {
        let place = were.iter().zip(&are).position(|pair| differs(&pair)).unwrap_or(were.len().min(are.len()));
        let (view, node) = if are.len() > were.len() { (after, are[place].0) } else { (before, were[place].0) };
        return Some(format!("Only the look changed, at {}", view.name_of(node)));
    }
    let changed: Vec<_> = were.iter().zip(&are).filter(differs).map(|(old, new)| (old.0, new.0)).collect();
    let rect = |tree: &Snapshot, node| tree.live(node).and_then(|live| live.rect).unwrap_or_default();
    let has_moved = |&&(old, new): &&(NodeId, NodeId)| {
        let (was, is) = (rect(then, old), rect(now, new));
        then.viewport() == now.viewport() && (was.x - is.x).abs() + (was.y - is.y).abs() > 2.0
    };
    if let Some(&(old, new)) = changed.iter().find(has_moved) {
        let (was, is) = (rect(then, old), rect(now, new));
        return Some(format!("Moved by {:.0},{:.0} px: {}", is.x - was.x, is.y - was.y, after.name_of(new)));
    }
    // Of two siblings that swap a style, the one that has gained it is the news.
    let length = |tree: &Snapshot, node| looks(tree, node, false).map(str::len).sum::<usize>();
    let innermost = changed.iter().zip(changed.iter().skip(1).map(Some).chain([None]));
    let innermost =
        innermost.filter(|(one, next)| next.is_none_or(|next| !now.contains(one.1, next.1))).map(|(one, _)| one);
    let (_, node) = innermost.min_by_key(|&&(old, new)| length(now, new) <= length(then, old))?;
    Some(format!("Only the look changed, at {}", after.name_of(*node)))
}

/// The elements that take up room, and whether each is a part of a drawing.
fn drawn_elements(tree: &Snapshot) -> Vec<(NodeId, bool)> {
    let (mut drawn, mut svg_end) = (Vec::new(), 0);
    for node in tree.ids().filter(|&node| tree.is_element(node)) {
        svg_end = if tree.tag(node) == "svg" { svg_end.max(tree.end(node)) } else { svg_end };
        let has_box = |live: &&crate::page::Live| {
            live.rect.is_some_and(|rect| rect.width.max(rect.height) > 1.0 && (node < svg_end || rect.area() > 1.0))
        };
        if tree.live(node).filter(has_box).is_some_and(|live| !live.style.invisible) {
            drawn.push((node, node < svg_end));
        }
    }
    drawn
}

fn looks(tree: &Snapshot, node: NodeId, in_svg: bool) -> impl Iterator<Item = &str> {
    let drawn =
        tree.attributes(node).filter(move |(name, value)| !value.is_empty() && (in_svg || DRAWN.contains(&&***name)));
    drawn.map(|(_, value)| value)
}
