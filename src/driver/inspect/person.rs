//! Hands the window to a person, who points at an element or finishes a step such as a login.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use super::element::label;
use super::guards::redactor;
use crate::browser::inspect::{self, Picker, Reply};
use crate::browser::{Error, Page};
use crate::driver::answer::{Answer, Cause, Done, LiveError, Result, Worded, Wording, texts};
use crate::driver::session::Session;
use crate::driver::session::telling::{ANSWER_BUDGET, Show, answer};
use crate::driver::tabs::{Tabs, catch_up};
use crate::driver::view::{Goal, View};
use crate::page::{Handle, NodeId};
use crate::text::{clip, tidy};

const POLL: Duration = Duration::from_millis(150);
const MESSAGE_CHARS: usize = 300;

pub struct Request {
    /// What the person is told.
    pub message: String,
    /// They are to click an element, and not to work the page.
    pub pointing: bool,
    pub limit: Duration,
}

/// What the person did.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Helped {
    Finished(Box<Answer>),
    AtControl { control: String, selector: String },
    AtElement { element: String, selector: String },
}

texts!(Helped: Finished(answer), AtControl { control, selector }, AtElement { element, selector });

impl Worded for Helped {
    fn worded(&self, wording: Wording) -> String {
        match self {
            Self::Finished(answer) => answer.worded(wording),
            Self::AtControl { control, selector } => format!("The person pointed at:\n{control}\nSelector: {selector}"),
            Self::AtElement { element, selector } => {
                format!("The person pointed at no control, but at {element}\nSelector: {selector}")
            }
        }
    }
}

enum Response {
    Replied(Reply),
    Picked(Vec<Handle>),
}

pub async fn ask_person(session: &mut Session, request: &Request) -> Result<Helped> {
    session
        .within(request.limit, async |tabs| {
            let options = tabs.browser.options();
            if !(options.headed || options.attaches()) || !inspect::has_window(&tabs.active()?.page).await? {
                let what =
                    "Nobody can see this browser: it is headless. Start pagelens with --headed, or ask in the chat.";
                return Err(Cause::NotAllowed.says(what).into());
            }
            tabs.active()?.glance().await?;
            let response = await_person(tabs, request).await;
            for tab in tabs.all() {
                // A bar that cannot be reached now goes by itself.
                let _ = inspect::examine::<Value>(&tab.page, "askPerson", &[Value::Null]).await;
            }
            match response? {
                Response::Replied(Reply::Done) => Ok(Helped::Finished(Box::new(
                    answer(tabs, vec![Done::PersonFinished], Show::Map, ANSWER_BUDGET).await?,
                ))),
                Response::Replied(Reply::Declined) => Err(declined()),
                Response::Picked(handles) => name_picked(tabs, &handles).await,
            }
        })
        .await
}

/// The bar follows the person through navigations and popups.
async fn await_person(tabs: &mut Tabs, request: &Request) -> Result<Response> {
    let (start, message) = (Instant::now(), clip(&tidy(&request.message), MESSAGE_CHARS));
    let mut turn: Option<(Arc<Page>, Picker)> = None;
    while start.elapsed() < request.limit {
        catch_up(tabs).await?;
        let page = tabs.active()?.page.clone();
        if turn.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, &page)) {
            drop(turn.take());
            let (_, picker) = turn.insert((page.clone(), Picker::new(page.clone())));
            if request.pointing {
                picker.start_picking().await?;
            }
        }
        if let Some((_, picker)) = &turn
            && let Some(handles) = picker.picked().await?
        {
            return Ok(Response::Picked(handles));
        }
        match inspect::examine(&page, "askPerson", &[message.as_str().into(), request.pointing.into()]).await {
            Ok(Some(reply)) => return Ok(Response::Replied(reply)),
            Ok(None) | Err(Error::Dialog | Error::Closed) => {}
            Err(error) if error.is_transient() => {}
            Err(error) => return Err(error.into()),
        }
        sleep(POLL).await;
    }
    Err(Cause::Absent
        .says(format!(
            "Nobody answered in {} s. Tell the person in the chat, then ask again with a longer `timeout`.",
            request.limit.as_secs()
        ))
        .into())
}

async fn name_picked(tabs: &mut Tabs, handles: &[Handle]) -> Result<Helped> {
    let (view, redactor) = (tabs.active()?.look().await?, redactor(tabs).await?);
    // The bar is no longer in the page.
    let spot = handles.iter().find_map(|&handle| view.spot(Goal::Node(handle))).ok_or_else(declined)?;
    let page = &view.snapshot;
    let control = page
        .lineage(spot.node)
        .find_map(|node| view.controls().iter().find(|control| control.node == node || control.face == node));
    let selector = redactor.code(&selector(&view, spot.node), 2000);
    Ok(match control {
        Some(control) => Helped::AtControl { control: control.line(), selector },
        None => Helped::AtElement { element: label(&view, &spot, &redactor), selector },
    })
}

/// A path by position, which the calls that take a selector can follow.
fn selector(view: &View, node: NodeId) -> String {
    let page = &view.snapshot;
    let step = |node| {
        let place = std::iter::successors(Some(node), |&node| page.previous_element(node)).count();
        match page.tag(node) {
            tag @ ("html" | "body") => tag.to_owned(),
            tag => format!("{tag}:nth-child({place})"),
        }
    };
    let mut steps: Vec<_> = page.lineage(node).filter(|&node| page.is_element(node)).map(step).collect();
    steps.reverse();
    steps.join(" > ")
}

fn declined() -> LiveError {
    Cause::Declined.says("The person declined. Ask them in the chat how to go on.").into()
}
