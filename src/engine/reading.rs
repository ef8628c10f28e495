//! All that the engine found on a page, before it is fitted to a budget.

use std::ops::Range;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;

use crate::pack::Group;
use crate::pack::written::Layout;
use crate::page::{BlockKind, ControlState, NodeId};
use crate::text::Money;

#[derive(Debug, Clone)]
pub struct Reading {
    pub url: String,
    pub title: String,
    /// The HTTP status, if it is known and no success.
    pub status: Option<u16>,
    pub engine: Option<&'static str>,
    pub locale: String,
    pub page_type: String,
    pub barriers: Vec<Barrier>,
    pub cautions: Vec<Caution>,
    /// What was done about a consent banner.
    pub consent: Option<String>,
    /// The groups of fields that apply and found something, in the packs' order.
    pub sections: Vec<Section>,
    /// Every visible control, the most useful first.
    pub actions: Vec<Action>,
    /// The tables, lists and runs whose controls are shown row by row, in page order.
    pub listings: Vec<Listing>,
    pub forms: Vec<Form>,
    /// The main content, and the text amid it, in page order.
    pub passages: Vec<Passage>,
    pub units: Vec<Unit>,
    pub layout: Layout,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Barrier {
    pub kind: String,
    pub provider: Option<String>,
    /// `{ref}` stands for the control's number in brackets.
    pub hint: String,
    pub control: Option<NodeId>,
    /// The seconds to wait, if the hint gives them.
    pub retry_after: Option<u64>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Caution {
    pub kind: String,
    /// `{ref}` stands for the number of the first control among the nodes.
    pub hint: String,
    /// In page order.
    pub nodes: Vec<NodeId>,
}

impl Caution {
    /// Whether it is about any of these nodes.
    pub fn is_about(&self, nodes: &Range<NodeId>) -> bool {
        self.nodes.get(self.nodes.partition_point(|&node| node < nodes.start)).is_some_and(|node| nodes.contains(node))
    }
}

#[derive(Debug, Clone)]
pub struct Section {
    pub name: String,
    pub group: Group,
    /// A [`Datum::Record`] of the fields that have a value.
    pub values: Datum,
    pub sources: IndexMap<String, Provenance>,
}

/// A value as it leaves the engine.
#[derive(Debug, Clone, PartialEq)]
pub enum Datum {
    Text(String),
    Number(f64),
    Money(Money),
    Bool(bool),
    Control(NodeId),
    List(Vec<Datum>),
    Record(IndexMap<String, Datum>),
}

impl Datum {
    pub fn get(&self, key: &str) -> Option<&Datum> {
        if let Self::Record(entries) = self { entries.get(key) } else { None }
    }

    /// The items of a list; any other value is its own only item.
    pub fn items(&self) -> &[Datum] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }
}

/// The pack and rule that gave a field.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Provenance {
    /// The pack's file.
    pub pack: String,
    /// The name of the field's source in that pack.
    pub rule: String,
    /// Why to doubt the value, or which site rule it stands in for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// A control as the map offers it.
#[derive(Debug, Clone, PartialEq)]
pub struct Action {
    pub node: NodeId,
    /// The engine numbers controls in page order; a live session puts its stable refs in their place.
    pub reference: u32,
    pub role: &'static str,
    pub name: String,
    pub state: ControlState,
    pub href: Option<String>,
    /// The part of the page that it is in, as packs name it.
    pub area: Option<String>,
    /// What tells it from controls of the same role and name.
    pub context: Option<String>,
    /// Below the packs' threshold: listed only if there is room.
    pub minor: bool,
    /// A better-ranked link leads to the same address.
    pub repeat: bool,
    /// It is inert, or lies under a modal dialog or an overlay.
    pub covered: bool,
    /// In a run that one line stands for, the first control.
    pub alike: Option<NodeId>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Listing {
    /// The row that names the columns.
    pub heading: Option<Row>,
    pub rows: Vec<Row>,
    /// Each row is one control.
    pub is_run: bool,
    /// The further rows that a table says it has, and draws only once they are scrolled to.
    pub undrawn: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub nodes: Range<NodeId>,
    /// What shows of it, with ` | ` between its cells.
    pub text: String,
    /// Its cells stand under the names of columns.
    pub has_columns: bool,
    /// Its controls in page order.
    pub marks: Vec<Mark>,
    /// The control whose line carries the text.
    pub lead: Option<NodeId>,
    /// Of one list, rows with more get into a short map first.
    pub priority: f64,
}

impl Row {
    /// Its controls but the leading one.
    pub fn others(&self) -> impl Iterator<Item = NodeId> {
        self.marks.iter().map(|mark| mark.control).filter(|&control| Some(control) != self.lead)
    }
}

/// Where a control stands in its row.
#[derive(Debug, Clone, PartialEq)]
pub struct Mark {
    pub control: NodeId,
    /// The bytes of the row's text that it shows, which may be none.
    pub text: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Form {
    pub kind: String,
    pub hidden: bool,
    pub fields: Vec<FormField>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct FormField {
    pub node: NodeId,
    pub name: Option<String>,
    pub purpose: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Canvas {
    pub label: Option<String>,
    pub has_fallback: bool,
}

/// One block of text, a label with its value, the title of a part, or the mention of a canvas.
#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    pub nodes: Range<NodeId>,
    pub kind: BlockKind,
    /// What starts an item of a list.
    pub marker: String,
    pub canvas: Option<Canvas>,
    /// For the last row of a table, the further rows that are drawn only once they are scrolled to.
    pub undrawn: usize,
    /// The first sentence, and all that follows it. Only the last passage of a unit has a rest.
    pub lead: String,
    pub rest: String,
    /// Without one it gets into the map only for the sake of another.
    pub rank: Option<Rank>,
    /// The innermost list or table, and the innermost card, that it is in.
    pub series: Option<NodeId>,
    pub card: Option<NodeId>,
}

impl Passage {
    pub fn text(&self) -> String {
        format!("{}{}", self.lead, self.rest)
    }

    pub fn length(&self) -> usize {
        self.lead.len() + self.rest.len()
    }

    /// Whether it is our own line for a part of the page, and so has no nodes.
    pub fn is_title(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.kind, BlockKind::Heading(_))
    }
}

/// Parts with more get into a short map first. The rest never has more than the lead.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rank {
    pub lead: f64,
    pub rest: f64,
}

impl Rank {
    pub fn best(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        a.zip(b).map(|(a, b)| Self { lead: a.lead.max(b.lead), rest: a.rest.max(b.rest) }).or(a).or(b)
    }
}

/// Neighbouring passages that get into a map together or not at all.
#[derive(Debug, Clone, PartialEq)]
pub struct Unit {
    pub passages: Range<usize>,
    /// Without one it gets into the map only for the sake of another.
    pub rank: Option<Rank>,
    /// The earlier units that it cannot be read without: its heading, and the start of its card, list or entry.
    pub needs: [Option<usize>; 2],
    /// The first text under its heading.
    pub opener: Option<usize>,
}
