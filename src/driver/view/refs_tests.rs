//! A small application changes at random, and knows all along which control is which.

use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;

use super::identity::Census;
use super::known::handle;
use super::refs::Refs;
use crate::page::{Builder, Document, Handle, Live, Marks, Rect, Snapshot};

const CUSTOMERS: [&str; 4] = ["Ann", "Gus", "Bob", "Di"];
const STATES: [&str; 3] = ["Paid", "Open", "Sent"];
/// Of a list, its rows and their cells.
const MAKES: [[&str; 3]; 3] = [["tbody", "tr", "td"], ["ul", "li", "span"], ["div", "div", "span"]];
const NUMBERINGS: [(&str, usize); 4] = [("Order ", 1000), ("", 1000), ("#", 0), ("Ticket ", 0)];

/// How a list puts its rows in nodes.
#[derive(Clone, Copy, PartialEq, Debug)]
enum Drawing {
    Keyed,
    Anew,
    ByPlace,
}

struct Order {
    number: usize,
    customer: &'static str,
    state: &'static str,
    total: usize,
    is_hidden: bool,
}

struct App {
    random: Rng,
    drawing: Drawing,
    make: [&'static str; 3],
    numbering: (&'static str, usize),
    orders: Vec<Order>,
    /// The number of each open file, whose editors all look the same.
    files: Vec<usize>,
    current_file: usize,
    dialog: Option<usize>,
    has_notice: bool,
    /// How often the form has been drawn, and the whole page.
    forms: usize,
    renders: usize,
    serial: usize,
    nodes: HashMap<String, i64>,
}

impl App {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        Self {
            drawing: [Drawing::Keyed, Drawing::Anew, Drawing::ByPlace][random.usize(..3)],
            make: MAKES[random.usize(..MAKES.len())],
            numbering: NUMBERINGS[random.usize(..NUMBERINGS.len())],
            random,
            orders: Vec::new(),
            files: vec![0],
            current_file: 0,
            dialog: None,
            has_notice: false,
            forms: 0,
            renders: 0,
            serial: 0,
            nodes: HashMap::new(),
        }
    }

    fn order(&mut self) -> Order {
        self.serial += 1;
        let (customer, state) = (CUSTOMERS[self.random.usize(..4)], STATES[self.random.usize(..3)]);
        Order { number: self.serial, customer, state, total: 10 * self.random.usize(1..4), is_hidden: false }
    }

    fn turn_page(&mut self) {
        self.orders = (0..self.random.usize(2..6)).map(|_| self.order()).collect();
    }

    /// Gives the control that was used for it, if any.
    fn change(&mut self) -> Option<String> {
        let at = self.random.usize(..self.orders.len());
        let used = |control: &str, order: &Order| Some(format!("{control} {}", order.number));
        self.renders += 1;
        match self.random.usize(..12) {
            0 => {
                let order = self.order();
                self.orders.insert(self.random.usize(..=self.orders.len()), order);
            }
            1 if self.orders.len() > 1 => return used("delete", &self.orders.remove(at)),
            2 => {
                let (deleted, next) = (self.orders.remove(at), self.order());
                self.orders.push(next);
                return used("delete", &deleted);
            }
            3 => self.random.shuffle(&mut self.orders),
            4 => self.turn_page(),
            5 => {
                self.orders[at].state = STATES[self.random.usize(..3)];
                self.orders[at].total += 10 * self.random.usize(..2);
                return used("edit", &self.orders[at]);
            }
            6 if self.drawing == Drawing::Keyed => self.orders[at].is_hidden ^= true,
            7 => {
                self.current_file = self.files.len();
                self.files.push(self.current_file);
            }
            8 => self.current_file = self.files[self.random.usize(..self.files.len())],
            9 => self.dialog = self.dialog.is_none().then_some(self.renders),
            10 => self.forms += 1,
            _ => self.has_notice ^= true,
        }
        None
    }

    fn draw(&mut self) -> Snapshot {
        let builder = Builder::new(None, None, Some(Rect { width: 1280.0, height: 800.0, ..Rect::default() }));
        let mut pen = Pen { builder, nodes: &mut self.nodes, open: vec![(String::new(), true)] };
        pen.open("body", "body", &[], true);
        pen.leaf("h1", "h1", &[], "Orders");
        if self.has_notice {
            pen.leaf("notice", "h2", &[], "There is a problem");
        }
        pen.open(&format!("form {}", self.forms), "form", &[], true);
        pen.leaf("title", "input", &[("aria-label", "Title"), ("id", "title")], "");
        pen.leaf("save", "button", &[("id", "save")], "Save");
        pen.close();

        let [list, row, cell] = self.make;
        pen.open("list", list, &[], true);
        for (place, order) in self.orders.iter().enumerate() {
            let key = match self.drawing {
                Drawing::Keyed => format!("order {}", order.number),
                Drawing::Anew => format!("order {} of {}", order.number, self.renders),
                Drawing::ByPlace => format!("place {place}"),
            };
            pen.open(&key, row, &[], !order.is_hidden);
            pen.leaf("customer", cell, &[], order.customer);
            pen.leaf("number", cell, &[], &format!("{}{}", self.numbering.0, self.numbering.1 + order.number));
            pen.leaf("state", cell, &[], order.state);
            pen.leaf("total", cell, &[], &format!("${}", order.total));
            pen.open("actions", cell, &[], true);
            pen.leaf("edit", "button", &[("id", &format!("edit {}", order.number))], "Edit");
            pen.leaf("delete", "button", &[("id", &format!("delete {}", order.number))], "Delete");
            pen.close();
            pen.close();
        }
        pen.close();

        for file in &self.files {
            pen.open(&format!("file {file}"), "section", &[], *file == self.current_file);
            pen.leaf("editor", "textarea", &[("aria-label", "Code"), ("id", &format!("editor {file}"))], "");
            pen.close();
        }
        if let Some(opening) = self.dialog {
            pen.open(&format!("dialog {opening}"), "div", &[("role", "dialog")], true);
            pen.leaf("question", "p", &[], "Choose a picture");
            pen.leaf("title", "input", &[("aria-label", "Title"), ("id", "picture's title")], "");
            pen.leaf("save", "button", &[("id", "save the picture")], "Save");
        }
        pen.builder.finish()
    }
}

/// Draws a page in which an element with the same key in the same parent is the same node as before.
struct Pen<'a> {
    builder: Builder,
    nodes: &'a mut HashMap<String, i64>,
    /// The path of each open element, and whether it shows.
    open: Vec<(String, bool)>,
}

impl Pen<'_> {
    fn live(&mut self, key: &str, is_shown: bool) -> (String, Live) {
        let (above, is_in_sight) = self.open.last().unwrap();
        let (path, next) = (format!("{above}/{key}"), self.nodes.len() as i64 + 1);
        let handle = Handle { document: 1, node: *self.nodes.entry(path.clone()).or_insert(next) };
        let rect = (*is_in_sight && is_shown).then_some(Rect { x: 10.0, y: 10.0, width: 200.0, height: 20.0 });
        (path, Live { handle, rect, ..Live::default() })
    }

    fn open(&mut self, key: &str, tag: &str, attributes: &[(&str, &str)], is_shown: bool) {
        let (path, live) = self.live(key, is_shown);
        self.open.push((path, live.rect.is_some()));
        self.builder.open(tag.into(), attributes.iter().map(|&(name, value)| (name.into(), value)), Some(live));
    }

    fn close(&mut self) {
        self.open.pop();
        self.builder.close();
    }

    fn leaf(&mut self, key: &str, tag: &str, attributes: &[(&str, &str)], text: &str) {
        self.open(key, tag, attributes, true);
        if !text.is_empty() {
            let (_, live) = self.live("text", true);
            self.builder.text(text, Some(live));
        }
        self.close();
    }
}

/// A control as the last look that showed it had it.
struct Seen {
    reference: u32,
    handle: Handle,
    step: usize,
    row: String,
}

/// Gives the first fault.
fn play(seed: u64) -> Option<String> {
    let (mut app, mut refs, mut numbers) = (App::new(seed), Refs::default(), 1..);
    let (mut owners, mut seen, mut last_text) = (HashMap::new(), HashMap::<String, Seen>::new(), String::new());
    app.turn_page();
    for step in 0..25 {
        let page = app.draw();
        let document = Document::new(&page, &Marks::default());
        let shown = document.controls().all().iter().filter(|control| document.is_visible(control.node));
        let census = Arc::new(Census::of(&document, &shown.collect::<Vec<_>>()));
        let given = refs.assign(&census, &page, || numbers.next().unwrap());
        assert!(given.len() >= 3, "the form and an editor always show");
        for (control, reference) in census.controls.iter().zip(given) {
            let Some(truth) = page.attr(control.node, "id").map(str::to_owned) else { continue };
            let row = page.ancestors(control.node).nth(1).filter(|_| truth.contains(char::is_numeric));
            let row = row.map(|row| document.readable(row).to_owned()).unwrap_or_default();
            let now = Seen { reference, handle: handle(&page, control.node), step, row };
            let must_hold =
                |earlier: &Seen| earlier.handle == now.handle || earlier.step + 1 == step && earlier.row == now.row;
            let fault = match seen.get(&truth) {
                _ if *owners.entry(reference).or_insert(truth.clone()) != truth => "got another's ref",
                Some(earlier) if must_hold(earlier) && earlier.reference != reference => "lost its ref",
                _ => {
                    seen.insert(truth, now);
                    continue;
                }
            };
            let (App { drawing, make, .. }, text) = (&app, document.whole_text());
            return Some(format!(
                "{truth} {fault}: seed {seed}, step {step}, {drawing:?} {make:?}\n{last_text:?}\n{text:?}"
            ));
        }
        refs.touched = app.change().and_then(|used| Some(seen.get(&used)?.reference));
        last_text = document.whole_text().to_owned();
    }
    None
}

#[test]
fn no_ref_reaches_a_second_control_and_none_is_lost_while_its_node_lives() {
    let faults: Vec<_> = (0..300).filter_map(play).collect();
    assert!(faults.is_empty(), "{} seeds fail:\n{}", faults.len(), faults.join("\n"));
}
