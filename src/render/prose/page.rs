//! Sets finished pieces of Markdown into their lists and quotes.

use crate::page::{Container, Label, NodeId, Snapshot};

/// Markdown so far, and the list items and quotes that its last piece stands in, outermost first.
#[derive(Default)]
pub struct Page {
    pub text: String,
    open: Vec<Open>,
}

struct Open {
    container: Container,
    /// What starts its first line, and what starts the others.
    marker: String,
    indent: String,
    /// A label that Markdown cannot count, and so goes before the first text.
    lead: String,
}

impl Page {
    /// A piece that is no paragraph cannot share its line with an item's label or box.
    pub fn add(&mut self, tree: &Snapshot, around: Vec<Container>, piece: &str, is_paragraph: bool) {
        let shared = self.open.iter().zip(&around).take_while(|(open, own)| open.container == **own).count();
        let opened: Vec<Open> = around.into_iter().skip(shared).map(Open::of).collect();
        if !self.text.is_empty() && !opened.first().is_some_and(|first| self.continues_list(tree, first, shared)) {
            self.open.truncate(shared);
            self.write("");
        }
        self.open.truncate(shared);
        let (mut start, count) = (self.indent(), opened.len());
        for (place, open) in opened.into_iter().enumerate() {
            let has_text = is_paragraph && place + 1 == count;
            // Markdown's own box needs text after it.
            let boxes = if has_text { ["[ ] ", "[x] "] } else { ["☐ ", "☑ "] };
            let task = if let Container::Item { done: Some(done), .. } = open.container {
                boxes[usize::from(done)]
            } else {
                ""
            };
            start.extend([&open.marker, &open.lead, task]);
            let stands_alone = !(has_text || open.lead.is_empty() && task.is_empty());
            self.open.push(open);
            if stands_alone {
                self.text.extend([start.trim_end(), "\n"]);
                self.write("");
                start = self.indent();
            }
        }
        let mut lines = piece.lines();
        self.text.extend([&start, lines.next().unwrap_or_default(), "\n"]);
        lines.for_each(|line| self.write(line));
    }

    fn indent(&self) -> String {
        self.open.iter().map(|open| &*open.indent).collect()
    }

    fn write(&mut self, line: &str) {
        let indent = self.indent();
        self.text.extend([if line.is_empty() { indent.trim_end() } else { &indent }, line, "\n"]);
    }

    /// Whether an item is the next of the last piece's list, or starts a list that may follow that piece's line.
    fn continues_list(&self, tree: &Snapshot, item: &Open, shared: usize) -> bool {
        let list = |open: &Open| -> Option<NodeId> { tree.parent(open.container.node()).filter(|_| open.is_item()) };
        item.is_item()
            && match self.open.get(shared) {
                Some(last) => list(last) == list(item),
                None => self.open.last().is_some_and(Open::is_item) && matches!(&*item.marker, "- " | "1. "),
            }
    }
}

impl Open {
    fn of(container: Container) -> Self {
        let Container::Item { label, .. } = &container else {
            return Self { container, marker: "> ".into(), indent: "> ".into(), lead: String::new() };
        };
        // Markdown counts up from a list's first number, whatever the others say.
        let (marker, lead) = match label {
            Label::Bullet => ("- ".to_owned(), String::new()),
            Label::Number(number) => (format!("{number}. "), String::new()),
            Label::Other { text, nests } => {
                let dot = if text.starts_with(|c: char| c.is_ascii_digit()) { "\\." } else { "." };
                (if *nests { "- " } else { "" }.to_owned(), format!("{text}{dot} "))
            }
        };
        Self { container, indent: " ".repeat(marker.len()), marker, lead }
    }

    fn is_item(&self) -> bool {
        matches!(self.container, Container::Item { .. }) && !self.marker.is_empty()
    }
}
