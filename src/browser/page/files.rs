//! Shows a PDF, Markdown, a feed or data in a tab as the page that pagelens makes of it.
//!
//! Chromium would show a viewer that hides the text, or start a download. So the response is held, read, and handed
//! back as HTML. It is requested once, with the tab's cookies, and its links can be clicked.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Notify;
use tokio::time::timeout;

use crate::browser::downloads::Saver;
use crate::browser::protocol::{Connection, text};
use crate::browser::{Result, lock};
use crate::page::{Arrival, FileLabel, Limits, PageError, refusal_page};

/// The function through which `blobs.js` passes on a PDF.
pub const BLOB_BINDING: &str = "pagelensBlob";

/// A stream that never ends must not hold the tab for good.
const BODY_LIMIT: Duration = Duration::from_secs(25);
const CHUNK_BYTES: usize = 1 << 20;
/// A new tab may show a blob before its opener has passed it on.
const BLOB_LIMIT: Duration = Duration::from_secs(5);
const KEPT_BLOBS: usize = 16;

/// A compressed page is unpacked here, within the limit, if its own size is more than this share of that. The renderer
/// tells a page's size only as it parses, and by then has spent a hundred times as much memory.
const SUSPECT_SHARE: usize = 512;

/// They describe the bytes that came, or have done their work.
const SPENT_HEADERS: [&str; 4] = ["content-length", "content-encoding", "transfer-encoding", "set-cookie"];

/// How a browser treats what is no web page.
#[derive(Debug, Clone, Copy, Default)]
pub struct FilePolicy {
    pub limits: Limits,
    /// The user has said where files go, and so wants them saved rather than read.
    pub keeps_downloads: bool,
}

/// Why a response is on its way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Errand {
    /// The caller named its address.
    Opened,
    /// A link, a form or a script led the tab there.
    Followed,
    Framed,
}

/// What became of a response that was held.
#[derive(Debug, Clone)]
pub struct Replaced {
    /// As the server sent them.
    pub headers: Vec<(String, String)>,
    pub refusal: Option<PageError>,
}

/// The pattern of `Fetch.enable` that holds the response of each navigation.
pub fn held_responses() -> Value {
    json!({"resourceType": "Document", "requestStage": "Response"})
}

/// Whether `Fetch.requestPaused` tells of a response, and not of a request.
pub fn is_response(paused: &Value) -> bool {
    paused.get("responseStatusCode").or(paused.get("responseErrorReason")).is_some()
}

/// A response that waits for our word.
pub struct Held {
    id: Value,
    url: String,
    pub status: u64,
    pub headers: Vec<(String, String)>,
}

impl Held {
    pub fn of(paused: &Value) -> Self {
        let pair = |header: &Value| (text(&header["name"]).to_ascii_lowercase(), text(&header["value"]).to_owned());
        Self {
            id: paused["requestId"].clone(),
            url: text(&paused["request"]["url"]).to_owned(),
            status: paused["responseStatusCode"].as_u64().unwrap_or_default(),
            headers: paused["responseHeaders"].as_array().into_iter().flatten().map(pair).collect(),
        }
    }

    fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    fn arrival(&self) -> Arrival<'_> {
        let (content_type, disposition) = (self.header("content-type"), self.header("content-disposition"));
        Arrival { url: Some(&self.url), content_type, disposition, ..Arrival::default() }
    }

    /// Whether no redirect follows.
    pub fn is_last(&self) -> bool {
        !(300..400).contains(&self.status)
    }

    fn may_outgrow(&self, limits: Limits) -> bool {
        let length = self.header("content-length").and_then(|length| length.trim().parse::<usize>().ok());
        self.header("content-encoding").is_some() && length.is_some_and(|length| length > limits.bytes / SUSPECT_SHARE)
    }

    /// Whether to read it. A file that a click would save stays a download, but for a PDF, which is read as well.
    pub fn is_wanted(&self, errand: Errand, policy: FilePolicy) -> bool {
        let arrival = self.arrival();
        if !matches!(self.status, 200..=203 | 400..) {
            return false;
        }
        let is_download = arrival.is_download();
        let Some(label) = arrival.label() else {
            return !is_download && errand != Errand::Framed && self.may_outgrow(policy.limits);
        };
        match (errand, label) {
            (Errand::Framed, _) => label == FileLabel::Pdf && !is_download,
            (Errand::Opened, FileLabel::Pdf) => true,
            _ if !is_download => true,
            _ if policy.keeps_downloads => false,
            (Errand::Opened, _) => true,
            (Errand::Followed, _) => label == FileLabel::Pdf,
        }
    }

    /// Gives what became of it, and the parameters of the `Fetch.fulfillRequest` that lets it go on.
    pub async fn read(
        self,
        connection: &Connection,
        session: &str,
        files: &Files,
        errand: Errand,
    ) -> Result<(Replaced, Value)> {
        // A request that the page has given up by its turn has no body, and costs nothing more.
        let (_turn, limits) = (files.turn.lock().await, files.policy.limits);
        let taken = connection.call(session, "Fetch.takeResponseBodyAsStream", json!({"requestId": self.id})).await?;
        let stream = json!({"handle": taken["stream"], "size": CHUNK_BYTES});
        let body = timeout(BODY_LIMIT, read_stream(connection, session, &stream, limits.bytes)).await;
        connection.send(session, "IO.close", json!({"handle": taken["stream"]}));
        let body = body.unwrap_or(Err(PageError::CutShort));
        let is_asked_for = errand == Errand::Followed && self.status < 400 && self.arrival().is_download();
        let saver = files.saver.get().filter(|_| is_asked_for).cloned();
        Ok(off_thread(move || {
            if let Some(saver) = saver {
                saver.keep(&self.arrival().file_name(), &self.url, body.as_deref().map_err(why_not_saved));
            }
            self.answer(body, &limits)
        })
        .await)
    }

    fn answer(self, body: std::result::Result<Vec<u8>, PageError>, limits: &Limits) -> (Replaced, Value) {
        let as_page = |body: &Vec<u8>| self.arrival().label().and_then(|_| self.arrival().as_page(body, limits));
        let page = body.as_ref().map_or_else(|cause| Some(Err(cause.clone())), as_page);
        // An error status is the news, whatever came with it.
        let refusal = page.as_ref().and_then(|page| page.as_ref().err()).filter(|_| self.status < 400).cloned();
        let mut headers = self.headers.clone();
        headers.retain(|(name, _)| !SPENT_HEADERS.contains(&&**name));
        let body = match page {
            Some(page) => {
                headers.retain(|(name, _)| !matches!(&**name, "content-type" | "content-disposition"));
                headers.push(("content-type".into(), "text/html; charset=utf-8".into()));
                page.unwrap_or_else(|cause| refusal_page(&cause)).into_bytes()
            }
            None => body.unwrap_or_default(),
        };
        let headers: Vec<_> = headers.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
        // Chromium refuses a status for which it has no phrase of its own, unless it is given one.
        let answer = json!({
            "requestId": self.id, "responseCode": self.status, "responsePhrase": "Read", "responseHeaders": headers,
            "body": BASE64_STANDARD.encode(body),
        });
        (Replaced { headers: self.headers, refusal }, answer)
    }
}

fn why_not_saved(cause: &PageError) -> String {
    let what = match cause {
        PageError::TooLarge(_) => "it is larger than --max-bytes",
        _ => "the transfer was cut short, or was too slow",
    };
    format!("{what}. With --download-dir a PDF is only saved, at any pace")
}

async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(tokio::task::JoinError::try_into_panic) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is ending.
        Err(Err(_)) => std::future::pending().await,
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Chunk {
    data: String,
    base64_encoded: bool,
    eof: bool,
}

async fn read_stream(
    connection: &Connection,
    session: &str,
    stream: &Value,
    limit: usize,
) -> std::result::Result<Vec<u8>, PageError> {
    let mut body = Vec::new();
    loop {
        let chunk: Chunk =
            connection.call_for(session, "IO.read", stream.clone()).await.or(Err(PageError::CutShort))?;
        if chunk.base64_encoded {
            BASE64_STANDARD.decode_vec(chunk.data, &mut body).or(Err(PageError::CutShort))?;
        } else {
            body.extend(chunk.data.into_bytes());
        }
        if body.len() > limit {
            return Err(PageError::TooLarge(limit));
        } else if chunk.eof {
            return Ok(body);
        }
    }
}

/// What a tab and its popups share for reading files.
#[derive(Default)]
pub struct Files {
    pub policy: FilePolicy,
    pub saver: OnceLock<Arc<Saver>>,
    /// A page can ask for files without end, so they are read one at a time.
    turn: tokio::sync::Mutex<()>,
    /// The latest PDFs that the pages have made, by address.
    blobs: Mutex<IndexMap<String, Vec<u8>>>,
    passed: Notify,
}

impl Files {
    pub fn new(policy: FilePolicy) -> Self {
        Self { policy, ..Self::default() }
    }

    /// Takes a message of `blobs.js`.
    pub fn keep_blob(&self, message: &str) {
        let Some((url, Ok(bytes))) = message.split_once(' ').map(|(url, data)| (url, BASE64_STANDARD.decode(data)))
        else {
            return;
        };
        let mut blobs = lock(&self.blobs);
        blobs.insert(url.to_owned(), bytes);
        let is_full = |blobs: &IndexMap<_, Vec<u8>>| {
            blobs.len() > KEPT_BLOBS || blobs.values().map(Vec::len).sum::<usize>() > self.policy.limits.bytes
        };
        while blobs.len() > 1 && is_full(&blobs) {
            blobs.shift_remove_index(0);
        }
        self.passed.notify_waiters();
    }

    /// The page for a PDF that the browser's own viewer has opened.
    pub async fn page_for_viewer(&self, url: &str) -> String {
        let passed = async {
            loop {
                let next = self.passed.notified();
                if let Some(bytes) = lock(&self.blobs).get(url) {
                    return bytes.clone();
                }
                next.await;
            }
        };
        let Ok(bytes) = timeout(if url.starts_with("blob:") { BLOB_LIMIT } else { Duration::ZERO }, passed).await
        else {
            return refusal_page(&PageError::PdfOutOfReach);
        };
        let (_turn, limits) = (self.turn.lock().await, self.policy.limits);
        let arrival = Arrival { content_type: Some("application/pdf"), ..Arrival::default() };
        let page = off_thread(move || arrival.as_page(&bytes, &limits)).await;
        page.unwrap_or(Err(PageError::PdfOutOfReach)).unwrap_or_else(|cause| refusal_page(&cause))
    }
}
