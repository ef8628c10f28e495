//! Names editors, whose field lies deep in a library's markup, or in a frame of its own.

use super::{Namer, first};
use crate::page::controls::control::Control;
use crate::page::controls::editor::DrawnEditor;

impl Namer<'_> {
    pub(super) fn editor(&self, &Control { node, role, .. }: &Control) -> Option<String> {
        let tree = self.document.tree;
        let drawn = DrawnEditor::of(tree, node);
        if role != "textbox" || drawn.is_none() && tree.attr(node, "contenteditable").is_none() {
            return None;
        }
        let frame = tree
            .ancestors(node)
            .take(2)
            .find(|&above| tree.tag(above) == "iframe")
            .filter(|_| tree.tag(node) == "body");
        let whole = frame.or(drawn.map(|drawn| drawn.frame)).unwrap_or(node);
        // A label with a number in it tells where the caret is, and changes with each key.
        let is_steady = |label: &String| drawn.is_none() || !label.split(' ').any(|word| word.parse::<u32>().is_ok());
        let own = first(&[&|| self.authored(node).filter(is_steady), &|| self.authored(frame?), &|| {
            self.attr(frame?, "title")
        }]);
        let replaced = self.nearby.replaced_field(whole).and_then(|field| self.authored(field));
        match (replaced, own) {
            // A library calls all its editors the same, and only the field that one stands in for tells them apart.
            (Some(replaced), Some(own)) if !own.contains(&replaced) => Some(format!("{replaced}, {own}")),
            (_, Some(own)) if frame.is_some() => Some(own),
            (_, Some(_)) => None,
            (replaced, None) => first(&[&|| replaced.clone(), &|| self.nearby.over_editor(whole), &|| {
                self.attr(node, "aria-roledescription")
            }]),
        }
    }
}
