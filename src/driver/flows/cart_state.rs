//! What the packs' `cart` fields say of a page: its stage, its options, and the signs that something was added.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::driver::answer::{Evidence, Result, quote};
use crate::driver::view::{Goal, View, off_thread};
use crate::engine::Datum;

const GROUP: &str = "cart";
const MAX_LISTED: usize = 40;

/// One value that an option can take.
pub struct Choice {
    pub control: Goal,
    /// The same for all values of one option.
    pub set: Goal,
    /// Chosen from its control rather than clicked.
    pub in_dropdown: bool,
    pub name: Option<String>,
    pub value: String,
    pub sold_out: bool,
    pub selected: bool,
    /// How well it answers the wanted option; 0 if not at all.
    pub fit: f64,
}

#[derive(Default)]
pub struct CartState {
    pub stage: Option<String>,
    pub has_button: bool,
    pub sold_out: bool,
    pub choices: Vec<Choice>,
    count: Option<f64>,
    confirmations: Vec<String>,
    complaints: Vec<String>,
}

/// What the page made of a click on its cart button.
pub enum Verdict {
    Added(Evidence),
    Refused(String),
}

impl CartState {
    /// Reads a view with `value` as the rules' `$value`.
    pub async fn of(view: Arc<View>, value: Option<String>) -> Result<Self> {
        off_thread(move || {
            let fields = view.analyse(value.as_deref(), |analysis| {
                Some(analysis.section(GROUP, analysis.rules.groups.get(GROUP)?).values)
            });
            fields.map(|fields| Self::from_fields(&fields, &view)).unwrap_or_default()
        })
        .await
    }

    fn from_fields(fields: &Datum, view: &View) -> Self {
        let list = |key| fields.get(key).map(Datum::items).unwrap_or_default().iter();
        let choice = |record: &Datum| {
            let goal = |key| if let Datum::Control(node) = record.get(key)? { Some(view.goal(*node)) } else { None };
            Some(Choice {
                control: goal("control")?,
                set: goal("set")?,
                in_dropdown: record.get("dropdown").is_some(),
                name: record.get("name").and_then(text),
                value: record.get("value").and_then(text)?,
                sold_out: record.get("sold_out").is_some(),
                selected: record.get("selected").is_some(),
                fit: record.get("fit").and_then(number).unwrap_or_default(),
            })
        };
        Self {
            stage: fields.get("stage").and_then(text),
            has_button: fields.get("button").is_some(),
            sold_out: fields.get("sold_out").is_some(),
            choices: list("choices").filter_map(choice).collect(),
            count: fields.get("count").and_then(number),
            confirmations: list("confirmations").filter_map(text).collect(),
            complaints: list("complaints").filter_map(text).collect(),
        }
    }

    /// The choices that answer the wanted option best.
    pub fn best_fits(&self) -> Vec<&Choice> {
        let best = self.choices.iter().map(|choice| choice.fit).fold(0.0, f64::max);
        self.choices.iter().filter(|choice| best > 0.0 && choice.fit == best).collect()
    }

    /// The choices of each option, in the order of the page.
    pub fn sets(&self) -> Vec<Vec<&Choice>> {
        let mut sets: IndexMap<usize, Vec<&Choice>> = IndexMap::new();
        for choice in &self.choices {
            let first = self.choices.iter().position(|other| other.set == choice.set).unwrap_or_default();
            sets.entry(first).or_default().push(choice);
        }
        sets.into_values().collect()
    }

    /// A line for each option, with all its values.
    pub fn listing(&self) -> Vec<String> {
        let line = |set: Vec<&Choice>| {
            let value = |choice: &&Choice| {
                let state = if choice.sold_out { " (sold out)" } else { "" };
                format!("{}{state}", quote(&choice.value, 60))
            };
            let mut values: Vec<_> = set.iter().take(MAX_LISTED).map(value).collect();
            values.extend((set.len() > MAX_LISTED).then(|| format!("and {} more", set.len() - MAX_LISTED)));
            let name = set[0].name.as_ref().map(|name| format!(" ({})", quote(name, 30))).unwrap_or_default();
            format!("Choices{name}: {}", values.join(", "))
        };
        self.sets().into_iter().map(line).collect()
    }

    /// Judges by what is new since `before`. A count that rose outweighs any message.
    pub fn verdict(&self, before: &Self) -> Option<Verdict> {
        let new = |now: &[String], earlier: &[String]| {
            now.iter().find(|message| !earlier.contains(message)).map(|message| quote(message, 160))
        };
        // A badge often shows nothing while the cart is empty.
        let earlier = before.count.unwrap_or_default();
        if let Some(count) = self.count.filter(|&count| count > earlier) {
            Some(Verdict::Added(Evidence::Count { before: earlier, after: count }))
        } else if let Some(complaint) = new(&self.complaints, &before.complaints) {
            Some(Verdict::Refused(complaint))
        } else if let Some(message) = new(&self.confirmations, &before.confirmations) {
            Some(Verdict::Added(Evidence::Message(message)))
        } else {
            self.is_past_product().then_some(Verdict::Added(Evidence::NextPage))
        }
    }

    pub fn is_past_product(&self) -> bool {
        matches!(self.stage.as_deref(), Some("cart" | "checkout"))
    }
}

fn text(datum: &Datum) -> Option<String> {
    if let Datum::Text(text) = datum { Some(text.clone()) } else { None }
}

fn number(datum: &Datum) -> Option<f64> {
    if let Datum::Number(number) = datum { Some(*number) } else { None }
}
