//! Finds the pictures that belong with some blocks, though they stand between them.

use std::ops::Range;

use crate::page::reading::block::{Block, BlockKind};
use crate::page::reading::parts::Part;
use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;

/// A picture that is narrower or lower than this many pixels is an icon.
const SMALLEST: f32 = 50.0;
/// Up to this many bytes that are left out around a picture are its caption and credit.
const LONGEST_CAPTION: usize = 400;

impl Prose<'_> {
    /// Whether a node is an `img` that is neither an icon nor a decoration.
    pub(super) fn is_picture(&self, node: NodeId) -> bool {
        let tree = self.tree;
        if tree.tag(node) != "img" || self.sight(node) == Sight::Hidden || self.part(node) != Part::Ordinary {
            return false;
        }
        let written = ["width", "height"]
            .into_iter()
            .filter_map(|name| tree.attr(node, name)?.trim_end_matches("px").parse().ok());
        // A picture that has not loaded yet is drawn as large as its `alt`, so only a square speck tells.
        let drawn = tree.live(node).and_then(|live| live.rect).map(|rect| rect.width.max(rect.height));
        written.chain(drawn.filter(|&size| size > 1.0)).all(|size: f32| size >= SMALLEST)
            && !matches!(tree.attr(node, "role"), Some("presentation" | "none"))
            && !self.decorations().has(node)
    }
}

/// In document order, and without those inside a block. The blocks are in document order too.
pub fn pictures_among(document: &Prose, blocks: &[&Block]) -> Vec<NodeId> {
    let tree = document.tree;
    let [first, .., last] = blocks else { return Vec::new() };
    let images = tree.index().with_tag("img");
    let within = |nodes: Range<NodeId>| {
        let from = images[images.partition_point(|&image| image < nodes.start)..].iter().copied();
        from.take_while(move |&image| image < nodes.end)
            .filter(|&image| document.is_picture(image) && !is_in_block(document, image))
    };
    let whole = tree.common_ancestor(first.node, last.node);
    let is_bounded = !matches!(tree.tag(whole), "" | "html" | "body");
    let opening = whole..first.nodes.start;
    let mut pictures: Vec<_> =
        within(opening.clone()).filter(|_| is_bounded && is_slight(document, &opening)).collect();
    for pair in blocks.windows(2) {
        let between = pair[0].nodes.end..pair[1].nodes.start.max(pair[0].nodes.end);
        let is_slight = is_slight(document, &between);
        let belongs = |&picture: &NodeId| is_slight || pair.iter().any(|block| goes_with(document, picture, block));
        pictures.extend(within(between).filter(belongs));
    }
    pictures.extend(
        within(last.nodes.end..tree.end(whole)).filter(|&picture| is_bounded && goes_with(document, picture, last)),
    );
    pictures
}

fn is_in_block(document: &Prose, node: NodeId) -> bool {
    let blocks = document.blocks().all();
    blocks.get(blocks.partition_point(|block| block.nodes.end <= node)).is_some_and(|block| block.nodes.contains(&node))
}

/// Whether some nodes have no more text than a caption, and no heading.
fn is_slight(document: &Prose, nodes: &Range<NodeId>) -> bool {
    let blocks = document.blocks().all();
    let inside = blocks[blocks.partition_point(|block| block.node < nodes.start)..].iter();
    document.text_of(nodes.clone()).len() <= LONGEST_CAPTION
        && inside.take_while(|block| block.node < nodes.end).all(|block| !matches!(block.kind, BlockKind::Heading(_)))
}

/// A picture goes with the text next to it, unless that on its other side is nearer in the tree.
fn goes_with(document: &Prose, picture: NodeId, block: &Block) -> bool {
    let (tree, blocks) = (document.tree, document.blocks().all());
    let figure = tree.ancestors(picture).find(|&above| tree.tag(above) == "figure").unwrap_or(picture);
    let before = blocks[..blocks.partition_point(|block| block.node < figure)].last();
    let after = document.blocks().first_from(tree.end(figure));
    let nearness = |other: Option<&Block>| other.map(|other| tree.depth(tree.common_ancestor(figure, other.node)));
    let is = |other: Option<&Block>| other.is_some_and(|other| other.node == block.node);
    tree.contains(figure, block.node)
        || is(before) && nearness(before) >= nearness(after)
        || is(after) && nearness(after) >= nearness(before)
}
