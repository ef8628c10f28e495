//! Takes a snapshot of a tab, and tells cheaply whether an earlier one still holds.

use std::collections::HashMap;

use futures::future::join_all;
use serde_json::{Value, json};
use url::Url;

use super::lacks::Lacks;
use super::listeners::Listeners;
use super::pulse::{Attention, Pulse, attention, pulse};
use super::tree::{self, Capture, Part};
use super::unmarked::{self, Unmarked, kept_element};
use crate::browser::element::resolve;
use crate::browser::page::{Document, Page};
use crate::browser::protocol::text;
use crate::browser::{Error, Result};
use crate::page::{Handle, Snapshot};

/// Chromium's count of style and layout passes moves with every change that shows, whatever caused it.
const COUNTERS: [&str; 3] = ["LayoutCount", "RecalcStyleCount", "JSEventListeners"];

/// Each closed shadow root costs two commands to watch. The counters cover the rest.
const MAX_CLOSED_ROOTS: usize = 200;

/// A tab's state at one moment. While stamps are equal, so are snapshots.
#[derive(Debug, Clone, PartialEq)]
pub struct Stamp {
    documents: Vec<Document>,
    top: Pulse,
    frames: Vec<Option<Pulse>>,
    counters: Vec<Option<Vec<u64>>>,
    lacks: Lacks,
}

impl Stamp {
    /// The number of the top document.
    pub fn document(&self) -> u32 {
        self.documents[0].number
    }

    pub fn address(&self) -> &str {
        &self.top.url
    }

    /// The bytes and the elements of all documents together.
    pub fn size(&self) -> (usize, usize) {
        self.pulses()
            .flatten()
            .fold((0, 0), |(bytes, elements), pulse| (bytes + pulse.bytes, elements + pulse.elements))
    }

    /// Whether the same nodes hold the same text, though scrolling or styles may have moved them.
    pub fn has_nodes_of(&self, other: &Self) -> bool {
        let content = |pulse: &Pulse| (pulse.changes, pulse.fields);
        self.documents == other.documents
            && self.top.url == other.top.url
            && self.pulses().map(|pulse| pulse.map(content)).eq(other.pulses().map(|pulse| pulse.map(content)))
    }

    pub async fn attention(&self, page: &Page) -> Attention {
        let pulses = self.documents.iter().zip(self.pulses());
        attention(page, pulses.filter_map(|(document, pulse)| Some((document, pulse?))).collect()).await
    }

    /// One for each document, unless it gave none.
    pub(in crate::browser) fn pulses(&self) -> impl Iterator<Item = Option<&Pulse>> {
        std::iter::once(Some(&self.top)).chain(self.frames.iter().map(Option::as_ref))
    }
}

/// A frame that shows the browser's error page is never read, and blocked adverts leave many.
async fn pulse_if_read(page: &Page, document: &Document) -> Result<Pulse> {
    if document.parent.is_some() && document.unreachable.is_some() {
        return Err(Error::Detached);
    }
    pulse(page, document).await
}

pub async fn stamp(page: &Page) -> Result<Stamp> {
    let documents = page.documents().await?;
    // Before the page is read, so that no end is taken for whole that came only afterwards.
    let lacks = page.state(|state| Lacks::of(state, &documents));
    let mut pulses = join_all(documents.iter().map(|document| pulse_if_read(page, document))).await.into_iter();
    let top = pulses.next().ok_or(Error::Detached)??;
    let frames: Vec<_> = pulses.map(Result::ok).collect();
    // A pulse brings style and layout up to date, so the counters come second.
    let counters =
        join_all(roots(&documents).map(|root| page.unless_stalled(&root.session, counters(page, root)))).await;
    Ok(Stamp { documents, top, frames, counters: counters.into_iter().map(Result::ok).collect(), lacks })
}

async fn counters(page: &Page, root: &Document) -> Result<Vec<u64>> {
    let answer = page.call_in(&root.session, "Performance.getMetrics", json!({})).await?;
    let metrics = answer["metrics"].as_array().into_iter().flatten();
    let wanted = metrics.filter(|metric| COUNTERS.contains(&text(&metric["name"])));
    Ok(wanted.filter_map(|metric| metric["value"].as_f64()).map(f64::to_bits).collect())
}

/// Takes the snapshot that goes with a stamp just taken.
pub async fn capture(page: &Page, stamp: &Stamp) -> Result<Snapshot> {
    let documents = &stamp.documents;
    let url = Url::parse(documents[0].unreachable.as_ref().unwrap_or(&stamp.top.url)).ok();
    let status = Some(stamp.top.status).filter(|&status| status != 0);
    if documents[0].unreachable.is_some() {
        let mut notice = stamp.lacks.in_place_of_page(url, status);
        notice.set_headers(page.headers());
        return Ok(notice);
    }
    let parts = roots(documents).map(|root| page.unless_stalled(&root.session, capture_part(page, root, documents)));
    let read = documents.iter().zip(stamp.pulses()).filter(|(_, pulse)| pulse.is_some());
    let (parts, unmarked) =
        tokio::join!(join_all(parts), join_all(read.map(|(document, _)| Unmarked::of(page, document))));
    let mut parts = parts.into_iter();
    let top = parts.next().ok_or(Error::Detached)??;
    let parts: Vec<_> = std::iter::once(top).chain(parts.flatten()).collect();
    let designed = documents.iter().zip(stamp.pulses()).filter(|(_, pulse)| pulse.is_some_and(|pulse| pulse.designed));
    let designed = designed.map(|(document, _)| document.number).collect();
    let untold = tree::Untold { refusals: refusals(page, stamp).await, designed, lacks: stamp.lacks.clone() };
    let (mut snapshot, closed_roots) = tree::build(&parts, documents, &untold, url, status);
    snapshot.set_headers(page.headers());
    unmarked::mark(&mut snapshot, &parts, &unmarked);
    join_all(closed_roots.iter().take(MAX_CLOSED_ROOTS).map(|&inside| watch_root(page, inside, documents))).await;
    Ok(snapshot)
}

/// The browser's validation messages by field, which the capture lacks.
async fn refusals(page: &Page, stamp: &Stamp) -> HashMap<Handle, String> {
    let mut refusals = HashMap::new();
    for (document, pulse) in stamp.documents.iter().zip(stamp.pulses()) {
        for (index, message) in pulse.iter().flat_map(|pulse| &pulse.refusals).enumerate() {
            let field = kept_element(page, document, "refusedField", index).await;
            refusals.extend(field.map(|field| (field, message.clone())));
        }
    }
    refusals
}

/// Captures the documents of one process.
async fn capture_part(page: &Page, root: &Document, documents: &[Document]) -> Result<Part> {
    let params = json!({"computedStyles": tree::STYLES, "includePaintOrder": true});
    let (capture, listeners, owner, after) = tokio::join!(
        page.call_for::<Capture>(&root.session, "DOMSnapshot.captureSnapshot", params),
        Listeners::of(page, root),
        page.owner(root, documents),
        page.documents_in(&root.session),
    );
    if after?.first() != Some(root) {
        return Err(Error::Detached);
    }
    Ok(Part { capture: capture?, listeners: listeners.unwrap_or_default(), owner: owner? })
}

/// Shows our script a closed shadow root, which it cannot find by itself.
async fn watch_root(page: &Page, inside: Handle, documents: &[Document]) -> Result<Value> {
    resolve(page, inside, documents).await?.run("watchRoot", &[]).await
}

/// The first document of each session.
fn roots(documents: &[Document]) -> impl Iterator<Item = &Document> {
    documents.chunk_by(|a, b| a.session == b.session).map(|part| &part[0])
}
