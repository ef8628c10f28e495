//! Plans as files hold them. The comments on these types are also the descriptions in their schema.

mod file;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::action::{Action, Lacking, Spelling, Verb};
use crate::emulation::Emulation;
use crate::text::{clip, fold};

pub use file::flow;

pub const VERSION: u32 = 1;

/// Steps that `pagelens run` takes in a browser.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// The version of the plan format.
    #[schemars(range(min = 1, max = VERSION))]
    pub version: u32,
    /// How many steps came after the recording was full. A plan that lacks steps does not run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing_steps: Option<usize>,
    /// What to do, in order.
    pub steps: Vec<Step>,
}

/// One action, and what must hold after it.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Names the step in the report and for `--confirm-step`.
    pub id: String,
    /// What to do.
    pub action: Verb,
    /// The address to open, or a part of the one to wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The name of the tab to open, switch to or close. For any other action, of the tab to take it in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tab: Option<String>,
    /// The control to act on, to scroll around or to wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub control: Option<Control>,
    /// The control to drag onto.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Control>,
    /// The text, option, key, answer, or file names on separate lines. Typed text may hold `{{secret:NAME}}`.
    /// For a click, a point `x,y`; for a drag, that or `before` or `after`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// How many pages to scroll. Up is negative.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pages: Option<f64>,
    /// How many pixels to scroll, in place of `pages`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixels: Option<f64>,
    /// A text to wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// A text whose going to wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text_gone: Option<String>,
    /// A CSS selector of an element to wait for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    /// The product's options, each as `name=value` or a bare value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// How many to put in the cart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quantity: Option<u32>,
    /// An expression of the rule language that must come to hold after the action.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// Seconds to wait for the control, the text or the check, in place of `--step-timeout`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timeout: Option<f64>,
    /// All that is emulated from this step on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emulation: Option<Emulation>,
    /// The plan goes on if this step fails.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub optional: bool,
}

/// A control, by what it means to a person.
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Control {
    /// Its ARIA role.
    pub role: String,
    /// Its name, as a map shows it.
    pub name: String,
    /// Others are named much like it, so a name that differs is not this control's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub exact: bool,
    /// Texts that its row, card or dialog must have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub row: Vec<String>,
    /// The heading that it must stand under. `#` is a number of up to two digits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
    /// A link's `href`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// A field's `name` attribute.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// Where nothing else tells controls apart: its place among them, and their number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nth: Option<[usize; 2]>,
}

impl Step {
    /// The step for an action, with no id and no control yet.
    pub fn of(action: Action<Control>) -> Self {
        let Spelling {
            action,
            url,
            tab,
            to,
            value,
            pages,
            pixels,
            text,
            text_gone,
            selector,
            options,
            quantity,
            timeout,
        } = action.into();
        Self {
            action,
            url,
            tab,
            to,
            value,
            pages,
            pixels,
            text,
            text_gone,
            selector,
            options,
            quantity,
            timeout,
            ..Self::default()
        }
    }

    pub fn to_action(&self) -> Result<Action<Control>, Lacking> {
        let Self {
            action,
            url,
            tab,
            to,
            value,
            pages,
            pixels,
            text,
            text_gone,
            selector,
            options,
            quantity,
            timeout,
            ..
        } = self.clone();
        Spelling { action, url, tab, to, value, pages, pixels, text, text_gone, selector, options, quantity, timeout }
            .try_into()
    }

    /// The address that it opens, if it does.
    pub fn destination(&self) -> Option<&str> {
        self.url.as_deref().filter(|_| self.action != Verb::Wait)
    }

    /// Whether it does nothing but hold a check.
    pub fn is_only_a_check(&self) -> bool {
        let awaited = [&self.text, &self.text_gone, &self.selector, &self.url];
        self.action == Verb::Wait
            && self.check.is_some()
            && self.control.is_none()
            && awaited.iter().all(|key| key.is_none())
    }

    /// The tab that it is taken in, if it names one.
    pub fn place(&self) -> Option<&str> {
        self.tab.as_deref().filter(|_| !self.action.is_about_a_tab())
    }

    /// An id that says what the step does. It need not be unique.
    pub fn slug(&self) -> String {
        const MAX_WORDS: usize = 4;
        let subject = self.control.as_ref().map(|control| &control.name).or(self.tab.as_ref());
        let subject = fold(&clip(subject.map_or("", String::as_str), 40));
        let words = subject.split(' ').filter(|word| word.contains(char::is_alphanumeric)).take(MAX_WORDS);
        words.fold(self.action.to_string().replace('_', "-"), |slug, word| format!("{slug}-{word}"))
    }
}
