//! Reads a block of code with its lines, its indentation and its language.

use crate::page::reading::block::Block;
use crate::page::reading::parts::Part;
use crate::page::reading::prose::Prose;
use crate::page::sight::Sight;
use crate::page::snapshot::NodeId;
use crate::text::tidy;

const TAB: &str = "    ";
const LONGEST_LANGUAGE: usize = 20;
/// A wrapper this many levels above may name the language.
const WRAPPERS: usize = 7;

impl Block {
    pub fn code(&self, document: &Prose) -> String {
        let tree = document.tree;
        // Outside `pre`, code whose lines are broken by tags has line breaks of the source too.
        let collapses = tree.tag(self.node) != "pre" && self.nodes.clone().any(|node| tree.tag(node) == "br");
        let mut lines = Lines::default();
        // The open lines, each with its end and the length of the text at its start.
        let (mut open, mut node) = (Vec::new(), self.node + 1);
        while node < self.nodes.end {
            while let Some((_, start)) = open.pop_if(|(end, _)| *end <= node) {
                lines.close(start);
            }
            let is_unread = document.sight(node) == Sight::Hidden || document.part(node) == Part::Unread;
            if is_unread || tree.tag(node) == "button" || document.has_no_prose(node) {
                node = tree.end(node);
                continue;
            }
            match tree.own_text(node).or_else(|| document.parts().stand_in(node)) {
                Some(text) if collapses => text.split('\n').enumerate().for_each(|(place, own)| {
                    lines.push(if place == 0 { own } else { own.trim_ascii_start() });
                }),
                Some(text) => lines.push(text),
                None if tree.tag(node) == "br" => lines.push("\n"),
                None if is_line(document, node) => open.push((tree.end(node), lines.open())),
                None => {}
            }
            node += 1;
        }
        lines.finish()
    }

    /// By the class that the HTML standard suggests, or by what packs know, on the block or an element as large.
    pub fn language<'d>(&self, document: &'d Prose) -> Option<&'d str> {
        let (tree, markup) = (document.tree, document.markup());
        let inner = tree.child_elements(self.node).take(3).filter(|&child| tree.tag(child) == "code");
        let wraps = |&above: &NodeId| tree.tag(above) != "body" && document.span(above) == document.span(self.node);
        let bearers = inner.chain(tree.lineage(self.node).take(WRAPPERS).take_while(wraps));
        let mut names = bearers.flat_map(|node| {
            let classes = tree.attr(node, "class").unwrap_or_default().split_whitespace();
            let prefixes = || ["language-"].into_iter().chain(markup.words(|own| &own.language_prefixes));
            let by_class = classes.filter_map(move |class| prefixes().find_map(|prefix| class.strip_prefix(prefix)));
            by_class.chain(markup.words(|own| &own.language_attributes).filter_map(move |name| tree.attr(node, name)))
        });
        names.find(|name| {
            (1..=LONGEST_LANGUAGE).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '#' | '-'))
                && markup.words(|own| &own.no_language).all(|none| none != *name)
        })
    }
}

/// In a flexible box each token is a block to the browser, but they stand side by side.
fn is_line(document: &Prose, node: NodeId) -> bool {
    let tree = document.tree;
    let rect = |node: NodeId| tree.live(node)?.rect.filter(|rect| rect.height > 0.0);
    let is_beside = |other: Option<NodeId>| {
        rect(node)
            .zip(other.and_then(rect))
            .is_some_and(|(own, other)| (own.y - other.y).abs() < 1.0 && own.x != other.x)
    };
    let shares_line = || is_beside(tree.previous_element(node)) || is_beside(tree.next_element(node));
    let follows_number = || tree.previous_element(node).is_some_and(|before| document.part(before) == Part::Unread);
    let is_in_cell =
        || tree.parent(node).is_some_and(|parent| tree.tag(parent) == "td") && document.readable(node).is_empty();
    document.code_lines().has(node)
        || document.is_block(node) && tree.tag(node) != "td" && !is_in_cell() && !follows_number() && !shares_line()
}

/// Text in which a line may end by a line break, by the end of its element, or by both.
#[derive(Default)]
struct Lines {
    text: String,
    is_break_due: bool,
}

impl Lines {
    fn push(&mut self, mut text: &str) {
        if !text.is_empty() && std::mem::take(&mut self.is_break_due) {
            self.text.push('\n');
            text = text.trim_start_matches([' ', '\r']).strip_prefix('\n').unwrap_or(text);
        }
        self.text += text;
    }

    fn open(&mut self) -> usize {
        self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
        if std::mem::take(&mut self.is_break_due) || !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.text.len()
    }

    fn close(&mut self, start: usize) {
        self.is_break_due |= self.text.len() == start || !self.text.ends_with('\n');
    }

    fn finish(self) -> String {
        let clean = |line: &str| {
            let spaced = line.replace('\t', TAB);
            spaced.split(char::is_whitespace).map(tidy).collect::<Vec<_>>().join(" ").trim_end().to_owned()
        };
        self.text.lines().map(clean).collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
    }
}
