//! Passes a client's commands to its Chromium, and the answers and events back in their order.
//!
//! We use the same pipe for sessions of our own. The client reaches only the one that it starts with, and those that
//! it attaches from there.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use serde::Deserialize;

use super::outbox::{End, Outbox};
use super::wire::{Asker, Command, Envelope};
use crate::browser::{Connection, FOREIGN_IDS, Received, lock};

pub struct Relay {
    connection: Connection,
    book: Arc<Mutex<Book>>,
}

struct Book {
    outbox: Outbox,
    /// Chromium's name for the session that the client starts with.
    root: String,
    sessions: HashMap<String, Attached>,
    /// By the id under which they were passed on.
    unanswered: HashMap<i64, Asker>,
    passed: usize,
    /// The sessions that want to hear of downloads.
    watching_downloads: HashSet<String>,
}

#[derive(Default)]
struct Attached {
    parent: Option<String>,
    /// Empty for the browser.
    target: String,
}

/// The parameters of the events that begin and end a session.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct Attachment {
    session_id: String,
    target_info: TargetInfo,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", default)]
struct TargetInfo {
    target_id: String,
}

/// The connection drops its tap when Chromium is gone.
struct Tap(Arc<Mutex<Book>>);

impl Relay {
    /// `root` is the session that the client starts with, and `target` the page that it is attached to, if any.
    pub fn start(connection: &Connection, root: String, target: Option<&str>, outbox: Outbox) -> Self {
        let attached = Attached { parent: None, target: target.unwrap_or_default().to_owned() };
        let sessions = HashMap::from([(root.clone(), attached)]);
        let (unanswered, watching_downloads) = Default::default();
        let book = Arc::new(Mutex::new(Book { outbox, root, sessions, unanswered, passed: 0, watching_downloads }));
        let tap = Tap(book.clone());
        connection.tap(move |message| tap.takes(message));
        Self { connection: connection.clone(), book }
    }

    /// The id of the target that a command is for. None if its session is not the client's.
    pub fn target_of(&self, asker: &Asker) -> Option<String> {
        let book = lock(&self.book);
        Some(book.sessions.get(book.session_of(asker))?.target.clone())
    }

    pub fn pass(&self, Command { asker, method, params }: Command) {
        let mut book = lock(&self.book);
        book.passed = (book.passed + 1) % (FOREIGN_IDS.end() - FOREIGN_IDS.start());
        let (id, session) = ((FOREIGN_IDS.start() + book.passed) as i64, book.session_of(&asker).to_owned());
        book.unanswered.insert(id, asker);
        let (method, params) = (Some(&*method), Some(&*params));
        self.connection
            .pass(Envelope { id: Some(id), method, params, session: Some(session), ..Envelope::default() }.text());
    }

    /// Only our own session says where downloads go, so their events come there.
    pub fn tell_of_downloads(&self, asker: &Asker, is_wanted: bool) {
        let mut book = lock(&self.book);
        let session = book.session_of(asker).to_owned();
        if is_wanted {
            book.watching_downloads.insert(session);
        } else {
            book.watching_downloads.remove(&session);
        }
    }
}

impl Tap {
    fn takes(&self, message: &Received) -> bool {
        // Our own answers are the largest, and need no second reading.
        if message.leading_id().is_some_and(|id| !FOREIGN_IDS.contains(&id)) {
            return false;
        }
        let Ok(message) = serde_json::from_str::<Envelope>(message.json()) else { return false };
        let mut book = lock(&self.0);
        match message.id {
            Some(id) => book.unanswered.remove(&id).map(|asker| book.outbox.send(asker.pass_on(message))).is_some(),
            None => book.hear(message),
        }
    }
}

impl Drop for Tap {
    fn drop(&mut self) {
        lock(&self.0).outbox.end(End::BrowserGone);
    }
}

impl Book {
    fn session_of<'a>(&'a self, asker: &'a Asker) -> &'a str {
        asker.session.as_deref().unwrap_or(&self.root)
    }

    /// Says whether the event is the client's alone.
    fn hear(&mut self, mut event: Envelope) -> bool {
        let attachment = || -> Attachment {
            event.params.and_then(|params| serde_json::from_str(params.get()).ok()).unwrap_or_default()
        };
        let session = event.session.take();
        match (event.method.unwrap_or_default(), &session) {
            (_, Some(session)) if !self.sessions.contains_key(session) => return false,
            ("Target.attachedToTarget", Some(_)) => {
                let Attachment { session_id, target_info } = attachment();
                self.sessions.insert(session_id, Attached { parent: session.clone(), target: target_info.target_id });
            }
            ("Target.detachedFromTarget", Some(_)) => self.forget(&attachment().session_id),
            ("Target.detachedFromTarget", None) if attachment().session_id == self.root => {
                self.outbox.end(End::PageGone)
            }
            ("Browser.downloadWillBegin" | "Browser.downloadProgress", None) => {
                self.watching_downloads.iter().for_each(|session| self.tell(session, &event))
            }
            _ => {}
        }
        session.inspect(|session| self.tell(session, &event)).is_some()
    }

    fn tell(&self, session: &str, &Envelope { method, params, .. }: &Envelope) {
        let session = (session != self.root).then(|| session.to_owned());
        self.outbox.send(Envelope { method, params, session, ..Envelope::default() }.text());
    }

    /// The sessions that it had attached end with it.
    fn forget(&mut self, ended: &str) {
        self.sessions.remove(ended);
        self.watching_downloads.remove(ended);
        // Chromium may yet say that the session is gone, but mostly says nothing.
        self.unanswered.retain(|_, asker| asker.session.as_deref() != Some(ended));
        let children = self.sessions.iter().filter(|(_, attached)| attached.parent.as_deref() == Some(ended));
        for child in children.map(|(child, _)| child.clone()).collect::<Vec<_>>() {
            self.forget(&child);
        }
    }
}
