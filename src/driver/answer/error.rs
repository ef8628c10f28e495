//! Why a call on a live page failed.

use super::advice::{Advice, Worded, Wording, displayed};
use super::refusal::{Cause, Refusal};
use super::texts::{Texts, texts};
use super::whole::Answer;
use crate::browser;
use crate::net::NetError;

pub type Result<T> = std::result::Result<T, LiveError>;

/// A failed call. Its message names the cause and the next step; lines after the first may quote the page.
#[derive(Debug)]
#[non_exhaustive]
pub enum LiveError {
    /// The call made no sense as given. Nothing was sent to the page.
    Invalid(Box<Refusal>),
    /// The control is gone, ambiguous, covered or unfit for the action.
    Refused(Box<Refusal>),
    /// One of several steps failed, and those after it were not taken.
    Stopped(Box<Stopped>),
    /// The address is refused, or out of reach.
    Net(NetError),
    /// The call ran out of time.
    Timeout(Box<Refusal>),
    /// A tab or the whole browser was lost. The session can go on.
    Lost(Box<Refusal>),
    /// The browser could not be started, or could not do what was asked.
    Browser(BrowserError),
}

/// How far a row of steps got.
#[derive(Debug)]
#[non_exhaustive]
pub struct Stopped {
    /// The step that failed, counted from 1.
    pub step: usize,
    /// How many were asked for.
    pub steps: usize,
    /// Why it failed.
    pub error: LiveError,
    /// What was done and what was not, and the page as that left it.
    pub answer: Answer,
}

/// A failure inside the browser.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct BrowserError(browser::Error);

texts!(LiveError: Invalid(refusal), Refused(refusal), Stopped(stopped), Net(error), Timeout(refusal), Lost(refusal),
    Browser(error));
texts!(Stopped { step, steps, error, answer });
displayed!(LiveError);

impl Texts for BrowserError {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.0.texts(visit);
    }
}

impl std::error::Error for LiveError {}

impl From<Refusal> for LiveError {
    fn from(refusal: Refusal) -> Self {
        let class = match refusal.cause {
            Cause::Argument | Cause::NoPage | Cause::NoTab => Self::Invalid,
            Cause::Late | Cause::Cancelled => Self::Timeout,
            Cause::TabLost | Cause::BrowserLost | Cause::Bug => Self::Lost,
            _ => Self::Refused,
        };
        class(Box::new(refusal))
    }
}

impl From<NetError> for LiveError {
    fn from(error: NetError) -> Self {
        Self::Net(error)
    }
}

impl From<browser::Error> for LiveError {
    fn from(error: browser::Error) -> Self {
        Self::Browser(BrowserError(error))
    }
}

impl LiveError {
    /// The refusal behind it, unless the network or the browser failed.
    pub fn refusal(&self) -> Option<&Refusal> {
        match self {
            Self::Invalid(refusal) | Self::Refused(refusal) | Self::Timeout(refusal) | Self::Lost(refusal) => {
                Some(refusal)
            }
            Self::Stopped(stopped) => stopped.error.refusal(),
            Self::Net(_) | Self::Browser(_) => None,
        }
    }

    pub(crate) fn invalid(what: impl Into<String>) -> Self {
        Cause::Argument.says(what).into()
    }

    pub(crate) fn bug() -> Self {
        Cause::Bug.says("The call failed inside pagelens. Please report this as a bug.").into()
    }

    /// What happened, on one line, for a caller that has no session to make a next call in.
    pub(crate) fn in_brief(&self) -> String {
        match self.refusal() {
            Some(Refusal { what, advice: Some(Advice::CheckOrRaiseLimit), .. }) => {
                format!("{what} `--timeout` raises the limit.")
            }
            Some(refusal) => refusal.what.clone(),
            None => self.parts(Advice::plain).0,
        }
    }

    /// One line that is all ours, and the lines that may quote the page.
    pub(crate) fn parts(&self, wording: Wording) -> (String, Vec<String>) {
        let (ours, mut quoted) = match self {
            Self::Invalid(refusal) | Self::Refused(refusal) | Self::Timeout(refusal) | Self::Lost(refusal) => {
                (refusal.headline(wording), refusal.quotations(wording))
            }
            Self::Stopped(stopped) => {
                let (why, mut quoted) = stopped.error.parts(wording);
                quoted.push(stopped.answer.worded(wording));
                (format!("Stopped at field {} of {}. {why}", stopped.step, stopped.steps), quoted)
            }
            Self::Net(error) => (error.to_string(), Vec::new()),
            Self::Browser(error) => (error.to_string(), Vec::new()),
        };
        // A browser's or a parser's message may run on, and then it may quote anything.
        let Some((first, rest)) = ours.split_once('\n') else { return (ours, quoted) };
        quoted.insert(0, rest.to_owned());
        (first.to_owned(), quoted)
    }

    pub(in crate::driver) fn in_browser(&self) -> Option<&browser::Error> {
        if let Self::Browser(BrowserError(cause)) = self { Some(cause) } else { None }
    }

    /// Whether no browser could be started or attached to.
    pub(crate) fn is_failed_start(&self) -> bool {
        matches!(self.in_browser(), Some(browser::Error::Launch(_) | browser::Error::Attach(_)))
    }

    pub(in crate::driver) fn is_transient(&self) -> bool {
        self.in_browser().is_some_and(browser::Error::is_transient)
    }

    /// Whether the page is out of reach for a reason that the answer will tell: a dialog, a pause, or its closing.
    pub(in crate::driver) fn is_interruption(&self) -> bool {
        use browser::Error::{Closed, Dialog, Paused};
        matches!(self.in_browser(), Some(Dialog | Paused | Closed))
    }
}

impl Worded for LiveError {
    fn worded(&self, wording: Wording) -> String {
        let (ours, quoted) = self.parts(wording);
        [vec![ours], quoted].concat().join("\n")
    }
}
