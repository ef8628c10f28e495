//! Reads and edits a page through `scripts/inspect.js`, and reads its accessibility tree.

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::browser::element::Element;
use crate::browser::page::{Page, decode};
use crate::browser::protocol::{items, text};
use crate::browser::{Error, Result};

const SCRIPT: &str = include_str!("../scripts/inspect.js");

/// The parameters that call a function of the script. `leading` comes before the plain values.
fn invocation(function: &str, leading: &str, values: &[Value]) -> Value {
    json!({
        "functionDeclaration": format!("function (...values) {{ {SCRIPT}; return {function}({leading}...values); }}"),
        "arguments": values.iter().map(|value| json!({"value": value})).collect::<Value>(),
        "returnByValue": true, "awaitPromise": true, "silent": true,
    })
}

fn returned<T: DeserializeOwned>(mut answer: Value) -> Result<T> {
    if answer.get("exceptionDetails").is_some() {
        let message = text(&answer["result"]["className"]).to_owned();
        return Err(Error::Protocol { method: "Runtime.callFunctionOn", message });
    }
    decode(answer["result"].take())
}

/// Calls a function of the script in the top document, in our own world.
pub async fn examine<T: DeserializeOwned>(page: &Page, function: &str, values: &[Value]) -> Result<T> {
    let mut params = invocation(function, "", values);
    params["executionContextId"] = page.world(&page.top_document().await?).await?;
    returned(page.call("Runtime.callFunctionOn", params).await?)
}

/// One of Chromium's own counters for each name.
pub async fn metrics<const N: usize>(page: &Page, names: [&str; N]) -> Result<[f64; N]> {
    let answer = page.call("Performance.getMetrics", json!({})).await?;
    let value = |name| items(&answer["metrics"]).find(|metric| metric["name"] == name)?["value"].as_f64();
    Ok(names.map(|name| value(name).unwrap_or_default()))
}

/// The protocol's `AXNode`s for each document, by its number. The top one is first.
pub async fn accessibility(page: &Page) -> Result<Vec<(u32, Value)>> {
    let mut trees = Vec::new();
    for document in page.documents().await? {
        let ask = page.call_in(&document.session, "Accessibility.getFullAXTree", json!({"frameId": document.frame}));
        match page.unless_stalled(&document.session, ask).await {
            Ok(mut tree) => trees.push((document.number, tree["nodes"].take())),
            Err(error) if error.is_transient() && document.parent.is_some() => {}
            Err(error) => return Err(error),
        }
    }
    Ok(trees)
}

impl Element<'_> {
    /// Calls a function of the script with this element and then `values`.
    pub async fn examine<T: DeserializeOwned>(&self, function: &str, values: &[Value]) -> Result<T> {
        let mut params = invocation(function, "this, ", values);
        params["objectId"] = self.argument(self.node).await?["objectId"].take();
        returned(self.call("Runtime.callFunctionOn", params).await?)
    }
}
