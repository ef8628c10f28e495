//! The documents of a tab's frames, and our script in each, in a world that the page cannot see.

use std::time::Duration;

use futures::future::join_all;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::commands::Page;
use super::documents::{Document, decode, script_fault};
use super::events::WORLD;
use crate::browser::protocol::text;
use crate::browser::{Error, Result, lock};
use crate::page::Handle;

const SCRIPT: &str = concat!(
    "globalThis.pagelens ??= (() => {\n",
    include_str!("../scripts/tree.js"),
    include_str!("../scripts/loading.js"),
    include_str!("../scripts/passing.js"),
    include_str!("../scripts/watch.js"),
    include_str!("../scripts/unmarked.js"),
    include_str!("../scripts/pointer.js"),
    include_str!("../scripts/fields.js"),
    include_str!("../scripts/view.js"),
    include_str!("../scripts/points.js"),
    include_str!("../scripts/lists.js"),
    include_str!("../scripts/clipboard.js"),
    include_str!("../scripts/pictures.js"),
    include_str!("../scripts/tiles.js"),
    include_str!("../scripts/printing.js"),
    "return {pulse, focusHolder, textLength, refusedField, watchRoot, aim, obstacle, throughFrame, guard, verdict, focusOn, hasFocus, entry, selectAll, ",
    "aimAt, sizeOf, windowSize, dropPoint, rowsAfter, rangeOf, wayAlongTrack, keepMenuShut, listAround, scrollList, readList, ",
    "hasUndrawnRows, focused, copy, paste, feignKey, takeCopied, held, caretToEnd, isApple, chosenOf, stepBefore, ",
    "unmarked, mixedBox, noteScrolls, restoreScrolls, bringIntoView, endWindowAt, showing, showingThrough, ",
    "beginMosaic, addTile, endMosaic, watchPrinting, takePrintable, ",
    "ownOrigin, enter, assign, choose, blurOut, scrollArea, drawLabels, nextFrame};\n})()",
);

/// A frame from another site, often an advert, may not hold up its page for longer.
const FRAME_LIMIT: Duration = Duration::from_secs(4);

impl Page {
    /// The top document, then those of the frames that answer.
    pub(in crate::browser) async fn documents(&self) -> Result<Vec<Document>> {
        let mut documents = self.documents_in(&self.session).await?;
        let frames = self.state(|state| state.remote_frames.clone());
        let live = frames.iter().filter(|frame| !frame.stalled);
        let found =
            join_all(live.map(|frame| self.unless_stalled(&frame.session, self.documents_in(&frame.session)))).await;
        documents.extend(found.into_iter().flatten().flatten());
        Ok(documents)
    }

    pub(in crate::browser) async fn documents_in(&self, session: &str) -> Result<Vec<Document>> {
        let answer = self.call_in(session, "Page.getFrameTree", json!({})).await?;
        let (mut trees, mut documents) = (vec![&answer["frameTree"]], Vec::new());
        while let Some(tree) = trees.pop() {
            let frame = &tree["frame"];
            documents.push(Document {
                number: lock(&self.documents).number(text(&frame["id"]), text(&frame["loaderId"])),
                session: session.to_owned(),
                frame: text(&frame["id"]).to_owned(),
                loader: text(&frame["loaderId"]).to_owned(),
                parent: frame["parentId"].as_str().map(str::to_owned),
                unreachable: frame["unreachableUrl"].as_str().map(str::to_owned),
            });
            trees.extend(tree["childFrames"].as_array().into_iter().flatten());
        }
        Ok(documents)
    }

    pub(in crate::browser) async fn top_document(&self) -> Result<Document> {
        self.documents_in(&self.session).await?.into_iter().next().ok_or(Error::Detached)
    }

    /// Does work in a frame's session. A frame that is too slow is left out until it answers again.
    pub(in crate::browser) async fn unless_stalled<T>(
        &self,
        session: &str,
        work: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        if session == self.session {
            return work.await;
        }
        if let Ok(done) = timeout(FRAME_LIMIT, work).await {
            return done;
        }
        let (shared, session) = (std::sync::Arc::downgrade(&self.shared), session.to_owned());
        let answer = self.host.connection.call(&session, "Page.getFrameTree", json!({}));
        let mark = move |stalled| {
            let Some(shared) = shared.upgrade() else { return };
            shared.state.send_modify(|state| {
                state
                    .remote_frames
                    .iter_mut()
                    .filter(|frame| frame.session == session)
                    .for_each(|frame| frame.stalled = stalled);
            });
        };
        mark(true);
        tokio::spawn(async move { mark(answer.await.is_err()) });
        Err(Error::Detached)
    }

    /// The id of our world in a document.
    pub(in crate::browser) async fn world(&self, document: &Document) -> Result<Value> {
        let params = json!({"frameId": document.frame, "worldName": WORLD});
        Ok(self.call_in(&document.session, "Page.createIsolatedWorld", params).await?["executionContextId"].take())
    }

    /// Calls a function of our script with plain values.
    pub(in crate::browser) async fn run<T: DeserializeOwned>(
        &self,
        document: &Document,
        function: &str,
        values: &[Value],
    ) -> Result<T> {
        let arguments = values.iter().map(|value| json!({"value": value})).collect();
        decode(self.invoke(&document.session, &self.world(document).await?, function, arguments, true).await?)
    }

    /// Calls a function that only looks, and so may be tried first in the world last heard of. That saves a round trip.
    pub(in crate::browser) async fn peek<T: DeserializeOwned>(&self, document: &Document, function: &str) -> Result<T> {
        let place = (document.session.clone(), document.frame.clone());
        if let Some(world) = self.state(|state| state.worlds.get(&place).cloned()) {
            match self.invoke(&document.session, &world.into(), function, Vec::new(), true).await {
                Err(error) if error.is_transient() => {}
                answer => return decode(answer?),
            }
        }
        self.run(document, function, &[]).await
    }

    /// Calls a function of our script, and gives the protocol's description of its result.
    ///
    /// `world` is a plain id, which is a number, or a unique one.
    pub(in crate::browser) async fn invoke(
        &self,
        session: &str,
        world: &Value,
        function: &str,
        arguments: Vec<Value>,
        by_value: bool,
    ) -> Result<Value> {
        let kind_of_id = if world.is_string() { "uniqueContextId" } else { "executionContextId" };
        let call = |script: &str| {
            let declaration = format!("function (...values) {{ {script}; return pagelens.{function}(...values); }}");
            let params = json!({
                "functionDeclaration": declaration, kind_of_id: world, "arguments": arguments,
                "returnByValue": by_value, "awaitPromise": true, "silent": true, "objectGroup": OBJECTS,
            });
            self.call_in(session, "Runtime.callFunctionOn", params)
        };
        let mut answer = call("").await?;
        if answer["result"]["className"] == "ReferenceError" {
            // The first call in this document brings the script along.
            answer = call(SCRIPT).await?;
        }
        match answer.get("exceptionDetails") {
            Some(_) => Err(script_fault(text(&answer["result"]["description"]))),
            None => Ok(answer["result"].take()),
        }
    }

    /// The handle of a node that our script gave.
    pub(in crate::browser) async fn handle(&self, document: &Document, object: &Value) -> Option<Handle> {
        let described =
            self.call_in(&document.session, "DOM.describeNode", json!({"objectId": object["objectId"]})).await;
        Some(Handle { document: document.number, node: described.ok()?["node"]["backendNodeId"].as_i64()? })
    }

    /// The `iframe` element that holds a document. The top one has none.
    pub(in crate::browser) async fn owner(
        &self,
        document: &Document,
        documents: &[Document],
    ) -> Result<Option<Handle>> {
        let Some(parent) = &document.parent else { return Ok(None) };
        let parent = documents.iter().find(|other| other.frame == *parent).ok_or(Error::Detached)?;
        let owner = self.call_in(&parent.session, "DOM.getFrameOwner", json!({"frameId": document.frame})).await?;
        Ok(Some(Handle { document: parent.number, node: owner["backendNodeId"].as_i64().ok_or(Error::Detached)? }))
    }

    /// Lets the page free the nodes that earlier calls held. An `Element` is of no use afterwards.
    pub fn release_objects(&self) {
        let frames = self.state(|state| state.remote_frames.clone());
        for session in frames.iter().map(|frame| &frame.session).chain([&self.session]) {
            self.host.connection.send(session, "Runtime.releaseObjectGroup", json!({"objectGroup": OBJECTS}));
        }
    }
}

/// The group of every remote object that we hold.
pub const OBJECTS: &str = "pagelens";
