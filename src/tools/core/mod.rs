//! The `core` toolset: maps, actions, tabs, screenshots and extraction.

mod arguments;
mod form;

use std::time::Duration;

use futures::StreamExt;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::boundary;
use super::json::JsonText;
use super::lenient::Ref;
use super::tool::{Call, Effect, Part, Reply, Tool, own_text, page_text};
use crate::action::{Action, Wait};
use crate::driver::Shot;
use crate::driver::answer::{Advice, Answer, Cause, Fault, LiveError, Worded, Wording};
use crate::engine::Options;
use arguments::*;

const MAX_BATCH: usize = 20;
/// For all maps of one batch together, which is about what clients accept in one answer.
const BATCH_TOKENS: usize = 20_000;
const DEFAULT_CONCURRENCY: usize = 4;
const MAX_CONCURRENCY: usize = 8;

const MAX_WAIT_SECONDS: f64 = 120.0;

pub const CUT_CONTROL: &str = "It shows only a part of the control: a box or a frame around it cuts off the rest.";

pub fn tools() -> Vec<Tool> {
    use Effect::*;
    vec![
        Tool::new(
            "get_page_map",
            Changes,
            "Open a URL, or look at the current page, as a compact map: type, barriers, key data, text, and controls with [ref] numbers.",
            get_page_map,
        ),
        Tool::new(
            "execute_action",
            Changes,
            "Act on a control by ref. Answers with what changed, or the new map after a navigation. Refs stay valid while their control lives.",
            execute_action,
        ),
        Tool::new(
            "fill_form",
            Changes,
            "Do several actions in order, such as filling fields and clicking submit. Stops at the first failure.",
            form::fill_form,
        ),
        Tool::new("get_page_state", Reads, "The current page's URL and title.", get_page_state),
        Tool::new("take_screenshot", Reads, "Picture the current page.", take_screenshot),
        Tool::new("navigate_back", Changes, "Go back one page and map it.", navigate_back),
        Tool::new("navigate_forward", Changes, "Go forward one page.", navigate_forward),
        Tool::new("reload_page", Changes, "Reload the page.", reload_page),
        Tool::new(
            "scroll_page",
            Touches,
            "Scroll to load more content. Answers with what appeared. Actions scroll by themselves.",
            scroll_page,
        ),
        Tool::new(
            "wait_for",
            Touches,
            "Wait for text, a usable ref, a CSS selector or part of a URL; with none, until loaded.",
            wait_for,
        ),
        Tool::new(
            "batch_get_page_map",
            Touches,
            "Map up to 20 URLs in parallel, for reading only. The current tab stays as it is.",
            batch_get_page_map,
        )
        .giving_list(),
        Tool::new(
            "open_tab",
            Touches,
            "Open a URL in a new named tab with its own cookies, and make it current.",
            open_tab,
        ),
        Tool::new("switch_tab", Touches, "Make a tab current and map it.", switch_tab),
        Tool::new("close_tab", Changes, "Close a tab.", close_tab),
        Tool::new("list_tabs", Reads, "List the open tabs.", list_tabs),
        Tool::new("find", Reads, "Search all controls and text of the page, also what the map left out.", find),
        Tool::new(
            "read_page",
            Touches,
            "Read the main content as Markdown, in pages. On a long page give query or selector.",
            read_page,
        ),
        super::extract::tool(),
    ]
}

async fn get_page_map(call: Call<'_>, arguments: GetPageMap) -> Reply {
    let options = arguments.options()?;
    let url = arguments.url.as_deref().filter(|url| !url.trim().is_empty());
    match (arguments.format, arguments.diff) {
        (Format::Text, true) => call.session.diff(url, &options).await.map(page_text),
        (Format::Text, false) => call.session.map(url, &options).await.map(page_text),
        (Format::Json, true) => Err(LiveError::invalid("A diff is text. Leave out `diff` or `format`.")),
        (Format::Json, false) => {
            call.session.ask_for_json_map();
            as_json(call.session.map(url, &options).await?)
        }
    }
}

/// The JSON map, and then the news. What stands in the page's place, such as a dialog, stays text.
fn as_json(mut answer: Answer) -> Reply {
    let Some(map) = answer.map.take() else { return Ok(page_text(answer)) };
    let mut reply = page_text(JsonText(map));
    if !answer.news.is_empty() {
        answer.page = None;
        reply.extend(page_text(answer));
    }
    Ok(reply)
}

async fn execute_action(call: Call<'_>, arguments: ExecuteAction) -> Reply {
    let (waits, step) = (arguments.wait != Some(false), arguments.step());
    let (action, target) = (step.action()?, step.target());
    let is_aimless = matches!(action, Action::Click | Action::DoubleClick(None) | Action::RightClick(None));
    if target.is_none() && (is_aimless || action.verb().needs_control()) {
        return Err(needs_ref());
    }
    match waits {
        true => call.session.perform(target, action).await.map(page_text),
        false => call.session.perform_without_waiting(target, action).await.map(page_text),
    }
}

fn needs_ref() -> LiveError {
    LiveError::invalid("Give `ref`: a number from the map, or an id from find.")
}

async fn get_page_state(call: Call<'_>, _: Nothing) -> Reply {
    call.session.state().await.map(page_text)
}

async fn take_screenshot(call: Call<'_>, TakeScreenshot { control, full_page, part, labels }: TakeScreenshot) -> Reply {
    let first = part.or(full_page.then_some(1));
    let screenshot = match control {
        Some(_) if full_page || part > Some(1) => {
            return Err(LiveError::invalid("Give `ref` without `full_page` or `part`."));
        }
        Some(control) => call.session.screenshot_of(control.target(), labels).await?,
        None => call.session.screenshot(first.map_or(Shot::Viewport, Shot::FromPart), labels).await?,
    };
    let (first, parts) = (first.unwrap_or(1), screenshot.parts);
    let last = first + screenshot.pictures.len() - 1;
    let mut content: Vec<_> = screenshot.pictures.into_iter().map(Part::Picture).collect();
    if screenshot.is_cut {
        content.extend(own_text(CUT_CONTROL.to_owned()));
    }
    if parts > 1 {
        let next = if last < parts { format!(" Give part: {} for more.", last + 1) } else { String::new() };
        content.extend(own_text(format!("Parts {first} to {last} of {parts}, top to bottom.{next}")));
    }
    Ok(content)
}

async fn navigate_back(call: Call<'_>, _: Nothing) -> Reply {
    call.session.back().await.map(page_text)
}

async fn navigate_forward(call: Call<'_>, _: Nothing) -> Reply {
    call.session.perform(None, Action::Forward).await.map(page_text)
}

async fn reload_page(call: Call<'_>, _: Nothing) -> Reply {
    call.session.perform(None, Action::Reload).await.map(page_text)
}

async fn scroll_page(call: Call<'_>, arguments: ScrollPage) -> Reply {
    call.session.scroll(arguments.distance()?, arguments.around.as_ref().map(Ref::target)).await.map(page_text)
}

async fn wait_for(call: Call<'_>, arguments: WaitFor) -> Reply {
    let WaitFor { text, text_gone, control, selector, url, timeout } = arguments;
    let seconds = timeout.unwrap_or(Wait::USUAL.as_secs_f64());
    if !(0.0..=MAX_WAIT_SECONDS).contains(&seconds) {
        return Err(LiveError::invalid(format!("`timeout` is in seconds, from 0 to {MAX_WAIT_SECONDS}.")));
    }
    let wait = Wait { text, text_gone, limit: Duration::from_secs_f64(seconds) };
    let action = Action::WaitUntil { wait, selector, url };
    call.session.perform(control.as_ref().map(Ref::target), action).await.map(page_text)
}

async fn batch_get_page_map(call: Call<'_>, Batch { urls, max_concurrency }: Batch) -> Reply {
    if !(1..=MAX_BATCH).contains(&urls.len()) {
        return Err(LiveError::invalid(format!("Give from 1 to {MAX_BATCH} `urls`.")));
    }
    let mut options = Options::default();
    options.budget = options.budget.min(BATCH_TOKENS / urls.len()) - boundary::TOKENS;
    let concurrency = max_concurrency.unwrap_or(DEFAULT_CONCURRENCY).clamp(1, MAX_CONCURRENCY);
    let mut maps = call.session.map_batch(urls.clone(), options, concurrency).await?;
    let mut done = Vec::new();
    while let Some(map) = maps.next().await {
        done.push(map);
        call.progress.report(done.len(), urls.len());
    }
    done.sort_by_key(|(index, _)| *index);
    let all_failed = done.iter().all(|(_, map)| map.is_err());
    let entries = done.into_iter().map(|(index, map)| BatchEntry { url: urls[index].clone(), map });
    if all_failed {
        let failures = entries.map(|entry| entry.worded(call.wording));
        return Err(Cause::Absent.says("No address could be mapped.").listing(failures).into());
    }
    Ok(entries.flat_map(page_text).collect())
}

struct BatchEntry {
    url: String,
    map: Result<Answer, LiveError>,
}

impl Serialize for BatchEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (result, error) = (self.map.as_ref().ok(), self.map.as_ref().err().map(|error| error.fault(Advice::plain)));
        Mapped { url: &self.url, result, error }.serialize(serializer)
    }
}

/// One address of a batch, with its answer or its failure.
#[derive(Serialize, JsonSchema)]
pub struct Mapped<'a> {
    url: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
}

impl Worded for BatchEntry {
    fn worded(&self, wording: Wording) -> String {
        match &self.map {
            Ok(map) => map.worded(wording),
            Err(error) => format!("URL: {}\nError: {}", self.url, error.worded(wording)),
        }
    }
}

async fn open_tab(call: Call<'_>, OpenTab { name, url, cookies }: OpenTab) -> Reply {
    call.session.open_tab(&name, &url, &cookies).await.map(page_text)
}

async fn switch_tab(call: Call<'_>, Named { name }: Named) -> Reply {
    call.session.switch_tab(&name).await.map(page_text)
}

async fn close_tab(call: Call<'_>, Named { name }: Named) -> Reply {
    call.session.close_tab(&name).await.map(page_text)
}

async fn list_tabs(call: Call<'_>, _: Nothing) -> Reply {
    call.session.list_tabs().await.map(page_text)
}

async fn find(call: Call<'_>, Find { query }: Find) -> Reply {
    call.session.find(&query).await.map(page_text)
}

async fn read_page(call: Call<'_>, ReadPage { query, selector, outline, page, field }: ReadPage) -> Reply {
    let (page, selector) = (page.unwrap_or(1), selector.as_deref());
    match (field, query.filter(|query| !query.trim().is_empty()), outline) {
        (Some(field), None, false) => call.session.read_field(field.target(), page).await,
        (None, Some(query), false) => call.session.search(&query, page, selector).await,
        (None, None, true) => call.session.outline(page, selector).await,
        (None, None, false) => call.session.read(page, selector).await,
        _ => Err(LiveError::invalid("Give only one of `query`, `outline` and `ref`.")),
    }
    .map(page_text)
}
