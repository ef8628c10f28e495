//! Writes an element as HTML again, with all its attributes and its white space.

use html_escape::{encode_double_quoted_attribute, encode_text};

use super::index::NodeId;
use super::private::{MASK, is_private};
use super::tree::Snapshot;

pub const VOID_TAGS: [&str; 13] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];

impl Snapshot {
    /// The value of a field for a password or a card is masked.
    pub(crate) fn outer_html(&self, root: NodeId) -> String {
        let (mut html, mut open) = (String::new(), Vec::new());
        for node in root..=self.end(root) {
            while let Some(ended) = open.pop_if(|outer| self.end(*outer) <= node) {
                html.extend(["</", self.tag(ended), ">"]);
            }
            if node == self.end(root) {
                break;
            }
            match self.own_text(node) {
                Some(text) if open.last().is_some_and(|&own| matches!(self.tag(own), "script" | "style")) => {
                    html += text
                }
                Some(text) => html += &encode_text(text),
                None => {
                    self.write_start_tag(node, &mut html);
                    open.extend((!VOID_TAGS.contains(&self.tag(node))).then_some(node));
                }
            }
        }
        html
    }

    fn write_start_tag(&self, node: NodeId, html: &mut String) {
        html.extend(["<", self.tag(node)]);
        // Our own marks have names that no page can write.
        for (name, value) in self.attributes(node).filter(|(name, _)| !name.contains([' ', '>'])) {
            let value =
                if &**name == "value" && !value.is_empty() && is_private(self, node, value) { MASK } else { value };
            html.extend([" ", name, "=\"", &encode_double_quoted_attribute(value), "\""]);
        }
        html.push('>');
    }
}
