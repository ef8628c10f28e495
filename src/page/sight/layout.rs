//! Decides from a browser's boxes and styles which nodes a person can see, scrolling included.

use crate::page::snapshot::{Live, NodeId, Rect, Snapshot};

/// Above this, a box was put out of sight on purpose.
const FAR_ABOVE: f32 = -900.0;
/// A sheet that waits to slide in lies this close under the window.
const JUST_BELOW: f32 = 100.0;
const SMALLEST_FONT: f32 = 2.0;

/// What the elements around a node mean for it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// Scrolling may have moved it past the page's edge.
    scrolled: bool,
    in_frame: bool,
    /// The browser has put off laying it out.
    deferred: bool,
}

/// For each node, whether it shows provided that its ancestors do. `is_marked_hidden` stands in where layout is put off.
pub fn seen(tree: &Snapshot, is_marked_hidden: impl Fn(NodeId) -> bool) -> Vec<bool> {
    let around = surroundings(tree);
    let mut seen = vec![true; tree.node_count()];
    let (mut holds_seen, mut holds_fixed) = (vec![false; tree.node_count()], vec![false; tree.node_count()]);
    // Backwards, so that an element without a box of its own is seen if anything in it is.
    for node in tree.ids().rev() {
        let (Some(live), index) = (tree.live(node), node as usize) else { continue };
        if tree.is_blank(node) {
            continue;
        }
        let drawn = if around[index].deferred {
            !is_marked_hidden(node)
        } else {
            holds_seen[index] || live.rect.is_some() && !live.style.invisible
        };
        let suppressed = live.rect.is_some_and(|rect| {
            is_suppressed(tree, node, live, rect, holds_fixed[index])
                || is_off_screen(tree, node, live, rect, around[index])
        });
        seen[index] = drawn && !suppressed;
        let parent = tree.parent(node).unwrap_or(0) as usize;
        holds_seen[parent] |= seen[index];
        holds_fixed[parent] |= seen[index] && (holds_fixed[index] || live.style.fixed && tree.is_element(node));
    }
    seen
}

fn surroundings(tree: &Snapshot) -> Vec<Surroundings> {
    let has_box = |node| tree.live(node).is_some_and(|live| live.rect.is_some());
    let mut inside = vec![Surroundings::default(); tree.node_count()];
    let mut around = inside.clone();
    for node in tree.ids() {
        let above = inside[tree.parent(node).unwrap_or(0) as usize];
        let Some(Live { style, .. }) = tree.live(node) else { continue };
        let is_frame = matches!(tree.tag(node), "iframe" | "frame");
        around[node as usize] = above;
        inside[node as usize] = Surroundings {
            // A page that reads from the right scrolls to the left.
            scrolled: above.scrolled
                || is_frame
                || matches!(tree.tag(node), "html" | "body") && tree.attr(node, "dir") == Some("rtl")
                || style.scrolls && tree.tag(node) != "html",
            in_frame: above.in_frame || is_frame,
            deferred: above.deferred || style.deferred && !tree.descendants(node).any(has_box),
        };
    }
    around
}

/// Laid out, but in a way that nobody can see.
fn is_suppressed(tree: &Snapshot, node: NodeId, Live { style, .. }: &Live, rect: Rect, holds_fixed: bool) -> bool {
    let is_flat = rect.width.min(rect.height) <= 1.0;
    match tree.tag(node) {
        "" => style.font_size.is_some_and(|size| size < SMALLEST_FONT),
        // Their overflow belongs to the window.
        "html" | "body" => style.transparent,
        "iframe" | "frame" => style.transparent || style.invisible || style.clipped || is_flat,
        // What is fixed escapes the overflow of its ancestors.
        _ => style.transparent || style.clipped || style.clips && is_flat && !holds_fixed,
    }
}

/// Laid out where no scrolling leads.
fn is_off_screen(tree: &Snapshot, node: NodeId, Live { style, .. }: &Live, rect: Rect, around: Surroundings) -> bool {
    let (right, bottom) = (rect.x + rect.width, rect.y + rect.height);
    if rect.area() == 0.0 {
        return false;
    }
    if let Some(window) = tree.viewport().filter(|_| style.fixed && tree.is_element(node) && !around.in_frame) {
        let below = rect.y - (window.y + window.height);
        return right <= window.x
            || rect.x >= window.x + window.width
            || bottom <= window.y
            || (0.0..JUST_BELOW).contains(&below);
    }
    if right > 0.0 && bottom >= FAR_ABOVE {
        return false;
    }
    let parent = tree.ancestors(node).find_map(|above| tree.live(above)?.rect).unwrap_or_default();
    // In a scrolled area the parent has moved too, so only what has left its parent behind is hidden.
    !around.scrolled
        || (style.absolute || !tree.is_element(node)) && (right < parent.x || bottom < parent.y + FAR_ABOVE)
}
