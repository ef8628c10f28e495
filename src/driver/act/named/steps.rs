//! The actions by which a field comes to hold a value.

use super::fields::Field;
use crate::action::{Action, FieldValue, Target, flag};
use crate::driver::act::choices::{Choice, best, has_exactly, pick};
use crate::driver::act::select::native_options;
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::view::{Goal, Item, Spot, View};
use crate::page::Snapshot;
use crate::text::fold;

impl Field<'_> {
    pub fn steps(&self, view: &View, value: &FieldValue) -> Result<Vec<(Target, Action)>> {
        if self.is_group {
            return self.group_steps(view, value);
        }
        let (tree, item, mut texts) = (&view.snapshot, self.items[0], value.texts());
        let is_native = tree.tag(item.node) == "select";
        if let FieldValue::Flag(wanted) = value
            && let Some(option) = item.state.options.iter().find(|option| flag(option) == Some(*wanted))
        {
            texts = vec![option.clone()];
        }
        if is_native && (tree.attr(item.node, "multiple").is_none() || matches!(value, FieldValue::List(_))) {
            let (options, spot) = (native_options(tree, item.node), self.spot(view)?);
            texts.iter().try_for_each(|text| pick(&options, text, &spot).map(drop))?;
        }
        let actions = match &texts[..] {
            _ if self.is_box() => {
                let is_own = || texts.len() == 1 && has_exactly(&self.choices(tree), &texts[0]);
                let wanted = value.flag().or(texts.is_empty().then_some(false)).or_else(|| is_own().then_some(true));
                match wanted.ok_or_else(|| self.unfit("takes true or false"))? {
                    false if item.role == "radio" && item.state.checked == Some(false) => Vec::new(),
                    wanted => vec![Action::Check(wanted)],
                }
            }
            [] => vec![Action::Clear],
            _ if item.state.takes_files => vec![Action::Upload(texts.iter().map(Into::into).collect())],
            _ if is_native && tree.attr(item.node, "multiple").is_some() => vec![Action::Select(texts.join("\n"))],
            [text] if !is_native && takes_text(tree, item) => vec![Action::Type(text.clone())],
            [_, _, ..] if is_native || takes_text(tree, item) => return Err(self.unfit("takes one value, and no list")),
            _ => texts.iter().cloned().map(Action::Select).collect(),
        };
        Ok(actions.into_iter().map(|action| (item.reference.into(), action)).collect())
    }

    /// Of checkboxes, those that are not named are unticked.
    fn group_steps(&self, view: &View, value: &FieldValue) -> Result<Vec<(Target, Action)>> {
        let (choices, is_radio) = (self.choices(&view.snapshot), self.items[0].role == "radio");
        let mut spot = self.spot(view)?;
        spot.label = self.line.rsplit_once(" [").map_or(&*self.line, |(start, _)| start).to_owned();
        let says = |choice: &&Choice<u32>, wanted| flag(&choice.text) == Some(wanted);
        let texts = match value {
            FieldValue::Flag(false) if !is_radio => Vec::new(),
            FieldValue::Flag(wanted) => {
                let found = choices.iter().find(|choice| says(choice, *wanted));
                found.map_or_else(|| value.texts(), |choice| vec![choice.text.clone()])
            }
            FieldValue::Text(text) if !is_radio && text.contains(',') && best(&choices, text).is_empty() => {
                text.split(',').map(String::from).collect()
            }
            _ => value.texts(),
        };
        if is_radio && texts.len() != 1 {
            return Err(self.unfit("takes one of its options"));
        }
        let chosen = texts.iter().map(|text| Ok(pick(&choices, text, &spot)?.what)).collect::<Result<Vec<_>>>()?;
        let step = |item: &&Item| {
            let is_wanted = chosen.contains(&item.reference);
            let is_to_go = !is_radio && item.state.checked != Some(false) && !item.state.disabled;
            (is_wanted || is_to_go).then(|| (item.reference.into(), Action::Check(is_wanted)))
        };
        // First what goes, since a page may allow only so many.
        let mut steps: Vec<_> = self.items.iter().filter_map(step).collect();
        steps.sort_by_key(|(_, action)| *action == Action::Check(true));
        Ok(steps)
    }

    fn spot(&self, view: &View) -> Result<Spot> {
        view.spot(Goal::Ref(self.items[0].reference)).ok_or_else(LiveError::bug)
    }

    fn choices(&self, tree: &Snapshot) -> Vec<Choice<u32>> {
        let choice = |item: &&Item| Choice {
            text: item.name.clone(),
            value: tree.attr(item.node, "value").or(tree.attr(item.node, "data-value")).map(String::from),
            what: item.reference,
        };
        self.items.iter().map(choice).collect()
    }

    fn unfit(&self, why: &str) -> LiveError {
        Cause::Unfit.says(format!("That value does not suit its field, which {why}.")).about(&self.line).into()
    }
}

/// A combobox does if its own text is what its form sends. In any other, text only searches for an option.
fn takes_text(tree: &Snapshot, item: &Item) -> bool {
    let attr = |name| tree.attr(item.node, name);
    match item.role {
        "combobox" => {
            matches!(tree.tag(item.node), "input" | "textarea")
                && attr("readonly").is_none()
                && (attr("name").or(attr("list")).is_some() || attr("type") == Some("search"))
        }
        role => !matches!(role, "listbox" | "button" | "link"),
    }
}

/// Whether a combobox now offers just what was typed into it, which it may want to have chosen.
pub fn is_suggested(view: &View, field: &Target, text: &str) -> bool {
    let is_open = |item: &Item| {
        *field == Target::Ref(item.reference) && item.role == "combobox" && item.state.expanded == Some(true)
    };
    view.controls().iter().any(is_open)
        && view.controls().iter().any(|item| item.role == "option" && fold(&item.name) == fold(text))
}
