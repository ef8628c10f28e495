//! Finds live text that is shrunk to nothing, faded by several ancestors, or cut off where nobody can bring it back.

use crate::page::snapshot::{Live, NodeId, Rect, Snapshot};

/// Text is not read below this height in pixels, or below this opacity.
const MIN_HEIGHT: f32 = 3.0;
const MIN_OPACITY: f32 = 0.05;
/// Nobody scrolls a page sideways this far.
const FAR_RIGHT: f32 = 5000.0;

/// What a node's ancestors do to it.
#[derive(Clone, Copy)]
struct Frame {
    opacity: f32,
    /// The box outside which nothing shows.
    window: Option<Rect>,
    /// Scrolling or a control may move it into view.
    movable: bool,
}

/// The text nodes that are laid out, but lost in one of these ways.
pub fn cropped(tree: &Snapshot) -> Vec<NodeId> {
    if !tree.is_live() {
        return Vec::new();
    }
    let buttons: Vec<NodeId> = tree.ids().filter(|&node| is_button(tree, node)).collect();
    let mut frames = vec![Frame { opacity: 1.0, window: None, movable: false }; tree.node_count()];
    let mut lost = Vec::new();
    for node in tree.ids() {
        let mut frame = frames[tree.parent(node).unwrap_or(0) as usize];
        let Some(live) = tree.live(node) else { continue };
        if tree.is_element(node) {
            frame.opacity *= 1.0 - live.style.fade;
            // These may be placed by an element above the one that clips.
            frame.window.take_if(|_| live.style.fixed || live.style.absolute || live.style.topmost);
            if tree.tag(node) == "iframe" {
                frame.window = None;
            } else if live.style.scrolls {
                (frame.window, frame.movable) = (None, true);
            } else if live.style.clips && !live.style.inline && !matches!(tree.tag(node), "html" | "body") {
                let movable = has_button_near(tree, node, &buttons);
                frame.window = if movable { None } else { live.rect };
                frame.movable |= movable;
            }
        } else if is_lost(live, frame) && tree.own_text(node).is_some_and(|text| !text.trim().is_empty()) {
            lost.push(node);
        }
        frames[node as usize] = frame;
    }
    lost
}

fn is_lost(text: &Live, frame: Frame) -> bool {
    let Some(rect) = text.rect else { return false };
    let is_outside = |window: Rect| {
        rect.x >= window.x + window.width
            || rect.y >= window.y + window.height
            || rect.x + rect.width <= window.x
            || rect.y + rect.height <= window.y
    };
    rect.height < MIN_HEIGHT
        || frame.opacity < MIN_OPACITY
        || frame.window.is_some_and(is_outside)
        || (rect.x > FAR_RIGHT && !frame.movable)
}

fn is_button(tree: &Snapshot, node: NodeId) -> bool {
    let listens = tree.live(node).is_some_and(|live| live.state.listens) && !matches!(tree.tag(node), "html" | "body");
    match tree.tag(node) {
        "button" | "label" => true,
        "a" => tree.attr(node, "href").is_none_or(|href| href.starts_with('#') || href.starts_with("javascript:")),
        _ => listens || tree.attr(node, "role") == Some("button"),
    }
}

/// The arrows of a carousel and the button that unfolds a long text lie in or beside the box that clips.
fn has_button_near(tree: &Snapshot, clipper: NodeId, buttons: &[NodeId]) -> bool {
    let widget = tree.lineage(clipper).take(4).take_while(|&node| !matches!(tree.tag(node), "body" | "main")).last();
    let widget = widget.unwrap_or(clipper);
    let holds_button = buttons
        .get(buttons.partition_point(|&button| button < widget))
        .is_some_and(|&button| tree.contains(widget, button));
    holds_button || tree.next_element(clipper).is_some_and(|next| is_button(tree, next))
}
