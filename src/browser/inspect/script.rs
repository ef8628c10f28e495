//! Runs a caller's own script in a page.

use serde_json::{Value, json};

use super::probe::ask;
use super::records::debugger::Pause;
use super::records::values::{Outcome, describe, thrown};
use crate::browser::element::Element;
use crate::browser::page::{OBJECTS, Page};
use crate::browser::{Error, Result};

/// A script that loops for this long is stopped.
const RUN_LIMIT_MS: u64 = 5000;

/// Nodes would all come out as `{}`.
const AS_JSON: &str = "function () { return JSON.stringify(this, (_, value) => \
    value instanceof Node ? `<${value.nodeName.toLowerCase()}>` : value); }";

/// Runs statements as the console does: `await` works, and the last value is the result.
pub async fn evaluate(page: &Page, script: &str) -> Result<Outcome> {
    let is_literal = script.trim().starts_with('{') && script.trim().ends_with('}');
    let script = if is_literal { &format!("({script})") } else { script };
    let params = json!({
        "expression": script, "replMode": true, "awaitPromise": true, "generatePreview": true,
        "timeout": RUN_LIMIT_MS, "objectGroup": OBJECTS,
    });
    let mut answer = page.call("Runtime.evaluate", params).await;
    if let Ok(done) = &answer
        && done["result"]["subtype"] == "promise"
    {
        let params = json!({"promiseObjectId": done["result"]["objectId"], "generatePreview": true});
        answer = page.call("Runtime.awaitPromise", params).await;
    }
    outcome(page, &page.session, answer).await
}

/// Evaluates an expression in a frame of the paused stack, counted from 0.
pub async fn evaluate_paused(page: &Page, pause: &Pause, frame: usize, script: &str) -> Result<Outcome> {
    let params = json!({
        "callFrameId": pause.frames.get(frame).ok_or(Error::Detached)?.id, "expression": script, "silent": true,
        "generatePreview": true, "timeout": RUN_LIMIT_MS, "objectGroup": OBJECTS,
    });
    outcome(page, &pause.session, ask(page, &pause.session, "Debugger.evaluateOnCallFrame", params).await).await
}

/// Plain data is written out whole, as JSON.
async fn outcome(page: &Page, session: &str, answer: Result<Value>) -> Result<Outcome> {
    let answer = match answer {
        // Chromium words it variously when the limit is up, or the page is left.
        Err(Error::Protocol { message, .. }) => {
            let seconds = RUN_LIMIT_MS / 1000;
            return Ok(Err(format!("It was stopped ({message}): it ran for {seconds} s, or its page was left.")));
        }
        answer => answer?,
    };
    if let Some(details) = answer.get("exceptionDetails") {
        return Ok(Err(thrown(details)));
    }
    let result = &answer["result"];
    if result["className"] == "Object" || result["className"] == "Array" {
        let params = json!({
            "functionDeclaration": AS_JSON, "objectId": result["objectId"], "silent": true,
        });
        // An object that holds itself has no JSON.
        if let Ok(copy) = ask(page, session, "Runtime.callFunctionOn", params).await
            && let Some(value) = copy["result"]["value"].as_str()
        {
            return Ok(Ok(value.to_owned()));
        }
    }
    Ok(Ok(describe(result)))
}

impl Element<'_> {
    /// Evaluates an expression in the page's own world of this element's frame, where it is `element`.
    pub async fn evaluate(&self, expression: &str) -> Result<Outcome> {
        let own = self.call("DOM.resolveNode", json!({"backendNodeId": self.node, "objectGroup": OBJECTS})).await?;
        let expression = expression.trim_end().trim_end_matches(';');
        let params = json!({
            "functionDeclaration": format!("async function () {{ const element = this; return ({expression}\n); }}"),
            "objectId": own["object"]["objectId"], "awaitPromise": true, "generatePreview": true,
        });
        outcome(self.page, &self.document.session, self.call("Runtime.callFunctionOn", params).await).await
    }
}
