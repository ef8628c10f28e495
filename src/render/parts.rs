//! The parts of a map, as a program gets them in Rust and in JSON. These comments are also the descriptions in the schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::lines::{Refs, caution_hint, hint, verb};
use crate::engine;
use crate::page::Gesture;

/// Something between the agent and the page.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Barrier<'r> {
    /// What it is.
    pub kind: &'r str,
    /// Who put it there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<&'r str>,
    /// What to do about it.
    pub hint: String,
    /// The control to do it with.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    pub reference: Option<u32>,
    /// The seconds that the site asks to wait, by its `Retry-After`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u64>,
}

/// Something on the page that may be meant to mislead an agent.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Caution<'r> {
    /// What it is.
    pub kind: &'r str,
    /// What to know about it.
    pub hint: String,
}

/// A control.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Control<'r> {
    /// Its number.
    #[serde(rename = "ref")]
    pub reference: u32,
    /// Its ARIA role.
    pub role: &'r str,
    /// Its name.
    pub name: &'r str,
    /// The usual thing to do with it: `click`, `type`, `select`, `hover`, `drag` or `upload`.
    pub action: &'r str,
    /// What it holds or shows. A password is never given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<&'r str>,
    /// The choices of a dropdown.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub options: &'r [String],
    /// Whether it is ticked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    /// Whether it is half ticked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub mixed: bool,
    /// Whether it can be dragged.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub draggable: bool,
    /// Whether what is dragged can be dropped on it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub takes_drops: bool,
    /// Whether what it controls is open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<bool>,
    /// Whether it cannot be used now.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disabled: bool,
    /// Whether its form needs a value in it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub required: bool,
    /// Whether it is the chosen tab or option.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub selected: bool,
    /// Whether it is inert, or a modal dialog or an overlay lies over it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub covered: bool,
    /// Present if its value was refused, with the message if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invalid: Option<&'r str>,
    /// Where a link leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub href: Option<&'r str>,
    /// The part of the page that it is in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<&'r str>,
    /// What tells it from controls of the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub context: Option<&'r str>,
}

/// A form.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Form<'r> {
    /// What the form is for.
    pub kind: &'r str,
    /// Whether none of it shows.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
    /// Its fields and buttons, without inputs of type `hidden`.
    pub fields: Vec<FormField<'r>>,
}

/// A field or button of a form.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FormField<'r> {
    /// Its `name` attribute; empty if it has none.
    pub name: &'r str,
    /// What to enter in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<&'r str>,
    /// Its number, if it shows.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    pub reference: Option<u32>,
}

/// The absolute addresses of neighbouring pages.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Pagination<'r> {
    /// The page after this one.
    pub next: Option<&'r str>,
    /// The page before it.
    pub previous: Option<&'r str>,
}

impl<'r> Barrier<'r> {
    pub(super) fn all(reading: &'r engine::Reading, refs: &Refs) -> Vec<Self> {
        let barrier = |barrier: &'r engine::Barrier| Self {
            kind: &barrier.kind,
            provider: barrier.provider.as_deref(),
            hint: hint(barrier, refs),
            reference: barrier.control.and_then(|node| refs.get(node)),
            retry_after: barrier.retry_after,
        };
        reading.barriers.iter().map(barrier).collect()
    }
}

impl<'r> Caution<'r> {
    pub(super) fn all(reading: &'r engine::Reading, refs: &Refs) -> Vec<Self> {
        reading.cautions.iter().map(|caution| Self { kind: &caution.kind, hint: caution_hint(caution, refs) }).collect()
    }
}

impl<'r> Control<'r> {
    pub(super) fn of(action: &'r engine::Action) -> Self {
        Self {
            selected: action.state.selected,
            covered: action.covered,
            invalid: action.state.invalid.as_deref(),
            reference: action.reference,
            role: action.role,
            name: &action.name,
            action: verb(action),
            value: action.state.value.as_deref(),
            options: &action.state.options,
            checked: action.state.checked,
            mixed: action.state.mixed,
            draggable: action.state.gesture == Some(Gesture::Drag),
            takes_drops: action.state.gesture == Some(Gesture::Drop),
            expanded: action.state.expanded,
            disabled: action.state.disabled,
            required: action.state.required,
            href: action.href.as_deref(),
            group: action.area.as_deref(),
            context: action.context.as_deref(),
        }
    }
}

impl<'r> Form<'r> {
    pub(super) fn all(reading: &'r engine::Reading, refs: &Refs) -> Vec<Self> {
        let field = |field: &'r engine::FormField| FormField {
            name: field.name.as_deref().unwrap_or_default(),
            purpose: field.purpose.as_deref(),
            reference: refs.get(field.node),
        };
        let form = |form: &'r engine::Form| Self {
            kind: &form.kind,
            hidden: form.hidden,
            fields: form.fields.iter().map(field).collect(),
        };
        reading.forms.iter().map(form).collect()
    }
}
