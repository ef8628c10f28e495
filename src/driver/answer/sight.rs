//! What an answer shows of the page.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Advice, Worded, Wording, displayed};
use super::quote;
use super::texts::texts;

/// The page, or what stands in its place.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variants")]
pub enum Sight {
    /// The whole text map.
    Map(String),
    /// How the page differs from the last answer, or for a diff from the last map.
    Changes(Changes),
    /// It is as the last answer left it.
    NoChange,
    /// Apart from what the news says of it, it is as the last answer left it.
    NoOtherChange,
    /// It is as the last map showed it.
    SameMap,
    /// A confirm or prompt blocks it.
    Dialog { heading: Heading, question: Question },
    /// It is paused in the debugger. `place` has the stack and the source.
    Paused { heading: Heading, place: String },
    /// Only where the tab is and what holds it up, with the number of tabs.
    State { tab: TabInfo, tabs: usize, question: Option<Question>, pause: Option<String> },
    /// No page is open.
    Blank,
    /// The session's tabs with the current one first, then those of the person whose browser it is.
    Tabs(Vec<TabInfo>),
}

/// Where a tab is.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Heading {
    /// The page's address.
    pub url: String,
    /// The page's title.
    pub title: String,
}

/// One open tab.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TabInfo {
    /// The name that calls know it by.
    pub name: String,
    /// Where it is.
    pub heading: Heading,
    /// Whose it is.
    pub holder: Holder,
}

/// Whose a tab is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Holder {
    /// The session opened it, and closes it.
    Session,
    /// It is the person's, or was opened by one of theirs. The session works in it, and hands it back.
    TakenOver,
    /// The person has it. To switch to it takes it over.
    Person,
}

/// An open confirm or prompt, with the refs that answer it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Question {
    /// What the page asks.
    pub message: String,
    /// The ref of OK.
    pub accept: u32,
    /// The ref of Cancel.
    pub dismiss: u32,
    /// The ref of a prompt's field, with its text.
    pub field: Option<(u32, String)>,
}

/// The difference between two looks at one page.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Changes {
    /// Of the page as a whole: its address, title and barriers, order, formats, the focus, and what is gone.
    pub page: Lines,
    /// Controls with another name or state.
    pub changed: Lines,
    /// Controls that were not there.
    pub new: Lines,
    /// Text that was not there.
    pub text: Lines,
}

/// As many lines as the budget has room for.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Lines {
    /// Those that fit.
    pub shown: Vec<String>,
    /// How many did not.
    pub more: usize,
}

texts!(Sight: Map(text), Changes(changes), NoChange, NoOtherChange, SameMap, Dialog { heading, question }, Paused { heading, place },
    State { tab, tabs, question, pause }, Blank, Tabs(tabs));
texts!(Heading { url, title });
texts!(TabInfo { name, heading, holder });
texts!(none in Holder);
texts!(Question { message, accept, dismiss, field });
texts!(Changes { page, changed, new, text });
texts!(Lines { shown, more });
displayed!(Sight, Changes);

impl TabInfo {
    pub(crate) fn line(&self, is_first: bool) -> String {
        let mark = match (self.holder, is_first) {
            (Holder::Session, true) => " (current)",
            (Holder::Session, false) => "",
            (Holder::TakenOver, true) => " (current, taken over)",
            (Holder::TakenOver, false) => " (taken over)",
            (Holder::Person, _) => " (the person's)",
        };
        format!("{}{mark} | URL: {} | Title: {}", self.name, self.heading.url, self.heading.title)
    }
}

impl Sight {
    pub(crate) fn pause_worded(place: &str, wording: Wording) -> String {
        format!("Paused in the debugger. {}\n{place}", wording(Advice::Resume))
    }
}

impl Worded for Sight {
    fn worded(&self, wording: Wording) -> String {
        match self {
            Self::Map(text) => text.clone(),
            Self::Changes(changes) => changes.worded(wording),
            Self::NoChange => "The page shows no change.".into(),
            Self::NoOtherChange => "Otherwise it is as it was.".into(),
            Self::SameMap => "Status: unchanged since the last map".into(),
            Self::Dialog { heading, question } => format!("{heading}\n{question}"),
            Self::Paused { heading, place } => format!("{heading}\n{}", Self::pause_worded(place, wording)),
            Self::State { tab, tabs, question, pause } => {
                let mut lines = vec![tab.heading.to_string()];
                lines.extend((*tabs > 1).then(|| format!("Tab: {} (of {tabs})", tab.name)));
                lines.extend(question.as_ref().map(Question::to_string));
                lines.extend(pause.as_ref().map(|place| Self::pause_worded(place, wording)));
                lines.join("\n")
            }
            Self::Blank => "URL: about:blank\nTitle: \nNo page is open.".into(),
            Self::Tabs(tabs) if tabs.is_empty() => "No tab is open.".into(),
            Self::Tabs(tabs) => {
                tabs.iter().enumerate().map(|(index, tab)| tab.line(index == 0)).collect::<Vec<_>>().join("\n")
            }
        }
    }
}

impl Worded for Changes {
    fn worded(&self, wording: Wording) -> String {
        let sections = [
            (None, &self.page, Advice::MapRest),
            (Some("## Changed"), &self.changed, Advice::SearchRest),
            (Some("## New"), &self.new, Advice::SearchRest),
            (Some("## Text"), &self.text, Advice::ReadRest),
        ];
        let mut lines = Vec::new();
        for (heading, Lines { shown, more }, rest) in sections {
            lines.extend(heading.filter(|_| shown.len() + more > 0).map(str::to_owned));
            lines.extend_from_slice(shown);
            lines.extend((*more > 0).then(|| format!("+ {more} more: {}", wording(rest))));
        }
        lines.join("\n")
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "URL: {}\nTitle: {}", self.url, self.title)
    }
}

/// As a small map of its own.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { message, accept, dismiss, field } = self;
        writeln!(f, "Barrier: dialog — the page asks {message:?}; click [{accept}] or [{dismiss}]\n\n## Actions")?;
        if let Some((field, text)) = field {
            let value = if text.is_empty() { String::new() } else { format!(" = {}", quote(text, 80)) };
            writeln!(f, "[{field}] textbox: Answer (type){value}")?;
        }
        write!(f, "[{accept}] button: OK (click)\n[{dismiss}] button: Cancel (click)")
    }
}
