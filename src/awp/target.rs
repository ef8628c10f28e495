//! Finds the control that a target names.

use serde::{Deserialize, Serialize};

use super::message::{Code, Outcome};
use crate::render::som::{Element, Som};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Target {
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<String>,
    /// The protocol takes it, and lets it match nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    css: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fallback: Option<Box<Target>>,
}

impl Target {
    pub fn is_empty(&self) -> bool {
        [&self.id, &self.text, &self.role, &self.css].iter().all(|key| key.is_none()) && self.fallback.is_none()
    }

    /// `action` is the name of what will be done to it.
    pub fn resolve<'s>(&self, som: &'s Som, action: &str) -> Outcome<&'s Element> {
        let mut targets = std::iter::successors(Some(self), |target| target.fallback.as_deref());
        targets.find_map(|target| target.by_id(som).or_else(|| target.by_words(som, action))).ok_or_else(|| {
            let what = "No control fits that `ref`, or that `text` and `role`; `css` matches nothing. Observe the \
                        page, and take an element that has `actions`.";
            Code::NotFound.says(what).with("target", self)
        })
    }

    fn by_id<'s>(&self, som: &'s Som) -> Option<&'s Element> {
        let id = self.id.as_deref()?;
        controls(som).find(|control| control.id == id)
    }

    /// The first that holds the text. One that takes the action goes before it, and then one that says no more.
    fn by_words<'s>(&self, som: &'s Som, action: &str) -> Option<&'s Element> {
        let wanted = self.text.as_deref().map(plain);
        if wanted.as_ref().map_or(self.role.is_none(), String::is_empty) {
            return None;
        }
        let of_role =
            |control: &&Element| self.role.as_ref().is_none_or(|role| role.eq_ignore_ascii_case(control.role));
        let ranked = controls(som).filter(of_role).filter_map(|control| {
            let is_unfit = !control.actions.contains(&action);
            let Some(wanted) = &wanted else { return Some(((is_unfit, false), control)) };
            let placeholder = control.attrs.get("placeholder").and_then(|placeholder| placeholder.as_str());
            let names = [control.text.as_deref(), control.label.as_deref(), placeholder].into_iter().flatten();
            let says_more = names.map(plain).filter(|name| name.contains(wanted)).map(|name| name != *wanted).min()?;
            Some(((is_unfit, says_more), control))
        });
        ranked.min_by_key(|(rank, _)| *rank).map(|(_, control)| control)
    }
}

fn controls(som: &Som) -> impl Iterator<Item = &Element> {
    som.elements().filter(|element| element.reference.is_some())
}

fn plain(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
