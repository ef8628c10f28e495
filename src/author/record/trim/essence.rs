//! What trimming must not change.

use std::time::Duration;

use crate::engine::{Analysis, Options};
use crate::render::Map;

/// The map, what each source of a field gives, and which signals speak for the type.
/// With the last two a fixture keeps its fallbacks, and its type does not come to hang by a thread.
pub struct Essence {
    page_type: String,
    fired: Vec<bool>,
    first_values: Vec<Option<String>>,
    map: (String, serde_json::Value),
}

impl Essence {
    pub fn of(analysis: &Analysis) -> Self {
        Self {
            page_type: analysis.page_type().to_owned(),
            fired: fired(analysis).collect(),
            first_values: first_values(analysis).collect(),
            map: map(analysis),
        }
    }

    /// Most trials fail, so it stops at the first difference, and the costliest part comes last.
    pub fn holds_on(&self, analysis: &Analysis) -> bool {
        analysis.page_type() == self.page_type
            && fired(analysis).eq(self.fired.iter().copied())
            && first_values(analysis).eq(self.first_values.iter().cloned())
            && map(analysis) == self.map
    }

    /// All that the page is read as, to look for a text in.
    pub fn all_text(&self) -> String {
        let values: Vec<&str> = self.first_values.iter().flatten().map(String::as_str).collect();
        format!("{}\n{}\n{}", self.map.0, self.map.1, values.join("\n"))
    }
}

fn fired(analysis: &Analysis) -> impl Iterator<Item = bool> {
    let signals = analysis.rules.types.get(analysis.page_type()).into_iter().flat_map(|own| own.signals.values());
    let signals = signals.filter(|signal| signal.weight > 0.0 && !signal.graded);
    signals.map(|signal| analysis.strengths(signal, &[None])[0] > 0.0)
}

fn first_values(analysis: &Analysis) -> impl Iterator<Item = Option<String>> {
    let fields = analysis.rules.fields.iter().filter(|(name, _)| analysis.extracts(name));
    let sources = fields.flat_map(|(_, field)| field.from.values());
    sources.map(|rule| analysis.source(rule).first().map(|item| analysis.page.text(item).into_owned()))
}

fn map(analysis: &Analysis) -> (String, serde_json::Value) {
    let map = Map::new(analysis.read(), Options::default().budget, Duration::ZERO);
    (map.text().to_owned(), map.json())
}
