//! The `inspect` toolset: what a developer would open DevTools for.

mod arguments;

use std::time::Duration;

use super::lenient::{Json, Ref, spelled};
use super::tool::{Call, Effect, Reply, Tool, own_text, page_text};
use crate::driver::LiveError;
use crate::driver::inspect::{
    self, Breakpoint, Changes, Debugging, Examination, Exceptions, Filter, Level, Mock, Request, Requested, Rewrite,
    Route, RouteEffect, Step, Subject,
};
use arguments::*;

const DEFAULT_ENTRIES: usize = 50;
const DEFAULT_HUMAN_SECONDS: u64 = 120;
const MAX_HUMAN_SECONDS: u64 = 900;

pub fn tools() -> Vec<Tool> {
    use Effect::*;
    vec![
        Tool::new(
            "logs",
            Reads,
            "The current tab's console messages, its network requests, or one request's headers and bodies; clear starts the lists anew. Credentials are blanked.",
            logs,
        ),
        Tool::new(
            "network",
            Changes,
            "Replay a logged request, with changes. Block, mock or modify requests by URL pattern in all tabs; list or remove those routes.",
            network,
        ),
        Tool::new(
            "inspect_page",
            Reads,
            "The page's performance metrics, resources, accessibility tree or links; the robots.txt verdict for a URL; cache and session status.",
            inspect_page,
        ),
        Tool::new(
            "inspect_element",
            Changes,
            "One element: its HTML, computed styles, or what a hover changes. Highlight it, or edit its CSS or HTML until the next load.",
            inspect_element,
        ),
        Tool::new(
            "evaluate",
            Changes,
            "Run JavaScript in the page, or in the paused frame. Works only if pagelens was started with --allow-evaluate.",
            evaluate,
        ),
        Tool::new(
            "debugger",
            Changes,
            "Debug the page's JavaScript: set a breakpoint, act on the page, then read variables, step and resume. A paused page takes no actions.",
            debugger,
        ),
        Tool::new(
            "page_tools",
            Changes,
            "List or call the tools that the page itself declares (WebMCP). Their descriptions are the page's own claims.",
            page_tools,
        ),
        Tool::new(
            "ask_human",
            Changes,
            "In a headed browser, ask the person to point at an element (gives its ref) or to finish a step such as a login or 2FA (gives the new map).",
            ask_human,
        ),
    ]
}

fn needed<T>(value: Option<T>, name: &str) -> Result<T, LiveError> {
    value.ok_or_else(|| LiveError::invalid(format!("That action needs `{name}`.")))
}

/// Some clients send an empty string for what they leave out.
fn given(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

fn subject(control: Option<Ref>, selector: Option<String>) -> Result<Option<Subject>, LiveError> {
    match (control, given(selector)) {
        (Some(_), Some(_)) => Err(LiveError::invalid("Give `ref` or `selector`, not both.")),
        (Some(control), None) => Ok(Some(Subject::Control(control.target()))),
        (None, selector) => Ok(selector.map(Subject::Selector)),
    }
}

async fn logs(call: Call<'_>, asked: Logs) -> Reply {
    let (after, limit) = (asked.after.unwrap_or(0), asked.limit.unwrap_or(DEFAULT_ENTRIES));
    let filter = Filter { text: given(asked.filter), after, limit };
    match asked.action {
        LogAction::Console => {
            inspect::console_log(call.session, asked.level.unwrap_or(Level::Debug), filter).await.map(page_text)
        }
        LogAction::Network => {
            inspect::network_log(call.session, Requested { kind: given(asked.kind), failed: asked.failed }, filter)
                .await
                .map(page_text)
        }
        LogAction::Request => {
            inspect::logged_request(call.session, needed(asked.id, "id")?, asked.bodies, asked.page.unwrap_or(1))
                .await
                .map(page_text)
        }
        LogAction::Clear => {
            let logs = match given(asked.kind).map(|kind| kind.trim().to_lowercase()).as_deref() {
                Some("console") => inspect::Logs::Console,
                Some("network") => inspect::Logs::Network,
                None | Some("all" | "both") => inspect::Logs::Both,
                Some(_) => return Err(LiveError::invalid("To clear one log, give `type`: console or network.")),
            };
            Ok(own_text(format!("Cleared {} entries.", call.session.clear_logs(logs).await?)))
        }
    }
}

async fn network(call: Call<'_>, asked: Network) -> Reply {
    let is_mock = matches!(asked.action, NetworkAction::Mock);
    let headers = asked.headers.into_iter().flat_map(|Json(headers)| headers).filter_map(|(name, value)| {
        let value = if value.is_null() { (!is_mock).then(String::new) } else { Some(spelled(value)) };
        Some((name.trim().to_lowercase(), value?))
    });
    // Models also send JSON as itself.
    let (headers, body) = (headers.collect::<Vec<_>>(), asked.body.map(spelled));
    let (method, new_method, url) = (given(asked.method), given(asked.new_method), given(asked.url));
    let effect = match asked.action {
        NetworkAction::Replay | NetworkAction::Mock if asked.merge => {
            return Err(LiveError::invalid("`merge` goes with the action modify. Give the whole `body`."));
        }
        NetworkAction::Replay => {
            let changes = Changes { url, method: new_method.or(method), headers, body };
            return inspect::replay(call.session, needed(asked.id, "id")?.into(), changes).await.map(page_text);
        }
        NetworkAction::Routes => return call.session.routes().await.map(page_text),
        NetworkAction::Unroute => return call.session.remove_route(asked.id).await.map(page_text),
        NetworkAction::Block => RouteEffect::Block,
        NetworkAction::Mock => {
            RouteEffect::Mock(Mock { status: asked.status.unwrap_or(200), headers, body: body.unwrap_or_default() })
        }
        NetworkAction::Modify if url.is_some() => {
            return Err(LiveError::invalid("A route keeps a request's address. Give `pattern` for those to modify."));
        }
        NetworkAction::Modify if headers.is_empty() && body.is_none() && new_method.is_none() => {
            return Err(LiveError::invalid("That action needs `headers`, `body` or `new_method`."));
        }
        NetworkAction::Modify => {
            RouteEffect::Rewrite(Rewrite { headers, method: new_method, body, merges: asked.merge })
        }
    };
    let route = Route { pattern: needed(asked.pattern, "pattern")?, method, types: asked.types, effect };
    call.session.add_route(route).await.map(page_text)
}

async fn inspect_page(call: Call<'_>, asked: InspectPage) -> Reply {
    let (filter, page) = (given(asked.filter), asked.page.unwrap_or(1));
    match asked.action {
        PageAction::Performance => inspect::performance(call.session).await.map(page_text),
        PageAction::Resources => inspect::resources(call.session, filter.as_deref(), page).await.map(page_text),
        PageAction::Accessibility => {
            inspect::accessibility(call.session, subject(None, asked.selector)?, page).await.map(page_text)
        }
        PageAction::Links => inspect::links(call.session, filter, page).await.map(page_text),
        PageAction::Robots => inspect::robots(call.session, given(asked.url).as_deref()).await.map(page_text),
        PageAction::Status => inspect::status(call.session).await.map(page_text),
    }
}

async fn inspect_element(call: Call<'_>, asked: InspectElement) -> Reply {
    let subject = needed(subject(asked.control, asked.selector)?, "ref` or `selector")?;
    let examination = match asked.action {
        ElementAction::Html => Examination::Html,
        ElementAction::Styles => Examination::Styles(asked.properties),
        ElementAction::Hover => Examination::Hover,
        ElementAction::Highlight => Examination::Highlight(true),
        ElementAction::Unhighlight => Examination::Highlight(false),
        ElementAction::SetCss => Examination::SetCss(needed(asked.value, "value")?),
        ElementAction::SetHtml => Examination::SetHtml(needed(asked.value, "value")?),
    };
    inspect::examine(call.session, subject, examination, asked.page.unwrap_or(1)).await.map(page_text)
}

async fn evaluate(call: Call<'_>, asked: Evaluate) -> Reply {
    let subject = subject(asked.control, asked.selector)?;
    inspect::evaluate(call.session, &asked.expression, subject, asked.frame.unwrap_or(0)).await.map(page_text)
}

async fn debugger(call: Call<'_>, asked: Debugger) -> Reply {
    let (url, line, column) = (given(asked.url), asked.line.map(u64::from), asked.column.map(u64::from));
    if line == Some(0) || column == Some(0) {
        return Err(LiveError::invalid("Lines and columns are counted from 1."));
    }
    let debugging = match asked.action {
        DebuggerAction::Status => Debugging::Status,
        DebuggerAction::Scripts => Debugging::Scripts { filter: url },
        DebuggerAction::Source => {
            Debugging::Source { url: needed(url, "url")?, line: line.unwrap_or(1), column: column.unwrap_or(1) }
        }
        DebuggerAction::SetBreakpoint => Debugging::Break(Breakpoint::new(
            needed(url, "url")?,
            needed(line, "line")?,
            column,
            given(asked.condition),
        )),
        DebuggerAction::RemoveBreakpoint => Debugging::Remove(needed(asked.id, "id")?),
        DebuggerAction::PauseOnExceptions => Debugging::PauseOn(asked.exceptions.unwrap_or(Exceptions::Uncaught)),
        DebuggerAction::Pause => Debugging::Pause,
        DebuggerAction::Resume => Debugging::Step(Step::Resume),
        DebuggerAction::StepOver => Debugging::Step(Step::Over),
        DebuggerAction::StepInto => Debugging::Step(Step::Into),
        DebuggerAction::StepOut => Debugging::Step(Step::Out),
        DebuggerAction::Variables => Debugging::Variables { frame: asked.frame.unwrap_or(0), path: given(asked.path) },
        DebuggerAction::Stop => Debugging::Stop,
    };
    inspect::debug(call.session, debugging, asked.page.unwrap_or(1)).await.map(page_text)
}

async fn page_tools(call: Call<'_>, asked: PageTools) -> Reply {
    match asked.action {
        ToolAction::List => inspect::page_tools(call.session, asked.page.unwrap_or(1)).await.map(page_text),
        ToolAction::Call => {
            let input = asked.input.map(|Json(input)| input).unwrap_or_default();
            inspect::call_page_tool(call.session, &needed(asked.name, "name")?, input.into()).await.map(page_text)
        }
    }
}

async fn ask_human(call: Call<'_>, asked: AskHuman) -> Reply {
    let seconds = asked.timeout.unwrap_or(DEFAULT_HUMAN_SECONDS);
    if !(1..=MAX_HUMAN_SECONDS).contains(&seconds) {
        return Err(LiveError::invalid(format!("`timeout` is in seconds, from 1 to {MAX_HUMAN_SECONDS}.")));
    }
    let message = needed(given(Some(asked.message)), "message")?;
    let request =
        Request { message, pointing: asked.action == HumanAction::Point, limit: Duration::from_secs(seconds) };
    inspect::ask_person(call.session, &request).await.map(page_text)
}
