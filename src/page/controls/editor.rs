//! Editors and terminals that draw their text themselves, and take keys in a small field hidden beside it.

use crate::page::snapshot::{NodeId, Snapshot};

/// Such a field is no taller than a line.
const TALLEST_FIELD: f32 = 48.0;
/// How far above the field the editor's own box may lie.
const MOST_LEVELS: usize = 3;
/// The text lies among the first nodes of the box, after a gutter at most.
const MOST_NODES: usize = 4000;
/// The width and height below which nothing is a sheet of text.
const SMALLEST_SHEET: (f32, f32) = (40.0, 10.0);

/// An editor that draws its own text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DrawnEditor {
    /// The box that a person sees.
    pub frame: NodeId,
    /// The element that holds the text.
    sheet: NodeId,
}

impl DrawnEditor {
    /// The editor whose keys a field takes. The text cursor over something that is no field gives it away.
    pub fn of(tree: &Snapshot, field: NodeId) -> Option<Self> {
        let takes_keys = tree.tag(field) == "textarea"
            || tree.attr(field, "role") == Some("textbox")
                && tree.tag(field) != "input"
                && tree.attr(field, "contenteditable").is_none();
        let live = tree.live(field).filter(|_| takes_keys && tree.attr(field, "aria-hidden") != Some("true"))?;
        if !(live.style.absolute || live.style.fixed) || live.style.invisible || live.rect?.height > TALLEST_FIELD {
            return None;
        }
        let size = |node: NodeId| {
            let live = tree.live(node).filter(|live| !live.style.invisible)?;
            let rect = live.rect.filter(|rect| rect.width >= SMALLEST_SHEET.0 && rect.height >= SMALLEST_SHEET.1)?;
            let is_field =
                matches!(tree.tag(node), "input" | "textarea") || tree.attr(node, "contenteditable").is_some();
            ((live.style.text_cursor || tree.tag(node) == "canvas") && !is_field && node != field).then(|| rect.area())
        };
        tree.ancestors(field).take(MOST_LEVELS).take_while(|&above| tree.tag(above) != "body").find_map(|frame| {
            let inside = (frame..tree.end(frame)).take(MOST_NODES).filter(|&node| tree.is_element(node));
            let sized = inside.filter_map(|node| Some((node, size(node)?)));
            let (sheet, _) = sized.reduce(|best, other| if other.1 > best.1 { other } else { best })?;
            Some(Self { frame, sheet })
        })
    }

    /// The lines that are drawn, top to bottom, with their indentation. Empty ones are left out.
    pub fn text(&self, tree: &Snapshot) -> String {
        let mut lines: Vec<(NodeId, f32, String)> = Vec::new();
        for node in tree.descendants(self.sheet) {
            let shown = tree.live(node).filter(|live| live.style.text_cursor && !live.style.invisible);
            let (Some(text), Some(rect)) = (tree.own_text(node), shown.and_then(|live| live.rect)) else { continue };
            let is_block = |&above: &NodeId| tree.live(above).is_some_and(|live| !live.style.inline);
            let block = tree.ancestors(node).find(is_block).unwrap_or(self.sheet);
            match lines.last_mut() {
                Some((last, _, line)) if *last == block => line.push_str(text),
                _ => lines.push((block, rect.y, text.to_owned())),
            }
        }
        lines.sort_by(|(_, one, _), (_, other, _)| one.total_cmp(other));
        let plain = lines.into_iter().map(|(_, _, line)| line.replace('\u{a0}', " ").replace('\u{200b}', ""));
        plain.filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n")
    }
}

/// Whether a node is a field that an editor keeps for its own use, away from people.
pub(super) fn is_spare(tree: &Snapshot, node: NodeId) -> bool {
    tree.tag(node) == "textarea"
        && tree.attr(node, "readonly").is_some()
        && tree.attr(node, "aria-hidden") == Some("true")
}
