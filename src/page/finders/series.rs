//! Finds where a page repeats itself in its controls: the rows of tables and lists, and runs of like controls.

use indexmap::IndexMap;

use crate::page::controls::Control;
use crate::page::document::Document;
use crate::page::reading::{BlockKind, is_table_row, table_of};
use crate::page::snapshot::{NodeId, Snapshot};

/// An element with more bytes of text, or more controls, is a part of the page and no row.
const LONGEST_ROW: usize = 400;
const MOST_IN_ROW: usize = 12;
const MOST_UNDER_HEADING: usize = 4;
/// Fewer like controls are a toolbar or a menu.
const SHORTEST_RUN: usize = 13;
/// The bytes of a separator, which may stand between the controls of a run.
const SEPARATOR: usize = 4;

/// Elements of one kind that follow one another, most of them with controls.
#[derive(Debug)]
pub struct Series {
    /// The row that names a table's columns.
    pub heading: Option<NodeId>,
    pub rows: Vec<NodeId>,
    /// Each row is one control.
    pub is_run: bool,
}

/// Every series of a page. No row lies in another.
pub fn series(document: &Document) -> Vec<Series> {
    let shown = Shown::of(document);
    let mut taken = Taken(vec![false; document.tree.node_count()]);
    let mut found = Vec::new();
    for table in tables(&shown) {
        taken.add(document.tree, &table);
        found.push(table);
    }
    // Backwards, so that a list of lists gives way to those in it.
    for parent in document.tree.ids().rev() {
        if !taken.has(parent) && shown.within(parent).len() > 1 {
            for list in lists(&shown, parent, &taken) {
                taken.add(document.tree, &list);
                found.push(list);
            }
        }
    }
    let free: Vec<&Control> = shown.controls.iter().copied().filter(|control| !taken.has(control.node)).collect();
    found.extend(runs(document, &free).map(|run| Series {
        heading: None,
        rows: run.iter().map(|control| control.node).collect(),
        is_run: true,
    }));
    found.sort_by_key(|series| series.rows[0]);
    found
}

/// The long stretches of controls with one role and markup, and no words between them. `controls` are in page order.
pub fn runs<'c>(document: &Document, controls: &'c [&'c Control]) -> impl Iterator<Item = &'c [&'c Control]> {
    let tree = document.tree;
    let shape = |Control { node, role, .. }: &Control| {
        (*role, tree.tag(*node), first_class(tree, *node), tree.depth(*node), tree.parent(*node).map(|up| tree.tag(up)))
    };
    let goes_on = move |a: &&Control, b: &&Control| {
        let end = tree.end(a.node);
        end <= b.node && shape(a) == shape(b) && document.text_before(b.node) - document.text_before(end) <= SEPARATOR
    };
    controls.chunk_by(goes_on).filter(|run| run.len() >= SHORTEST_RUN && !takes_entry(run[0].role))
}

/// Whether a control of this role holds a value that is typed or chosen.
pub fn takes_entry(role: &str) -> bool {
    matches!(role, "textbox" | "searchbox" | "spinbutton" | "slider" | "combobox" | "listbox")
}

/// The visible controls, in page order.
struct Shown<'d> {
    document: &'d Document<'d>,
    controls: Vec<&'d Control>,
}

impl<'d> Shown<'d> {
    fn of(document: &'d Document<'d>) -> Self {
        let all = document.controls().all().iter();
        Self { document, controls: all.filter(|control| document.is_visible(control.face)).collect() }
    }

    fn within(&self, node: NodeId) -> &[&'d Control] {
        let place = |bound: NodeId| self.controls.partition_point(|control| control.node < bound);
        &self.controls[place(node)..place(self.document.tree.end(node))]
    }

    fn fits_a_line(&self, row: NodeId) -> bool {
        self.document.readable(row).len() <= LONGEST_ROW && self.within(row).len() <= MOST_IN_ROW
    }

    /// Whether a row is more than one control with its name.
    fn says_more(&self, row: NodeId) -> bool {
        let length = self.document.readable(row).len();
        match self.within(row) {
            [] => false,
            [only] => length > self.document.readable(only.node).len() + SEPARATOR,
            _ => length > 0 && !self.is_keypad(row),
        }
    }

    /// Whether an element has headings over things of their own, as a board's column has.
    fn is_section(&self, node: NodeId) -> bool {
        let blocks = self.document.blocks().all();
        let from = blocks.partition_point(|block| block.node < node);
        let inside = blocks[from..].iter().take_while(|block| block.node < self.document.tree.end(node));
        let headings = inside.filter(|block| matches!(block.kind, BlockKind::Heading(_))).count();
        headings > 1 || headings > 0 && self.within(node).len() > MOST_UNDER_HEADING
    }

    /// Whether a row is nothing but like keys, as a calendar's week is. Those make a run.
    fn is_keypad(&self, row: NodeId) -> bool {
        let controls = self.within(row);
        let lengths = || controls.iter().map(|control| self.document.readable(control.node).len());
        controls.len() > 3
            && controls.iter().all(|control| control.role == controls[0].role && !takes_entry(control.role))
            && lengths().all(|length| (1..=SEPARATOR).contains(&length))
            && self.document.readable(row).len() <= lengths().map(|length| length + 1).sum()
    }
}

/// For each node, whether it lies in a row.
struct Taken(Vec<bool>);

impl Taken {
    fn add(&mut self, tree: &Snapshot, series: &Series) {
        for &row in series.heading.iter().chain(&series.rows) {
            self.0[row as usize..tree.end(row) as usize].fill(true);
        }
    }

    fn has(&self, node: NodeId) -> bool {
        self.0[node as usize]
    }

    fn any_in(&self, tree: &Snapshot, node: NodeId) -> bool {
        self.0[node as usize..tree.end(node) as usize].contains(&true)
    }
}

fn first_class(tree: &Snapshot, node: NodeId) -> Option<&str> {
    tree.attr(node, "class")?.split_whitespace().next()
}

fn tables(shown: &Shown) -> Vec<Series> {
    let (document, tree) = (shown.document, shown.document.tree);
    let all: Vec<NodeId> = tree.ids().filter(|&node| is_table_row(tree, node) && document.is_visible(node)).collect();
    let mut tables: IndexMap<Option<NodeId>, Vec<NodeId>> = IndexMap::new();
    for (place, &row) in all.iter().enumerate() {
        let holds_a_table = all.get(place + 1).is_some_and(|&next| tree.contains(row, next));
        let is_blank = document.readable(row).is_empty() && shown.within(row).is_empty();
        if !holds_a_table && !is_blank {
            tables.entry(table_of(tree, row)).or_default().push(row);
        }
    }
    let names_columns = |&row: &NodeId| {
        let is_header = |cell| tree.tag(cell) == "th" || tree.attr(cell, "role") == Some("columnheader");
        tree.parent(row).is_some_and(|group| tree.tag(group) == "thead")
            || tree.child_elements(row).all(|cell| is_header(cell) || document.readable(cell).is_empty())
                && tree.child_elements(row).filter(|&cell| is_header(cell)).count() > 1
    };
    let table = |mut rows: Vec<NodeId>| {
        let heading = rows.first().copied().filter(names_columns);
        let count = rows.len() - usize::from(heading.is_some());
        rows.retain(|&row| Some(row) != heading && shown.fits_a_line(row));
        let active = rows.iter().filter(|&row| !shown.within(*row).is_empty() && !shown.is_keypad(*row)).count();
        let is_table = active * 2 > count && (heading.is_some() || active > 1);
        is_table.then_some(Series { heading, rows, is_run: false })
    };
    tables.into_values().filter_map(table).collect()
}

/// The lists among an element's children. Those with fields are left out: they are the lines of a form.
fn lists(shown: &Shown, parent: NodeId, taken: &Taken) -> Vec<Series> {
    let (document, tree) = (shown.document, shown.document.tree);
    let mut kinds: IndexMap<_, Vec<NodeId>> = IndexMap::new();
    for child in tree.child_elements(parent).filter(|&child| document.is_visible(child) && shown.fits_a_line(child)) {
        let controls = shown.within(child);
        if !controls.is_empty() && !controls.iter().any(|control| takes_entry(control.role)) {
            let is_item = tree.tag(child) == "li" || tree.attr(child, "role") == Some("listitem");
            let shape = (!is_item).then(|| (tree.tag(child), first_class(tree, child), controls[0].role));
            kinds.entry(shape).or_default().push(child);
        }
    }
    let is_list = |is_marked: bool, rows: &[NodeId]| {
        rows.len() >= if is_marked { 2 } else { 3 }
            && rows.iter().filter(|&&row| shown.says_more(row)).count() * 2 > rows.len()
            && !rows.iter().any(|&row| tree.tag(row) == "p" || shown.is_section(row) || taken.any_in(tree, row))
    };
    let lists = kinds.into_iter().filter(|(shape, rows)| is_list(shape.is_none(), rows));
    lists.map(|(_, rows)| Series { heading: None, rows, is_run: false }).collect()
}
