//! Runs a caller's own script, if `--allow-evaluate` permits it.

use std::time::Duration;

use serde::Serialize;

use super::debugger::frame_of;
use super::element::{Subject, find_subject};
use super::guards::{check_script, redactor};
use super::outcome::{Effect, PAGE_TOKENS};
use crate::browser::inspect::{self, Outcome, debugger};
use crate::browser::{Error, Patience, element, loading};
use crate::driver::answer::{Advice, Cause, Result, Worded, Wording, texts};
use crate::driver::session::Session;
use crate::driver::tab::Tab;
use crate::driver::tabs::Tabs;
use crate::text::clip_to_tokens;

/// How long a promise may take.
const SCRIPT_LIMIT: Duration = Duration::from_secs(10);
/// More than one answer can show, so that this cut splits no secret in sight.
const RESULT_BYTES: usize = 256 << 10;

/// What came of a caller's script, or of a tool of the page.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ran {
    /// As a quoted block.
    Result(String),
    /// A dialog or a breakpoint holds the script up.
    NotEnded,
    FormFilled,
    NoResult,
}

texts!(Ran: Result(value), NotEnded, FormFilled, NoResult);

impl Worded for Ran {
    fn worded(&self, _: Wording) -> String {
        match self {
            Self::Result(value) => format!("Result:\n{value}"),
            Self::NotEnded => "The script has not ended.".into(),
            Self::FormFilled => "The form is filled in. The page leaves sending it to you.".into(),
            Self::NoResult => "The tool was called, and has given no result. It may still take effect.".into(),
        }
    }
}

/// While the page is paused, the script runs in one `frame` of the stack.
pub async fn evaluate(
    session: &mut Session,
    script: &str,
    subject: Option<Subject>,
    frame: usize,
) -> Result<Effect<Ran>> {
    let options = session.browser().options();
    check_script(options, "evaluate")?;
    options.check_value(script)?;
    session
        .within_deadline(async |tabs| {
            let tab = tabs.active()?;
            if let (Some(pause), None) = (debugger::pause(&tab.page), &subject) {
                frame_of(&pause, frame)?;
                let outcome = inspect::evaluate_paused(&tab.page, &pause, frame, script).await?;
                return result(tabs, "The script failed.", outcome).await.map(Effect::none);
            }
            let outcome = match run(tab, script, subject.as_ref()).await? {
                Some(outcome) => result(tabs, "The script failed.", outcome).await?,
                None => Ran::NotEnded,
            };
            Effect::on_page(tabs, outcome).await
        })
        .await
}

/// Like [`evaluate`], for a program: the whole result as JSON, or else as the text that describes it.
///
/// The session must keep logs.
#[cfg(feature = "plasmate")]
pub async fn evaluate_to_value(session: &mut Session, script: &str) -> Result<serde_json::Value> {
    let options = session.browser().options();
    check_script(options, "evaluate")?;
    options.check_value(script)?;
    let work = async |tabs: &mut Tabs| match run(tabs.active()?, script, None).await? {
        Some(Ok(value)) if value == "undefined" => Ok(serde_json::Value::Null),
        Some(Ok(value)) => {
            let value = redactor(tabs).await?.conceal(&value);
            Ok(serde_json::from_str(&value).unwrap_or_else(|_| value.into()))
        }
        Some(thrown) => result(tabs, "The script failed.", thrown).await.map(|_| serde_json::Value::Null),
        None => Err(Cause::Late.says("The script has not ended, since a dialog holds it up.").into()),
    };
    session.within_deadline(work).await
}

/// None if a dialog or a breakpoint holds it up.
async fn run(tab: &mut Tab, script: &str, subject: Option<&Subject>) -> Result<Option<Outcome>> {
    let page = tab.page.clone();
    let element = match subject {
        Some(subject) => Some(element(&page, find_subject(tab, subject).await?.1.handle).await?),
        // A look refuses a page that the policy does not allow.
        None => tab.glance().await.map(|_| None)?,
    };
    let watch = loading::watch(&page, element.as_ref()).await?;
    let run = async {
        match &element {
            Some(element) => element.evaluate(script).await,
            None => inspect::evaluate(&page, script).await,
        }
    };
    let late = Cause::Late.says(format!("The script did not end in {} s.", SCRIPT_LIMIT.as_secs()));
    match tokio::time::timeout(SCRIPT_LIMIT, run).await.map_err(|_| late.advising(Advice::WaitForSlowWork))? {
        Ok(outcome) => Ok(watch.settle(Patience::Brief).await.map(|()| Some(outcome))?),
        Err(Error::Dialog | Error::Paused | Error::Closed) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// A value as a block, or what was thrown as an error under `failure`.
pub async fn result(tabs: &mut Tabs, failure: &str, outcome: Outcome) -> Result<Ran> {
    let redactor = redactor(tabs).await?;
    let shown = |text: String| {
        clip_to_tokens(&redactor.block(&text[..text.floor_char_boundary(RESULT_BYTES)]), PAGE_TOKENS - 10)
    };
    match outcome {
        Ok(value) => Ok(Ran::Result(shown(value))),
        Err(thrown) => Err(Cause::Declined.says(failure).about(shown(thrown)).into()),
    }
}
