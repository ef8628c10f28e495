//! Semantic ids such as `form-login-email`: a second name for a ref, which a reader can guess.

use std::collections::HashMap;

use crate::engine::{Action, Form};
use crate::page::{NodeId, Snapshot};
use crate::text::fold;

const MAX_WORDS: usize = 4;

/// The controls of a page under the refs that its maps give them, the most useful first.
pub struct Listed<'a> {
    pub(super) tree: &'a Snapshot,
    pub(super) controls: Vec<&'a Action>,
    /// The kind of each `form` element, and of each field that is in none.
    kinds: HashMap<NodeId, &'a str>,
}

impl<'a> Listed<'a> {
    pub fn new(tree: &'a Snapshot, forms: &'a [Form], controls: impl IntoIterator<Item = &'a Action>) -> Self {
        let kinds = forms
            .iter()
            .flat_map(|form| form.fields.iter().map(move |field| (form_element(tree, field.node), form.kind.as_str())));
        Self { tree, controls: controls.into_iter().collect(), kinds: kinds.collect() }
    }

    /// The parts of the page that a control is in, outermost first: an area, then `form` and the form's kind.
    pub(super) fn places<'c>(&'c self, control: &'c Action) -> Vec<&'c str> {
        let form = self.kinds.get(&form_element(self.tree, control.node)).into_iter().flat_map(|&kind| ["form", kind]);
        let mut places: Vec<_> = control.area.as_deref().into_iter().chain(form).collect();
        places.dedup();
        places
    }

    /// A form's control starts with `form` and the form's kind, any other with its area or role. Its name follows.
    fn stem(&self, control: &Action) -> String {
        let name = fold(&control.name).split_whitespace().take(MAX_WORDS).collect::<Vec<_>>().join(" ");
        let places = self.places(control);
        let place = match places.iter().position(|place| *place == "form") {
            Some(form) => places[form..].join(" "),
            None => places.first().unwrap_or(&control.role).to_string(),
        };
        slug(&[&place, if name.is_empty() { control.role } else { &name }])
    }
}

fn form_element(tree: &Snapshot, node: NodeId) -> NodeId {
    tree.lineage(node).find(|&above| tree.tag(above) == "form").unwrap_or(node)
}

/// The ids of one document. Like a ref, an id never passes to another control.
#[derive(Debug, Default)]
pub struct Ids {
    by_reference: HashMap<u32, String>,
    /// Kept for controls that are gone too, so that their ids are not given out again.
    by_id: HashMap<String, u32>,
}

impl Ids {
    /// Gives an id to each control that has none yet. Twins get their row's words, or else a number.
    pub fn assign(&mut self, listed: &Listed) {
        let stems: Vec<_> = listed.controls.iter().map(|control| listed.stem(control)).collect();
        let mut bearers: HashMap<&str, usize> = HashMap::new();
        stems.iter().for_each(|stem| *bearers.entry(stem).or_default() += 1);
        let mut numbers: HashMap<String, usize> = HashMap::new();
        for (control, stem) in listed.controls.iter().zip(&stems) {
            if self.by_reference.contains_key(&control.reference) {
                continue;
            }
            let has_twins = bearers[stem.as_str()] > 1;
            let wanted =
                if has_twins { slug(&[stem, control.context.as_deref().unwrap_or_default()]) } else { stem.clone() };
            let mut id = wanted.clone();
            while self.by_id.contains_key(&id) || has_twins && id == *stem {
                let number = numbers.entry(wanted.clone()).or_default();
                *number += 1;
                id = format!("{wanted}-{number}");
            }
            self.by_id.insert(id.clone(), control.reference);
            self.by_reference.insert(control.reference, id);
        }
    }

    pub fn get(&self, reference: u32) -> &str {
        self.by_reference.get(&reference).map_or("", String::as_str)
    }

    /// The ref with this id, or else the refs of all the twins that share it as their stem.
    pub fn resolve(&self, id: &str, listed: &Listed) -> Vec<u32> {
        if let Some(&reference) = self.by_id.get(id) {
            return vec![reference];
        }
        // `form-login-email` also finds a field labelled "Email address".
        let bears = |control: &&&Action| {
            let stem = listed.stem(control);
            let rest = stem.strip_prefix(id);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-') && control.role.ends_with("box"))
        };
        listed.controls.iter().filter(bears).map(|control| control.reference).collect()
    }
}

fn slug(parts: &[&str]) -> String {
    let folded = fold(&parts.join(" "));
    folded
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(3 * MAX_WORDS)
        .collect::<Vec<_>>()
        .join("-")
}
