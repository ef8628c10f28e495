//! Follows a tab's events into its current state: frames, requests, dialogs and popups.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::sync::watch;
use tokio::time::Instant;

use super::access::FrameIds;
use super::emulator::Membership;
use super::files::{BLOB_BINDING, FilePolicy, Files, is_response};
use super::interception::Interception;
use super::overrides::{Kind, followed_targets};
use super::reaction::{Reaction, Unfinished};
use super::tenure::{Meeting, Tenure};
use super::traffic::Traffic;
use crate::browser::protocol::{Connection, Event, headers, text};
use crate::browser::{Error, lock};

/// A page can raise alerts and errors without end.
const MAX_NOTICES: usize = 8;

/// How long an announced navigation or popup may take to begin before we stop expecting it.
pub(super) const ANNOUNCEMENT: Duration = Duration::from_millis(1500);

/// Browsers no longer show a page's own words for this.
const LEAVING: &str = "Leave this page? What was entered here may be lost.";

/// The name of the isolated world that our script runs in.
pub const WORLD: &str = "pagelens";

/// A `confirm`, a `prompt` or the question before leaving, which blocks its page.
#[derive(Debug, Clone, PartialEq)]
pub struct Dialog {
    /// Tells it from an earlier dialog with the same words.
    pub serial: u64,
    pub message: String,
    /// The text that a prompt offers. A confirm has none.
    pub offered: Option<String>,
    /// The address of the document that asks whether it may be left.
    pub leaving: Option<String>,
}

/// Something that happened in a tab and left no mark on its page.
#[derive(Debug, Clone, PartialEq)]
pub enum Notice {
    Alert(String),
    LeaveAccepted,
    ScriptError(String),
    RequestFailed { url: String, status: u64 },
    FileChooser,
}

/// A frame that lives in another process, and so has a session of its own.
#[derive(Debug, Clone)]
pub struct RemoteFrame {
    pub session: String,
    /// It failed to answer and has not been heard from since.
    pub stalled: bool,
}

#[derive(Default)]
pub struct State {
    pub(super) tenure: Tenure,
    pub ended: Option<Error>,
    pub dialog: Option<Dialog>,
    dialogs: u64,
    /// The serial of the last one that has closed.
    pub(super) closed_dialogs: u64,
    /// We entered something in the current document.
    pub(super) has_entries: bool,
    /// The tab has a window, in which a person may have.
    pub(super) has_window: bool,
    /// The debugger holds the page.
    pub paused: bool,
    pub remote_frames: Vec<RemoteFrame>,
    /// The unique ids of our worlds, by session and frame. A plain id may be given again after a navigation.
    pub worlds: HashMap<(String, String), String>,
    pub(super) frame_ids: FrameIds,
    pub traffic: Traffic,
    pub unfinished: Option<Unfinished>,
    /// The top frame waits for a new document.
    pub navigating: bool,
    /// The loader of that document.
    coming: Value,
    /// Until then, a navigation or popup that the page asked for may still begin.
    pub expecting: Option<Instant>,
    /// How many documents the top frame has had.
    pub commits: u64,
    /// The headers that came with the current document. One that came back from the browser's memory has none.
    pub headers: Vec<(String, String)>,
    /// The loader and the headers of the top frame's latest response. It may turn out to be a download.
    arriving: Option<(Value, Vec<(String, String)>)>,
    pub files: Interception,
    /// The current document is the answer to a POST.
    pub posted: bool,
    /// The loader of the top frame's latest request, if that was a POST.
    posting: Option<Value>,
    /// That request was sent before we reached the page, so it may have been one.
    pub(super) missed_request: bool,
    /// The current document has been parsed.
    pub parsed: bool,
    /// It only counts as parsed, since the wait for that ran out.
    pub is_overdue: bool,
    /// The browser loads no more of it.
    pub has_stopped: bool,
    /// The limit of bytes for which the page was closed.
    pub outgrew: Option<usize>,
    /// How many inputs have been prepared.
    pub inputs: u64,
    /// A navigation of the top frame has turned into a download.
    pub downloaded: bool,
    /// Commands were sent that the next navigation must not overtake.
    pub is_being_set_up: bool,
    pub popups: Vec<Arc<Shared>>,
    /// The file input that last asked for files, with its session.
    pub chooser: Option<(String, i64)>,
}

impl State {
    pub(super) fn may_lose_work(&self) -> bool {
        self.has_entries || self.has_window
    }

    pub(super) fn is_posted_by(&self, loader: &Value) -> bool {
        self.missed_request || self.posting.as_ref() == Some(loader)
    }
}

/// Hears every event of a page and of its frames.
pub trait Observer: Any + Send + Sync {
    /// A popup has one from its start if its opener has.
    fn for_popup(&self, target: &str) -> Box<dyn Observer>;
    /// Sets up the session of the page or of one of its frames, before it runs.
    fn attach(&self, connection: &Connection, session: &str, page: &Shared);
    fn hear(&self, connection: &Connection, event: &Event);
    /// Whether it keeps `Fetch` enabled, for requests and for the responses of navigations.
    fn holds_requests(&self) -> bool;
    /// Whether it answers a response that is held, which is then not read as a file.
    fn takes_response(&self, _: &Connection, _: &Event) -> bool {
        false
    }
}

/// The side of a page that its events write to. The page closes when it is dropped.
pub struct Shared {
    pub(super) connection: Connection,
    pub target: String,
    pub session: String,
    pub(super) identity: Option<Value>,
    pub state: watch::Sender<State>,
    /// Shared with popups, which may be gone before anyone asks them.
    pub notices: Arc<Mutex<Vec<Notice>>>,
    pub(super) files: Arc<Files>,
    pub reaction: Mutex<Reaction>,
    pub observer: OnceLock<Box<dyn Observer>>,
    pub(super) membership: OnceLock<Membership>,
}

impl Shared {
    pub fn start(
        connection: &Connection,
        identity: Option<Value>,
        policy: FilePolicy,
        target: &str,
        session: &str,
        opener: Option<&Self>,
        Meeting { tenure, is_running }: Meeting,
    ) -> Arc<Self> {
        let observer = opener.and_then(|opener| opener.observer.get()).map(|observer| observer.for_popup(target));
        let membership = opener.and_then(|opener| opener.membership.get()).map(|own| own.for_popup(target));
        let shared = Arc::new(Self {
            connection: connection.clone(),
            target: target.to_owned(),
            session: session.to_owned(),
            identity,
            state: watch::Sender::new(State {
                tenure,
                missed_request: is_running,
                posted: is_running,
                parsed: true,
                ..State::default()
            }),
            notices: opener.map(|opener| opener.notices.clone()).unwrap_or_default(),
            files: opener.map_or_else(|| Arc::new(Files::new(policy)), |opener| opener.files.clone()),
            reaction: Mutex::default(),
            observer: observer.map(OnceLock::from).unwrap_or_default(),
            membership: membership.map(OnceLock::from).unwrap_or_default(),
        });
        shared.hold_responses();
        shared.follow(connection, session, is_running);
        shared
    }

    pub fn add_popup(&self, popup: Arc<Self>) {
        self.state.send_modify(|state| {
            state.expecting = None;
            state.popups.push(popup);
        });
    }

    /// Turns on the events of the tab's or a frame's session, then lets it run.
    fn follow(self: &Arc<Self>, connection: &Connection, session: &str, is_running: bool) {
        let weak = Arc::downgrade(self);
        connection.listen(
            session,
            Arc::new(move |connection, event| weak.upgrade().iter().for_each(|tab| tab.hear(connection, event))),
        );
        let script = |source: &str| json!({"source": source, "runImmediately": is_running});
        let setup = [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Inspector.enable", json!({})),
            ("Performance.enable", json!({})),
            ("Network.enable", json!({"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 0})),
            ("Page.setInterceptFileChooserDialog", json!({"enabled": true})),
            ("Emulation.setFocusEmulationEnabled", json!({"enabled": true})),
            // A service worker may run, behind the guard like its page, but must not answer in its site's place.
            ("Network.setBypassServiceWorker", json!({"bypass": self.state.borrow().tenure == Tenure::Own})),
            ("Target.setAutoAttach", followed_targets(false)),
        ];
        let patches = [
            ("Page.addScriptToEvaluateOnNewDocument", script(include_str!("../scripts/copies.js"))),
            ("Runtime.addBinding", json!({"name": BLOB_BINDING})),
            ("Page.addScriptToEvaluateOnNewDocument", script(include_str!("../scripts/blobs.js"))),
        ];
        let patches = patches.into_iter().filter(|_| !self.is_guests());
        let identity = self.identity.clone().map(|identity| ("Emulation.setUserAgentOverride", identity));
        for (method, params) in setup.into_iter().chain(patches).chain(identity) {
            connection.send(session, method, params);
        }
        let kind = if session == self.session { Kind::Page } else { Kind::Frame };
        self.membership.get().into_iter().for_each(|membership| membership.join(session, kind));
        if is_running {
            // Turning these on repeats the steps that the document has been through.
            for enabled in [true, false] {
                connection.send(session, "Page.setLifecycleEventsEnabled", json!({"enabled": enabled}));
            }
        }
        self.observer.get().into_iter().for_each(|observer| observer.attach(connection, session, self));
        connection.send(session, "Runtime.runIfWaitingForDebugger", json!({}));
    }

    fn hear(self: &Arc<Self>, connection: &Connection, event: &Event) {
        self.observer.get().into_iter().for_each(|observer| observer.hear(connection, event));
        self.membership.get().into_iter().for_each(|membership| membership.hear(event));
        self.files.saver.get().into_iter().for_each(|saver| saver.hear(&self.target, event));
        let params = &event.params;
        let is_question = event.method == "Page.javascriptDialogOpening" && asks(&self.state.borrow(), params);
        if let Some(notice) = notice(event).filter(|notice| !is_question || matches!(notice, Notice::Alert(_))) {
            let mut notices = lock(&self.notices);
            let noise = matches!(notice, Notice::ScriptError(_) | Notice::RequestFailed { .. });
            if notices.len() < if noise { MAX_NOTICES / 2 } else { MAX_NOTICES } && !notices.contains(&notice) {
                notices.push(notice);
            }
        }
        match event.method.as_str() {
            "Target.attachedToTarget" if params["targetInfo"]["type"] != "iframe" => {
                if let Some(membership) = self.membership.get().filter(|_| params["targetInfo"]["type"] != "worklet") {
                    return membership.follow_worker(text(&params["sessionId"]));
                }
                let (connection, parent, worker) =
                    (connection.clone(), event.session.clone(), params["sessionId"].clone());
                tokio::spawn(async move {
                    connection.call(text(&worker), "Runtime.runIfWaitingForDebugger", json!({})).await.ok();
                    connection.send(&parent, "Target.detachFromTarget", json!({"sessionId": worker}));
                });
                return;
            }
            "Target.attachedToTarget" => {
                self.follow(connection, text(&params["sessionId"]), params["waitingForDebugger"] == false)
            }
            "Fetch.requestPaused" if is_response(params) => {
                if !self.observer.get().is_some_and(|observer| observer.takes_response(connection, event)) {
                    self.judge_response(event);
                }
                return;
            }
            "Runtime.bindingCalled" if params["name"] == BLOB_BINDING => self.files.keep_blob(text(&params["payload"])),
            "Page.javascriptDialogOpening" if !is_question => {
                connection.send(&event.session, "Page.handleJavaScriptDialog", json!({"accept": true}));
            }
            _ => {}
        }
        let sent_headers =
            (event.method == "Page.frameNavigated" && !self.is_guests()).then(|| self.meet_document(event)).flatten();
        self.state.send_if_modified(|state| {
            track_worlds(state, event);
            state.frame_ids.track(event, &self.target);
            state.traffic.track(event, &self.target);
            if self.end_if_outgrown(state, event) {
                return true;
            }
            let has_changed = self.track_page(state, event) || self.track_loading(state, event);
            sent_headers.into_iter().for_each(|headers| state.headers = headers);
            has_changed
        });
    }

    fn track_page(&self, state: &mut State, event: &Event) -> bool {
        let (params, session) = (&event.params, text(&event.params["sessionId"]));
        match event.method.as_str() {
            "Target.attachedToTarget" => {
                state.remote_frames.push(RemoteFrame { session: session.into(), stalled: false })
            }
            "Target.detachedFromTarget" if state.outgrew.is_some() => {}
            "Target.detachedFromTarget" if session == self.session => state.ended = Some(Error::Closed),
            "Target.detachedFromTarget" => state.remote_frames.retain(|frame| frame.session != session),
            "Inspector.targetCrashed" if event.session == self.session => state.ended = Some(Error::Crashed),
            "Page.javascriptDialogOpening" if asks(state, params) => {
                state.dialogs += 1;
                let offered = (params["type"] == "prompt").then(|| text(&params["defaultPrompt"]).to_owned());
                let leaving = (params["type"] == "beforeunload").then(|| text(&params["url"]).to_owned());
                let message = if leaving.is_some() { LEAVING } else { text(&params["message"]) }.into();
                let dialog = Dialog { serial: state.dialogs, message, offered, leaving };
                match state.tenure {
                    Tenure::Guests => self.leave_to_guest(dialog),
                    _ => state.dialog = Some(dialog),
                }
            }
            "Page.javascriptDialogClosed" => (state.dialog, state.closed_dialogs) = (None, state.dialogs),
            "Page.fileChooserOpened" => {
                state.chooser = params["backendNodeId"].as_i64().map(|node| (event.session.clone(), node));
            }
            _ => return false,
        }
        true
    }

    fn track_loading(&self, state: &mut State, event: &Event) -> bool {
        let params = &event.params;
        let on_top = params["frameId"] == self.target || params["frame"]["id"] == self.target;
        if on_top && event.method == "Network.responseReceived" && params["type"] == "Document" {
            state.arriving = Some((params["loaderId"].clone(), headers(&params["response"]["headers"])));
        }
        match event.method.as_str() {
            "Network.requestWillBeSent" if on_top && params["type"] == "Document" => {
                state.missed_request = false;
                state.posting = (params["request"]["method"] == "POST").then(|| params["loaderId"].clone());
            }
            "Page.windowOpen" => state.expecting = Some(Instant::now() + ANNOUNCEMENT),
            "Page.frameRequestedNavigation" if on_top => state.expecting = Some(Instant::now() + ANNOUNCEMENT),
            "Page.frameStartedNavigating" | "Page.frameStartedLoading" if on_top => {
                (state.navigating, state.expecting) = (true, None);
                params.get("loaderId").into_iter().for_each(|loader| state.coming = loader.clone());
            }
            // Of a page that ran before we reached it, whose other events we may have missed.
            "Page.lifecycleEvent" if on_top && params["name"] == "commit" => {
                let has_come = state.navigating && state.coming == params["loaderId"];
                (state.navigating, state.parsed) = (state.navigating && !has_come, false);
                state.commits += u64::from(has_come);
            }
            "Page.lifecycleEvent" if on_top && params["name"] == "DOMContentLoaded" => state.parsed = true,
            "Page.frameNavigated" if on_top => {
                (state.navigating, state.expecting) = (false, None);
                state.parsed = params["type"] == "BackForwardCacheRestore";
                state.commits += 1;
                state.has_entries = false;
                state.posted = state.is_posted_by(&params["frame"]["loaderId"]);
                let arrived = state.arriving.take().filter(|(loader, _)| *loader == params["frame"]["loaderId"]);
                state.headers = arrived.map(|(_, headers)| headers).unwrap_or_default();
                (state.unfinished, state.is_overdue, state.has_stopped) = Default::default();
            }
            "Page.domContentEventFired" if event.session == self.session => {
                (state.parsed, state.is_overdue) = (true, false)
            }
            "Page.frameStoppedLoading" if on_top => {
                (state.navigating, state.parsed, state.is_overdue, state.has_stopped) = (false, true, false, true)
            }
            "Page.navigatedWithinDocument" | "Page.downloadWillBegin" if on_top => {
                state.downloaded |= event.method == "Page.downloadWillBegin";
                (state.navigating, state.expecting) = (false, None);
            }
            _ => return false,
        }
        true
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        self.membership.get().into_iter().for_each(Membership::leave);
        self.let_go(&self.state.borrow());
    }
}

fn track_worlds(State { worlds, .. }: &mut State, event: &Event) {
    let (params, context) = (&event.params, &event.params["context"]);
    let place = |frame: &Value| (event.session.clone(), text(frame).to_owned());
    match event.method.as_str() {
        "Runtime.executionContextCreated" if context["name"] == WORLD => {
            worlds.insert(place(&context["auxData"]["frameId"]), text(&context["uniqueId"]).to_owned());
        }
        "Runtime.executionContextDestroyed" => worlds.retain(|_, id| params["executionContextUniqueId"] != *id),
        "Runtime.executionContextsCleared" => worlds.retain(|(session, _), _| *session != event.session),
        "Target.detachedFromTarget" => worlds.retain(|(session, _), _| params["sessionId"] != *session),
        "Page.frameNavigated" => drop(worlds.remove(&place(&params["frame"]["id"]))),
        _ => {}
    }
}

/// Whether a dialog puts a question that is the agent's to answer.
fn asks(state: &State, dialog: &Value) -> bool {
    match text(&dialog["type"]) {
        _ if state.tenure == Tenure::Guests => true,
        "beforeunload" => state.may_lose_work(),
        kind => matches!(kind, "confirm" | "prompt"),
    }
}

fn notice(event: &Event) -> Option<Notice> {
    let params = &event.params;
    let owned = |value: &Value| text(value).to_owned();
    Some(match event.method.as_str() {
        "Page.javascriptDialogOpening" if params["type"] == "alert" => Notice::Alert(owned(&params["message"])),
        "Page.javascriptDialogOpening" if params["type"] == "beforeunload" => Notice::LeaveAccepted,
        "Page.fileChooserOpened" => Notice::FileChooser,
        "Runtime.exceptionThrown" => Notice::ScriptError(
            text(&params["exceptionDetails"]["exception"]["description"]).lines().next()?.to_owned(),
        ),
        "Network.responseReceived" if matches!(text(&params["type"]), "XHR" | "Fetch") => {
            let status = params["response"]["status"].as_u64().filter(|&status| status >= 400)?;
            Notice::RequestFailed { url: text(&params["response"]["url"]).split('?').next()?.to_owned(), status }
        }
        _ => return None,
    })
}
