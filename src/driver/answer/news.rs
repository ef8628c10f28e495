//! What happened besides what a call did, and left no mark on the page.

use schemars::JsonSchema;
use serde::Serialize;

use super::advice::{Advice, Worded, Wording, displayed};
use super::download::DownloadState;
use super::texts::texts;
use crate::browser::{Fate, is_write};

/// Something that happened since the last answer.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text is its description")]
pub enum News {
    /// A popup of the current tab, which is now current itself.
    Popup {
        name: String,
    },
    /// A popup of a tab in the background, where it stays.
    BackgroundPopup {
        name: String,
        opener: String,
    },
    PopupRefused {
        why: String,
    },
    TabClosed {
        name: String,
        current: Option<String>,
    },
    /// A tab is the person's again, and stays open. A popup that was never taken has no name.
    HandedBack {
        name: Option<String>,
        why: String,
    },
    /// A file came before pagelens reached its tab, so the browser shows it in its own way.
    FileInViewer,
    /// A list leaves out so many of the person's tabs.
    TabsWithheld {
        count: usize,
    },
    /// A tab or the browser died between two calls.
    Loss {
        what: String,
    },
    NotLoaded {
        why: String,
    },
    /// The page did not load because the session emulates being offline.
    Offline,
    /// The page declares tools by WebMCP.
    PageTools {
        names: Vec<String>,
        more: usize,
    },
    Alert {
        message: String,
    },
    LeaveAccepted,
    Download {
        name: String,
        url: String,
        state: DownloadState,
    },
    /// More than one answer holds. The next ones tell of them.
    MoreDownloads {
        count: usize,
    },
    ScriptError {
        message: String,
    },
    RequestFailed {
        url: String,
        status: u64,
    },
    /// A request whose outcome the page does not show.
    Request {
        method: String,
        url: String,
        fate: Fate,
    },
    FileChooser,
    /// The page showed it, and has taken it away again.
    PassingMessage {
        text: String,
    },
    /// The wait for the page ended before the page was done.
    StillLoading {
        sign: Sign,
    },
}

/// What shows that a page is still loading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sign {
    /// A spinner, a skeleton or a busy mark.
    Marks,
    /// It has scripts, and shows nothing.
    Blank,
    /// A request has had no answer.
    Request,
}

texts!(none in Sign, Fate);
texts!(News: Popup { name }, BackgroundPopup { name, opener }, PopupRefused { why }, TabClosed { name, current },
    HandedBack { name, why }, FileInViewer, TabsWithheld { count },
    Loss { what }, NotLoaded { why }, Offline, PageTools { names, more }, Alert { message }, LeaveAccepted,
    Download { name, url, state }, MoreDownloads { count },
    ScriptError { message }, RequestFailed { url, status }, FileChooser,
    Request { method, url, fate }, PassingMessage { text }, StillLoading { sign });
displayed!(News);

fn request_line(method: &str, url: &str, fate: Fate) -> String {
    let (lead, what) = match fate {
        Fate::Open => ("still open", "has had no answer yet".into()),
        Fate::Arriving(status) => ("still open", format!("has status {status}, but its body has not all been read")),
        Fate::Answered(status) => ("answered", format!("has status {status}")),
        Fate::Cut(status) => ("failed", format!("had status {status}, but its answer was cut short")),
        Fate::Failed => ("failed", "brought no answer".into()),
        Fate::Unsent => ("failed", "was not sent, since being offline is emulated".into()),
        Fate::Abandoned => ("failed", "was given up before an answer came".into()),
    };
    let is_undecided = is_write(method) && !matches!(fate, Fate::Answered(..500) | Fate::Unsent);
    let warning = if is_undecided { " The server may have acted on it: check before you repeat it." } else { "" };
    format!("Request {lead}: {method} {url} {what}.{warning}")
}

impl Worded for News {
    fn worded(&self, wording: Wording) -> String {
        match self {
            Self::Popup { name } => format!("A popup opened as tab {name:?} and is current."),
            Self::BackgroundPopup { name, opener } => format!("Tab {opener:?} opened tab {name:?}."),
            Self::PopupRefused { why } => format!("A popup was closed: {why}."),
            Self::TabClosed { name, current: None } => format!("Tab {name:?} has closed."),
            Self::TabClosed { name, current: Some(current) } => {
                format!("Tab {name:?} has closed; tab {current:?} is current.")
            }
            Self::HandedBack { name: Some(name), why } => format!("Tab {name:?} was handed back to the person: {why}."),
            Self::HandedBack { name: None, why } => format!("A popup was left to the person: {why}."),
            Self::FileInViewer => {
                "This is the browser's viewer, and may lack the file's text. Reload the tab to read it.".into()
            }
            Self::TabsWithheld { count } => format!(
                "The person has {count} more tab(s) where pagelens may not go (--allow-local, --allow-host, --deny-host)."
            ),
            Self::Loss { what } => what.clone(),
            Self::NotLoaded { why } => format!("The page did not load: {why}"),
            Self::Offline => "The page did not load, since being offline is emulated. The site is not at fault.".into(),
            Self::PageTools { names, more } => {
                let more = if *more > 0 { format!(" and {more} more") } else { String::new() };
                format!("Page tools: {}{more} — {}", names.join(", "), wording(Advice::PageTools))
            }
            Self::Alert { message } => format!("Alert (accepted): {message:?}"),
            Self::LeaveAccepted => "The page asked to confirm leaving it; that was accepted.".into(),
            Self::Download { name, url, state } => format!("Download: {name:?} from {url} {state}"),
            Self::MoreDownloads { count } => format!("Downloads: {count} more, which the next answers give."),
            Self::ScriptError { message } => format!("Script error: {message:?}"),
            Self::RequestFailed { url, status } => format!("Request failed: {status} from {url}"),
            Self::Request { method, url, fate } => request_line(method, url, *fate),
            Self::PassingMessage { text } => format!("Shown for a moment: {text:?}"),
            Self::StillLoading { sign } => {
                let what = match sign {
                    Sign::Marks => "The page is still loading.",
                    Sign::Blank => "The page is empty, and may be still loading.",
                    Sign::Request => "The page may be still loading: a request has had no answer.",
                };
                format!("{what} {}", wording(Advice::WaitUntilSettled))
            }
            Self::FileChooser => "The page asks for a file. Use action upload on the same control.".into(),
        }
    }
}
