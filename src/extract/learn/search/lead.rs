//! A rule that may give what is wanted, and how likely it is to last.

use super::wanted::Reading;
use crate::page::NodeId;

#[derive(Clone)]
pub struct Lead {
    /// A name for the rule.
    pub kind: &'static str,
    pub expression: String,
    /// How likely it is to outlive a redesign: about 100 for standard data, and 40 for a class name.
    pub score: i32,
    /// Where in the expression the place ends, and its reading starts.
    split: usize,
    /// What the reading has cost it.
    pub cost: i32,
    /// The element that holds the value.
    pub node: Option<NodeId>,
    /// It looks in one part of the page only, and so finds nothing in place of a value that a page lacks.
    pub is_scoped: bool,
}

impl Lead {
    /// A place with its score, and how to read the value there.
    pub fn new(kind: &'static str, place: String, (read, cost): &Reading, score: i32) -> Self {
        let split = place.len();
        Self { kind, expression: place + read, score: score - cost, split, cost: *cost, node: None, is_scoped: false }
    }

    pub fn whole(kind: &'static str, expression: String, score: i32) -> Self {
        Self::new(kind, expression, &Reading::default(), score)
    }

    pub fn at(self, node: NodeId, is_scoped: bool) -> Self {
        Self { node: Some(node), is_scoped, ..self }
    }

    /// What gives the elements or the data.
    pub fn place(&self) -> &str {
        &self.expression[..self.split]
    }

    pub fn read(&self) -> &str {
        &self.expression[self.split..]
    }

    pub fn read_as(&mut self, read: &str) {
        self.expression.replace_range(self.split.., read);
    }

    /// Puts a filter between the place and its reading.
    pub fn narrow(&mut self, filter: &str) {
        self.expression.insert_str(self.split, filter);
        self.split += filter.len();
    }
}

/// Sorts the best first, and drops repeats.
pub fn rank(leads: &mut Vec<Lead>) {
    leads.sort_by(|a, b| {
        (b.score, a.expression.len(), &a.expression).cmp(&(a.score, b.expression.len(), &b.expression))
    });
    leads.dedup_by(|a, b| a.expression == b.expression);
}
