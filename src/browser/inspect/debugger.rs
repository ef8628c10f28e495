//! Works the debugger of a page.

use std::time::Duration;

use serde_json::{Value, json};

use super::probe::{ask, await_record, probe_of, records, tell_all};
use super::records::debugger::{Breakpoint, Debugger, Exceptions, Pause, Script, Step, from_one};
use super::records::values::describe;
use crate::browser::page::Page;
use crate::browser::protocol::{items, text};
use crate::browser::{Error, Result, lock};

/// How long a step may take to reach its next line. After that the page counts as running.
const STEP_LIMIT: Duration = Duration::from_secs(2);

/// A variable or a property.
pub struct Variable {
    pub name: String,
    pub shown: String,
    pub object: Value,
}

pub fn pause(page: &Page) -> Option<Pause> {
    lock(&probe_of(page)?.records).debugger.pause.clone()
}

pub fn is_debugged(page: &Page) -> bool {
    records(page).debugger.is_on
}

pub async fn start_debugger(page: &Page) -> Result<()> {
    let setup = {
        let debugger = &mut records(page).debugger;
        if std::mem::replace(&mut debugger.is_on, true) { Vec::new() } else { debugger.setup() }
    };
    let started = tell_all(page, setup).await;
    records(page).debugger.is_on = started.is_ok();
    started.map(drop)
}

/// Drops the breakpoints and lets the page run.
pub async fn stop_debugger(page: &Page) -> Result<()> {
    tell_all(page, vec![("Debugger.disable", json!({}))]).await?;
    let mut records = records(page);
    records.debugger = Debugger::default();
    records.spread_pause();
    Ok(())
}

/// Gives the breakpoint's number, and the line that it took in a script that is loaded.
pub async fn add_breakpoint(page: &Page, breakpoint: Breakpoint) -> Result<(u32, Option<u64>)> {
    let place = |point: &Breakpoint| (point.url.clone(), point.line, point.column.unwrap_or(1));
    let same = records(page).debugger.breakpoints.iter().find(|old| place(old) == place(&breakpoint)).cloned();
    if let Some(same) = same {
        remove_breakpoint(page, same.number).await?;
    }
    let answer = tell_all(page, vec![breakpoint.command()]).await?;
    let debugger = &mut records(page).debugger;
    debugger.breakpoints_given += 1;
    let (number, id) = (debugger.breakpoints_given, text(&answer["breakpointId"]).to_owned());
    debugger.breakpoints.push(Breakpoint { number, id, ..breakpoint });
    Ok((number, items(&answer["locations"]).next().map(|location| from_one(&location["lineNumber"]))))
}

/// False if there is no such breakpoint.
pub async fn remove_breakpoint(page: &Page, number: u32) -> Result<bool> {
    let removed = records(page).debugger.breakpoints.extract_if(.., |point| point.number == number).next();
    let Some(Breakpoint { id, .. }) = removed else { return Ok(false) };
    tell_all(page, vec![("Debugger.removeBreakpoint", json!({"breakpointId": id}))]).await.map(|_| true)
}

pub async fn pause_on(page: &Page, exceptions: Exceptions) -> Result<()> {
    records(page).debugger.exceptions = exceptions;
    let command = records(page).debugger.exceptions_command();
    tell_all(page, vec![command]).await.map(drop)
}

/// Pauses at the next statement that the top frame runs, and waits a moment for that.
pub async fn request_pause(page: &Page) -> Result<()> {
    ask(page, &page.session, "Debugger.pause", json!({})).await?;
    await_record(page, STEP_LIMIT, |records| records.debugger.pause.as_ref().map(drop)).await;
    Ok(())
}

/// Goes on from a pause. A step waits a moment for the next one.
pub async fn step(page: &Page, from: &Pause, step: Step) -> Result<()> {
    let method = match step {
        Step::Resume => "Debugger.resume",
        Step::Over => "Debugger.stepOver",
        Step::Into => "Debugger.stepInto",
        Step::Out => "Debugger.stepOut",
    };
    ask(page, &from.session, method, json!({})).await?;
    let has_moved = |pause: Option<&Pause>| pause.map_or(step == Step::Resume, |pause| pause.serial != from.serial);
    await_record(page, STEP_LIMIT, |records| has_moved(records.debugger.pause.as_ref()).then_some(())).await;
    Ok(())
}

pub async fn source(page: &Page, script: &Script) -> Result<String> {
    let answer = ask(page, &script.session, "Debugger.getScriptSource", json!({"scriptId": script.id})).await?;
    Ok(text(&answer["scriptSource"]).to_owned())
}

/// An object's own properties. No getter is run.
pub async fn variables(page: &Page, pause: &Pause, object: &Value) -> Result<Vec<Variable>> {
    let Some(id) = object.get("objectId") else { return Ok(Vec::new()) };
    let params = json!({"objectId": id, "ownProperties": true, "generatePreview": true});
    let answer = match ask(page, &pause.session, "Runtime.getProperties", params).await {
        Err(Error::Protocol { .. }) => return Err(Error::Detached),
        answer => answer?,
    };
    let variable = |property: &Value| Variable {
        name: text(&property["name"]).into(),
        shown: match (property.get("value"), property.get("get")) {
            (Some(value), _) => describe(value),
            (None, Some(_)) => "(getter)".into(),
            (None, None) => "(not set yet)".into(),
        },
        object: property["value"].clone(),
    };
    Ok(items(&answer["result"]).chain(items(&answer["privateProperties"])).map(variable).collect())
}
