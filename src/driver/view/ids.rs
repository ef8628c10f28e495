//! Semantic ids such as `form-login-email`: a second name for a ref, which a reader can guess.

use std::collections::HashMap;

use super::look::{Item, View};
use crate::text::fold;

const MAX_WORDS: usize = 4;

/// The ids of one document. Like a ref, an id never passes to another control.
#[derive(Debug, Default)]
pub struct Ids {
    by_reference: HashMap<u32, String>,
    /// Kept for controls that are gone too, so that their ids are not given out again.
    by_id: HashMap<String, u32>,
}

impl Ids {
    /// Gives an id to each control that has none yet. Twins get their row's words, or else a number.
    pub fn assign(&mut self, controls: &[Item]) {
        let stems: Vec<_> = controls.iter().map(stem).collect();
        let mut bearers: HashMap<&str, usize> = HashMap::new();
        stems.iter().for_each(|stem| *bearers.entry(stem).or_default() += 1);
        let mut numbers: HashMap<String, usize> = HashMap::new();
        for (control, stem) in controls.iter().zip(&stems) {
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
    pub fn resolve(&self, id: &str, view: &View) -> Vec<u32> {
        match self.by_id.get(id) {
            Some(&reference) => vec![reference],
            None => {
                let stems: Vec<_> = view.controls().iter().map(|control| (stem(control), control.reference)).collect();
                // `form-login-email` also finds a field labelled "Email address".
                let starts =
                    |stem: &str| stem.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
                let is_field = |reference| {
                    view.controls()
                        .iter()
                        .any(|control| control.reference == reference && control.role.ends_with("box"))
                };
                stems
                    .into_iter()
                    .filter(|(stem, reference)| stem == id || starts(stem) && is_field(*reference))
                    .map(|(_, reference)| reference)
                    .collect()
            }
        }
    }
}

/// A form's control starts with `form` and the form's kind, any other with its group or role. Its name follows.
fn stem(control: &Item) -> String {
    let name = fold(&control.name).split_whitespace().take(MAX_WORDS).collect::<Vec<_>>().join(" ");
    let groups = control.groups();
    let place = match groups.iter().position(|group| *group == "form") {
        Some(form) => groups[form..].join(" "),
        None => groups.first().unwrap_or(&control.role).to_string(),
    };
    slug(&[&place, if name.is_empty() { control.role } else { &name }])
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
