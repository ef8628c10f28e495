//! A node of a snapshot, found again in its page, and what can be done to it without the pointer.

use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::page::{Document, Notice, OBJECTS, Page, decode};
use super::{Error, Result, lock};
use crate::page::Handle;

/// How long a page may take to ask for files after its button was pressed.
const CHOOSER_LIMIT: Duration = Duration::from_secs(3);

/// How a field takes its text.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// Keys, on one line.
    Line,
    /// Keys, on any number of lines.
    Lines,
    /// Editable content, which may have a model of its own behind it.
    Rich,
    /// One part of a date or a time, which digits overwrite.
    Part,
    /// A number that arrow keys or the mouse change, and ARIA tells.
    Steps,
    /// A date, time, colour or range, whose keys differ with the browser's language.
    Picker,
    ReadOnly,
    None,
}

/// What a field holds.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Held {
    pub text: String,
    /// Without the end that the page has suggested and selected.
    pub typed: Option<String>,
    /// Its text and that of the inputs after it, if the focus has moved on.
    pub boxes: Vec<String>,
    /// The text around it.
    pub beside: String,
    /// Its `maxlength`.
    pub most: Option<usize>,
}

/// What a slider or a stepper says of itself.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Range {
    pub now: Option<f64>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

#[derive(Clone)]
pub struct Element<'a> {
    pub(in crate::browser) page: &'a Page,
    pub(in crate::browser) document: Document,
    pub(in crate::browser) node: i64,
    /// The `iframe` elements around it, nearest first.
    pub(in crate::browser) frames: Vec<Element<'a>>,
    world: Value,
    object: Value,
}

/// Fails as [`Error::Detached`] if the node's document is no longer shown.
pub async fn element(page: &Page, handle: Handle) -> Result<Element<'_>> {
    let documents = page.documents().await?;
    let mut element = resolve(page, handle, &documents).await?;
    while let Some(owner) = page.owner(&element.frames.last().unwrap_or(&element).document, &documents).await? {
        element.frames.push(resolve(page, owner, &documents).await?);
    }
    // Node ids start anew in each process, so after a navigation this one could be a stranger.
    let still_there = page.documents_in(&element.document.session).await?.contains(&element.document);
    if still_there { Ok(element) } else { Err(Error::Detached) }
}

pub(in crate::browser) async fn resolve<'p>(
    page: &'p Page,
    handle: Handle,
    documents: &[Document],
) -> Result<Element<'p>> {
    let document = documents.iter().find(|document| document.number == handle.document).ok_or(Error::Detached)?;
    let world = page.world(document).await?;
    let mut element =
        Element { page, document: document.clone(), node: handle.node, frames: Vec::new(), world, object: Value::Null };
    element.object = element.argument(handle.node).await?;
    Ok(element)
}

/// The element that keys go to, in whatever frame.
pub async fn focused(page: &Page) -> Result<Option<Handle>> {
    for document in page.documents().await? {
        let found =
            async { page.invoke(&document.session, &page.world(&document).await?, "focused", Vec::new(), false).await };
        match page.unless_stalled(&document.session, found).await {
            Ok(found) if found.get("objectId").is_some() => return Ok(page.handle(&document, &found).await),
            Err(error) if !error.is_transient() => return Err(error),
            _ => {}
        }
    }
    Ok(None)
}

/// Gives files to the input that has just asked for some. False if none has.
pub async fn choose_files(page: &Page, files: &[PathBuf]) -> Result<bool> {
    let Ok((session, node)) = timeout(CHOOSER_LIMIT, page.until(|state| state.chooser.clone())).await else {
        return Ok(false);
    };
    lock(&page.shared.notices).retain(|notice| *notice != Notice::FileChooser);
    set_files(page, &session, node, files).await.map(|()| true)
}

async fn set_files(page: &Page, session: &str, node: i64, files: &[PathBuf]) -> Result<()> {
    let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
    page.call_in(session, "DOM.setFileInputFiles", json!({"files": files, "backendNodeId": node})).await.map(drop)
}

impl Element<'_> {
    pub(in crate::browser) async fn call(&self, method: &'static str, params: Value) -> Result<Value> {
        self.page.call_in(&self.document.session, method, params).await
    }

    /// A node of the same document, as an argument for our script.
    pub(in crate::browser) async fn argument(&self, node: i64) -> Result<Value> {
        let params = json!({"backendNodeId": node, "executionContextId": self.world, "objectGroup": OBJECTS});
        let resolved = self.call("DOM.resolveNode", params).await?;
        resolved["object"].get("objectId").map(|id| json!({"objectId": id})).ok_or(Error::Detached)
    }

    /// Calls a function of our script with this element and then `rest`.
    pub(in crate::browser) async fn invoke(&self, function: &str, rest: Vec<Value>, by_value: bool) -> Result<Value> {
        let arguments = std::iter::once(self.object.clone()).chain(rest).collect();
        self.page.invoke(&self.document.session, &self.world, function, arguments, by_value).await
    }

    pub(in crate::browser) async fn run<T: DeserializeOwned>(&self, function: &str, values: &[Value]) -> Result<T> {
        decode(self.invoke(function, values.iter().map(|value| json!({"value": value})).collect(), true).await?)
    }

    /// Chromium lets a document ask before it is left only once a person has used it. A value set by script is no use.
    async fn mark_as_used(&self) -> Result<()> {
        let params =
            json!({"functionDeclaration": "() => {}", "objectId": self.object["objectId"], "userGesture": true});
        self.call("Runtime.callFunctionOn", params).await.map(drop)
    }

    /// Gives it the keyboard, and says whether it kept it.
    pub async fn focus(&self) -> Result<bool> {
        self.run::<()>("focusOn", &[]).await?;
        // The page gets a frame in which to move the caret, or the focus.
        self.run::<()>("nextFrame", &[]).await?;
        self.has_focus().await
    }

    pub async fn has_focus(&self) -> Result<bool> {
        self.run("hasFocus", &[]).await
    }

    pub async fn blur(&self) -> Result<()> {
        self.run("blurOut", &[]).await
    }

    pub async fn entry(&self) -> Result<Entry> {
        self.run("entry", &[]).await
    }

    /// Selects a field's text, and says whether there is any.
    pub async fn select_all(&self) -> Result<bool> {
        self.run("selectAll", &[]).await
    }

    pub async fn caret_to_end(&self) -> Result<()> {
        self.run("caretToEnd", &[]).await
    }

    /// None once it has left its document.
    pub async fn held(&self) -> Result<Option<Held>> {
        self.run("held", &[]).await
    }

    pub async fn range(&self) -> Result<Range> {
        self.run("rangeOf", &[]).await
    }

    /// The texts of a `select`'s chosen options. None once it has left its document.
    pub async fn chosen(&self) -> Result<Option<Vec<String>>> {
        self.run("chosenOf", &[]).await
    }

    /// Gives the page a frame in which to draw what it was last sent.
    pub async fn next_frame(&self) -> Result<()> {
        self.run("nextFrame", &[]).await
    }

    /// The origin of its own document, which for a frame is not the tab's.
    pub async fn origin(&self) -> Result<String> {
        self.run("ownOrigin", &[]).await
    }

    /// Enters a text at the caret, from inside its document. Keys would follow the focus, which another frame can take.
    pub async fn enter(&self, text: &str) -> Result<bool> {
        self.mark_as_used().await?;
        self.run("enter", &[text.into()]).await
    }

    /// Sets a picker. If it would not take the value, changes nothing. Else gives the value as the browser spells it.
    pub async fn assign(&self, value: &str) -> Result<Option<String>> {
        self.mark_as_used().await?;
        self.run("assign", &[value.into()]).await
    }

    /// For a range: the value that is one step from this one, and the key that takes that step.
    pub async fn step_before(&self, value: &str) -> Result<Option<(String, String)>> {
        self.run("stepBefore", &[value.into()]).await
    }

    /// Makes these `option` elements the selection of a `select`.
    pub async fn choose(&self, options: &[Handle]) -> Result<()> {
        self.mark_as_used().await?;
        let options = futures::future::try_join_all(options.iter().map(|option| self.argument(option.node))).await?;
        if decode(self.invoke("choose", options, true).await?)? { Ok(()) } else { Err(Error::Detached) }
    }

    /// Puts files into a file input.
    pub async fn set_files(&self, files: &[PathBuf]) -> Result<()> {
        self.mark_as_used().await?;
        set_files(self.page, &self.document.session, self.node, files).await
    }
}
