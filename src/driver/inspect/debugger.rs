//! The debugger's calls.

use serde::Serialize;

use super::guards::check_script;
use super::outcome::{Effect, PAGE_TOKENS, Sheet};
use crate::browser::inspect::{self, Breakpoint, Exceptions, Frame, Pause, Script, Step, debugger};
use crate::browser::{Page, loading};
use crate::driver::answer::{Advice, Cause, LiveError, Result, Sight, Worded, Wording, texts};
use crate::driver::privacy::BLANK;
use crate::driver::privacy::redact::{Redactor, is_telling};
use crate::driver::session::Session;
use crate::driver::tab::pause::{VALUE_CHARS, excerpt};
use crate::driver::tab::{Tab, credentials, pause_place};
use crate::driver::tabs::Tabs;
use crate::text::clip_to_tokens;

const MAX_BREAKPOINTS: usize = 100;
/// Lines on each side of the one asked for.
const SOURCE_LINES: u64 = 30;

pub enum Debugging {
    Status,
    Scripts {
        filter: Option<String>,
    },
    Source {
        url: String,
        line: u64,
        column: u64,
    },
    Break(Breakpoint),
    Remove(u32),
    PauseOn(Exceptions),
    Pause,
    Step(Step),
    /// Of one frame of the stack, or of the object at a dotted path in it.
    Variables {
        frame: usize,
        path: Option<String>,
    },
    Stop,
}

/// What a call of the debugger found or did.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Debugged {
    Off,
    /// With the place of the pause, if the page is paused.
    Status {
        pause: Option<String>,
        exceptions: &'static str,
        breakpoints: Vec<String>,
    },
    /// Scripts or variables.
    Listed(Sheet),
    Source(String),
    /// Without a line, it waits for a script that has code there.
    BreakpointSet {
        number: u32,
        line: Option<u64>,
    },
    /// With the place.
    Paused(String),
    WillPause,
    Resumed,
    Stopped,
}

texts!(Debugged: Off, Status { pause, exceptions, breakpoints }, Listed(sheet), Source(source),
    BreakpointSet { number, line }, Paused(place), WillPause, Resumed, Stopped);

impl Worded for Debugged {
    fn worded(&self, wording: Wording) -> String {
        match self {
            Self::Off => format!("The debugger is off. {}", wording(Advice::StartDebugger)),
            Self::Status { pause, exceptions, breakpoints } => {
                let state = pause.clone().map_or(Self::Resumed, Self::Paused).worded(wording);
                let lines = [&[state, format!("Pause on exceptions: {exceptions}")], &breakpoints[..]].concat();
                clip_to_tokens(&lines.join("\n"), PAGE_TOKENS)
            }
            Self::Listed(sheet) => sheet.worded(wording),
            Self::Source(source) => source.clone(),
            Self::BreakpointSet { number, line: Some(line) } => format!("Breakpoint {number} is set at line {line}."),
            Self::BreakpointSet { number, line: None } => {
                format!("Breakpoint {number} waits: no loaded script has code there. {}", wording(Advice::ListScripts))
            }
            Self::Paused(place) => Sight::pause_worded(place, wording),
            Self::WillPause => "No script is running. The page will pause in the next one that does.".into(),
            Self::Resumed => "The page runs.".into(),
            Self::Stopped => "The debugger is off.".into(),
        }
    }
}

pub async fn debug(session: &mut Session, debugging: Debugging, number: usize) -> Result<Effect<Debugged>> {
    if let Debugging::Break(Breakpoint { condition: Some(condition), .. }) = &debugging {
        check_script(session.browser().options(), "a breakpoint's `condition`, which is script,")?;
        session.browser().options().check_value(condition)?;
    }
    session
        .within_deadline(async |tabs| {
            let tab = tabs.active()?;
            let page = tab.page.clone();
            let needs_debugger = !matches!(debugging, Debugging::Status | Debugging::Stop | Debugging::Step(_));
            if needs_debugger && !debugger::is_debugged(&page) {
                // A look refuses a page that the policy does not allow.
                tab.glance().await?;
                debugger::start_debugger(&page).await?;
            }
            let redactor = credentials::redactor(tab, Vec::new()).await?;
            let found = match debugging {
                Debugging::Status => status(tab, &redactor).await?,
                Debugging::Scripts { filter } => {
                    Debugged::Listed(Sheet::listing("scripts", scripts(&page, &redactor), filter.as_deref(), number)?)
                }
                Debugging::Source { url, line, column } => {
                    Debugged::Source(source(&page, &url, (line, column), &redactor).await?)
                }
                Debugging::Break(breakpoint) => add_breakpoint(&page, breakpoint).await?,
                Debugging::Remove(id) if debugger::remove_breakpoint(&page, id).await? => {
                    status(tab, &redactor).await?
                }
                Debugging::Remove(_) => return Err(invalid("There is no such breakpoint.", Advice::ListBreakpoints)),
                Debugging::PauseOn(exceptions) => {
                    debugger::pause_on(&page, exceptions).await?;
                    status(tab, &redactor).await?
                }
                Debugging::Variables { frame, path } => {
                    let listed = variables(&page, &paused(&page)?, frame, path.as_deref(), &redactor).await?;
                    Debugged::Listed(Sheet::of(&listed, number)?)
                }
                Debugging::Pause => {
                    debugger::request_pause(&page).await?;
                    pause_place(tab).await?.map_or(Debugged::WillPause, Debugged::Paused)
                }
                Debugging::Step(step) => {
                    debugger::step(&page, &paused(&page)?, step).await?;
                    return after_release(tabs, Debugged::Resumed).await;
                }
                Debugging::Stop => {
                    debugger::stop_debugger(&page).await?;
                    return after_release(tabs, Debugged::Stopped).await;
                }
            };
            Ok(Effect::none(found))
        })
        .await
}

/// A page that is let go either pauses again, or runs on and changes.
async fn after_release(tabs: &mut Tabs, outcome: Debugged) -> Result<Effect<Debugged>> {
    let tab = tabs.active()?;
    loading::settle_load(&tab.page).await?;
    match pause_place(tab).await? {
        Some(place) => Ok(Effect::none(Debugged::Paused(place))),
        None => Effect::on_page(tabs, outcome).await,
    }
}

async fn status(tab: &Tab, redactor: &Redactor) -> Result<Debugged> {
    if !debugger::is_debugged(&tab.page) {
        return Ok(Debugged::Off);
    }
    let pause = pause_place(tab).await?;
    let debugger = &inspect::records(&tab.page).debugger;
    let breakpoints = debugger.breakpoints.iter().map(|point| {
        let condition = point.condition.as_ref().map(|condition| format!(" if {}", redactor.code(condition, 80)));
        let url = redactor.code(&point.url, 80);
        format!("Breakpoint {}: {url}:{}{}", point.number, point.line, condition.unwrap_or_default())
    });
    Ok(Debugged::Status { pause, exceptions: debugger.exceptions.name(), breakpoints: breakpoints.collect() })
}

fn invalid(what: &str, advice: Advice) -> LiveError {
    Cause::Argument.says(what).advising(advice).into()
}

fn paused(page: &Page) -> Result<Pause> {
    debugger::pause(page).ok_or_else(|| invalid("The page is not paused.", Advice::MakeItPause))
}

pub fn frame_of(pause: &Pause, index: usize) -> Result<&Frame> {
    let last = pause.frames.len().saturating_sub(1);
    pause.frames.get(index).ok_or_else(|| LiveError::invalid(format!("Give a `frame` from 0 to {last}.")))
}

async fn add_breakpoint(page: &Page, breakpoint: Breakpoint) -> Result<Debugged> {
    if inspect::records(page).debugger.breakpoints.len() >= MAX_BREAKPOINTS {
        return Err(Cause::Limit.says(format!("There are {MAX_BREAKPOINTS} breakpoints already. Remove some.")).into());
    }
    let (number, line) = debugger::add_breakpoint(page, breakpoint).await?;
    Ok(Debugged::BreakpointSet { number, line })
}

fn scripts(page: &Page, redactor: &Redactor) -> Vec<String> {
    let line =
        |Script { url, lines: (first, last), .. }| format!("- {} (lines {first} to {last})", redactor.code(&url, 300));
    let scripts = inspect::records(page).debugger.scripts();
    scripts.into_iter().map(line).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

async fn source(page: &Page, url: &str, place: (u64, u64), redactor: &Redactor) -> Result<String> {
    let mut scripts = inspect::records(page).debugger.scripts();
    scripts.retain(|script| redactor.conceal(&script.url).contains(url));
    // A page may have several inline scripts.
    let script =
        scripts.iter().rev().min_by_key(|script| place.0.clamp(script.lines.0, script.lines.1).abs_diff(place.0));
    let script = script.ok_or_else(|| invalid("No loaded script has that in its address.", Advice::ListScripts))?;
    let ((first, last), url) = (script.lines, redactor.code(&script.url, 300));
    let lines = excerpt(page, script, (place.0.clamp(first, last), place.1), SOURCE_LINES, redactor).await?;
    Ok(clip_to_tokens(&format!("Script {url} (lines {first} to {last})\n{lines}"), PAGE_TOKENS))
}

async fn variables(
    page: &Page,
    pause: &Pause,
    frame: usize,
    path: Option<&str>,
    redactor: &Redactor,
) -> Result<String> {
    let frame = frame_of(pause, frame)?;
    let line = |name: &str, shown: &str| {
        let shown = if is_telling(name) { BLANK.into() } else { redactor.code(shown, VALUE_CHARS) };
        format!("  {} = {shown}", redactor.code(name, 80))
    };
    let mut lines = Vec::new();
    let Some(path) = path else {
        for (kind, object) in frame.scopes.iter().filter(|(kind, _)| kind != "global") {
            lines.push(format!("## Scope: {kind}"));
            lines.extend(
                debugger::variables(page, pause, object).await?.iter().map(|found| line(&found.name, &found.shown)),
            );
        }
        return Ok(if lines.is_empty() {
            "There are only globals here. Give one's name as `path`.".into()
        } else {
            lines.join("\n")
        });
    };
    // At first every scope may hold the name, and after that only the object found.
    let mut holders: Vec<_> = frame.scopes.iter().map(|(_, object)| object.clone()).collect();
    for (index, name) in path.split(['.', '[', ']']).filter(|name| !name.is_empty()).enumerate() {
        let mut found = (index == 0 && name == "this").then(|| ("this".to_owned(), frame.this.clone()));
        for holder in &holders {
            if found.is_none() {
                let variable =
                    debugger::variables(page, pause, holder).await?.into_iter().find(|variable| variable.name == name);
                found = variable.map(|variable| (variable.shown, variable.object));
            }
        }
        let absent =
            || LiveError::invalid(format!("There is no {name:?} on that `path`. Leave it off to see what is there."));
        let (shown, object) = found.ok_or_else(absent)?;
        lines = vec![line(name, &shown).trim_start().to_owned()];
        holders = vec![object];
        if is_telling(name) {
            return Ok(lines.join("\n"));
        }
    }
    for holder in holders.iter().take(1) {
        lines.extend(
            debugger::variables(page, pause, holder).await?.iter().map(|found| line(&found.name, &found.shown)),
        );
    }
    Ok(lines.join("\n"))
}
