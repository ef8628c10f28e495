//! What a call did. None of it repeats typed text, which may be a secret.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::texts::texts;
use crate::action::{Place, Point, Target, Verb};
use crate::emulation::Emulation;

/// A control, as it was when it was acted on.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Label {
    /// Its ref, unless it is an element that a flow named.
    #[serde(rename = "ref")]
    pub reference: Option<u32>,
    /// Its line in a map, without its state.
    pub line: String,
}

/// One thing that a call did.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "did", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text is its description")]
pub enum Done {
    /// Without a control, the point is one of the window.
    Clicked {
        control: Option<Label>,
        at: Option<Point>,
    },
    DoubleClicked {
        control: Option<Label>,
        at: Option<Point>,
    },
    RightClicked {
        control: Option<Label>,
        at: Option<Point>,
    },
    Checked {
        control: Label,
        checked: bool,
    },
    Expanded {
        control: Label,
        expanded: bool,
    },
    Cleared {
        control: Label,
    },
    /// The control had the wanted state, so nothing was sent.
    AlreadySo {
        control: Label,
    },
    Typed {
        control: Label,
    },
    Appended {
        control: Label,
    },
    /// What had the focus is no field, so nothing was read back.
    SentKeys {
        control: Label,
    },
    Selected {
        control: Label,
        option: String,
    },
    /// The input was sent, and nothing was waited for or read back.
    Unawaited {
        action: Verb,
        control: Option<Label>,
    },
    Hovered {
        control: Label,
    },
    Pressed {
        key: String,
        control: Option<Label>,
    },
    Uploaded {
        control: Label,
        files: usize,
    },
    Dragged {
        control: Label,
        onto: Label,
        place: Option<Place>,
    },
    /// In CSS pixels. `range` is the largest that `top` can be.
    Scrolled {
        top: f64,
        range: f64,
    },
    TextShown,
    TextGone,
    ElementShown,
    AtAddress,
    Ready {
        control: Label,
    },
    Settled,
    AnsweredDialog {
        accepted: bool,
    },
    AddedToCart {
        stage: String,
        chosen: Vec<String>,
        evidence: Evidence,
    },
    /// The cart button was pressed once, but nothing shows that the item was added.
    CartUnconfirmed,
    OpenedTab {
        name: String,
    },
    SwitchedTab {
        name: String,
    },
    ClosedTab {
        name: String,
    },
    Emulated {
        in_force: Box<Emulation>,
        /// The open page was asked for, and its scripts began, under other conditions.
        needs_reload: bool,
        /// The user agent names pagelens, and not the device.
        keeps_user_agent: bool,
    },
    TookOverTab {
        name: String,
    },
    HandedBackTab {
        name: String,
    },
    PersonFinished,
    /// The steps from the one that failed on.
    Skipped {
        targets: Vec<Target>,
    },
}

/// What shows that an item is in the cart.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text is its description")]
pub enum Evidence {
    Count {
        before: f64,
        after: f64,
    },
    Message(String),
    /// The shop went on to its cart or checkout.
    NextPage,
}

texts!(none in Point, Place, Emulation);
texts!(Label { reference, line });
texts!(Evidence: Count { before, after }, Message(message), NextPage);
texts!(Done: Clicked { control, at }, DoubleClicked { control, at }, RightClicked { control, at },
    Appended { control }, SentKeys { control }, Checked { control, checked }, AlreadySo { control }, Typed { control },
    Expanded { control, expanded }, Cleared { control }, Unawaited { action, control },
    Selected { control, option }, Hovered { control }, Pressed { key, control }, Uploaded { control, files },
    Dragged { control, onto, place }, Scrolled { top, range }, TextShown, TextGone, AnsweredDialog { accepted },
    AddedToCart { stage, chosen, evidence }, CartUnconfirmed, OpenedTab { name }, SwitchedTab { name },
    ClosedTab { name }, TookOverTab { name }, HandedBackTab { name },
    ElementShown, AtAddress, Ready { control }, Settled, PersonFinished, Skipped { targets },
    Emulated { in_force, needs_reload, keeps_user_agent });

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.line)
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Count { before, after } => write!(f, "the cart count went from {before} to {after}"),
            Self::Message(message) => write!(f, "the page says {message:?}"),
            Self::NextPage => f.write_str("the shop went on to this page"),
        }
    }
}

impl Done {
    /// The control that input went to.
    pub(crate) fn control(&self) -> Option<&Label> {
        match self {
            Self::Clicked { control, .. }
            | Self::DoubleClicked { control, .. }
            | Self::RightClicked { control, .. }
            | Self::Pressed { control, .. } => control.as_ref(),
            Self::Cleared { control }
            | Self::Typed { control }
            | Self::Appended { control }
            | Self::SentKeys { control }
            | Self::Selected { control, .. }
            | Self::Hovered { control }
            | Self::Uploaded { control, .. }
            | Self::Dragged { control, .. } => Some(control),
            _ => None,
        }
    }
}

fn aimed(control: &Option<Label>, at: &Option<Point>) -> String {
    let place = control.as_ref().map_or("the window", |control| &control.line);
    at.map_or_else(|| place.to_owned(), |at| format!("at {at} in {place}"))
}

impl fmt::Display for Done {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Clicked { control, at } => write!(f, "Clicked {}", aimed(control, at)),
            Self::DoubleClicked { control, at } => write!(f, "Double-clicked {}", aimed(control, at)),
            Self::RightClicked { control, at } => write!(f, "Right-clicked {}", aimed(control, at)),
            Self::Checked { control, checked: true } => write!(f, "Checked {control}"),
            Self::Checked { control, checked: false } => write!(f, "Unchecked {control}"),
            Self::Expanded { control, expanded: true } => write!(f, "Expanded {control}"),
            Self::Expanded { control, expanded: false } => write!(f, "Collapsed {control}"),
            Self::Cleared { control } => write!(f, "Cleared {control}"),
            Self::AlreadySo { control } => write!(f, "Already as wanted: {control}"),
            Self::Typed { control } => write!(f, "Typed into {control}"),
            Self::Appended { control } => write!(f, "Appended to {control}"),
            Self::SentKeys { control } => {
                write!(f, "Sent the keys to {control}, which is no field and was not read back")
            }
            Self::Selected { control, option } => write!(f, "Selected {option:?} in {control}"),
            Self::Unawaited { action, control } => write!(
                f,
                "Sent {action} to {}\nIts outcome was not awaited. The next wait, action or map tells what came of it.",
                aimed(control, &None)
            ),
            Self::Hovered { control } => write!(f, "Hovered over {control}"),
            Self::Pressed { key, control: Some(control) } => write!(f, "Pressed {key} on {control}"),
            Self::Pressed { key, control: None } => write!(f, "Pressed {key}"),
            Self::Uploaded { control, files } => write!(f, "Gave {files} file(s) to {control}"),
            Self::Dragged { control, onto, place: None } => write!(f, "Dragged {control} onto {onto}"),
            Self::Dragged { control, onto, place: Some(Place::At(at)) } => {
                write!(f, "Dragged {control} to {at} in {onto}")
            }
            Self::Dragged { control, onto, place: Some(side) } => write!(f, "Dragged {control} {side} {onto}"),
            Self::Scrolled { range, .. } if *range < 1.0 => f.write_str("There is nothing to scroll."),
            Self::Scrolled { top, range } => {
                let place = match () {
                    () if *top < 1.0 => ", the top",
                    () if top + 1.0 >= *range => ", the bottom",
                    () => "",
                };
                write!(f, "Scrolled to {top:.0} of {range:.0} px{place}.")
            }
            Self::TextShown => f.write_str("The text is there."),
            Self::TextGone => f.write_str("The text is gone."),
            Self::ElementShown => f.write_str("The element is there."),
            Self::AtAddress => f.write_str("The page is at that address."),
            Self::Ready { control } => write!(f, "Ready: {control}"),
            Self::Settled => f.write_str("The page has settled."),
            Self::AnsweredDialog { accepted } => {
                write!(f, "Answered the dialog with {}", if *accepted { "OK" } else { "Cancel" })
            }
            Self::AddedToCart { stage, chosen, evidence } => {
                let chosen = if chosen.is_empty() { String::new() } else { format!("\nChosen: {}", chosen.join(", ")) };
                write!(f, "Stage: {stage}{chosen}\nAdded: {evidence}")
            }
            Self::CartUnconfirmed => f.write_str(
                "Stage: product\nThe cart button was pressed once, but nothing shows that the item was added. \
                 Look at the cart before you try again.",
            ),
            Self::OpenedTab { name } => write!(f, "Opened tab {name:?}."),
            Self::SwitchedTab { name } => write!(f, "Tab {name:?} is current."),
            Self::ClosedTab { name } => write!(f, "Closed tab {name:?}."),
            Self::Emulated { in_force, needs_reload, keeps_user_agent } => {
                let agent = if *keeps_user_agent { " The user agent stays that of --bot-ua." } else { "" };
                let reload = if *needs_reload { " Reload the page for it to see all of the change." } else { "" };
                write!(f, "Emulating {in_force}.{agent}{reload}")
            }
            Self::TookOverTab { name } => write!(f, "Took over the person's tab {name:?}. It is current."),
            Self::HandedBackTab { name } => write!(f, "Handed tab {name:?} back to the person. It stays open."),
            Self::PersonFinished => f.write_str("The person has finished."),
            Self::Skipped { targets } => {
                write!(f, "Not done: {}", targets.iter().map(Target::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
