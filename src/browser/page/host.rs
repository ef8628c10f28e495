//! What the pages of one browser share, and how a popup finds its opener.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use serde_json::{Value, json};

use super::access::Presenter;
use super::events::Shared;
use super::files::FilePolicy;
use super::tenure::{Meeting, Tenure};
use crate::browser::downloads::Savers;
use crate::browser::protocol::{BROWSER, Connection, Event, text};
use crate::browser::{Result, lock};
use crate::net::Access;

/// What every tab of one browser shares.
pub struct Host {
    pub connection: Connection,
    /// The parameters of `Emulation.setUserAgentOverride`, if the browser's own will not do.
    identity: Option<Value>,
    /// Whether tabs get a fixed viewport, there being no window.
    pub windowless: bool,
    /// The major version of the browser.
    pub(super) version: String,
    files: FilePolicy,
    pub savers: Savers,
    presenter: OnceLock<Arc<Presenter>>,
    /// Our tabs by target id, so that a popup finds its opener.
    pages: Mutex<HashMap<String, Weak<Shared>>>,
    /// The person's tabs that we are attaching to. Whoever opened them, they are no popups.
    borrowing: Mutex<HashSet<String>>,
}

impl Host {
    pub async fn start(
        connection: Connection,
        user_agent: Option<&str>,
        windowless: bool,
        files: FilePolicy,
    ) -> Result<Arc<Self>> {
        let version = connection.call(BROWSER, "Browser.getVersion", json!({})).await?;
        let identity = match user_agent {
            Some(user_agent) => Some(json!({"userAgent": user_agent})),
            None => standard_identity(&version),
        };
        let host = Arc::new(Self {
            connection: connection.clone(),
            identity,
            windowless,
            version: text(&version["product"]).split(['/', '.']).nth(1).unwrap_or_default().to_owned(),
            files,
            savers: Savers::default(),
            presenter: OnceLock::new(),
            pages: Mutex::default(),
            borrowing: Mutex::default(),
        });
        let weak = Arc::downgrade(&host);
        connection.listen(BROWSER, Arc::new(move |_, event| weak.upgrade().iter().for_each(|host| host.hear(event))));
        Ok(host)
    }

    /// For a browser of our own. Each new page waits for us, so that we miss none of a popup's dialogs or requests.
    pub async fn hold_new_pages(&self) -> Result<()> {
        let params =
            json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": [{"type": "page"}]});
        self.connection.call(BROWSER, "Target.setAutoAttach", params).await.map(drop)
    }

    /// For a browser that others use. The protocol can hold all pages or none, so our popups run before we reach them.
    pub async fn watch_for_popups(&self) -> Result<()> {
        let params = json!({"discover": true, "filter": [{"type": "page"}]});
        self.connection.call(BROWSER, "Target.setDiscoverTargets", params).await.map(drop)
    }

    /// Attaches to a tab of the person's, or of a guest's.
    pub async fn take_over(&self, target: &str, tenure: Tenure) -> Result<Arc<Shared>> {
        lock(&self.borrowing).insert(target.to_owned());
        let params = json!({"targetId": target, "flatten": true});
        let attached = self.connection.call(BROWSER, "Target.attachToTarget", params).await?;
        let meeting = Meeting { tenure, is_running: true };
        Ok(self.follow(target, text(&attached["sessionId"]), None, meeting))
    }

    /// Whether a page is a tab of some session.
    pub fn follows(&self, target: &str) -> bool {
        lock(&self.pages).get(target).is_some_and(|page| page.strong_count() > 0)
    }

    /// Takes charge of a page that has just been attached.
    pub fn follow(&self, target: &str, session: &str, opener: Option<&Shared>, meeting: Meeting) -> Arc<Shared> {
        let identity = self.identity.clone().filter(|_| meeting.tenure == Tenure::Own);
        let shared = Shared::start(&self.connection, identity, self.files, target, session, opener, meeting);
        let mut pages = lock(&self.pages);
        pages.retain(|_, page| page.strong_count() > 0);
        pages.insert(target.to_owned(), Arc::downgrade(&shared));
        shared
    }

    /// From now on, our tabs send their hosts' headers and credentials. `is_shared` says that there are other tabs.
    pub async fn present(&self, access: &Access, is_shared: bool) -> Result<()> {
        if access.is_empty() {
            return Ok(());
        }
        let presenter = self.presenter.get_or_init(|| Arc::new(Presenter::new(access.clone(), is_shared)));
        presenter.hold_requests(&self.connection).await
    }

    fn has_frame(&self, frame: &str) -> bool {
        let pages: Vec<_> = lock(&self.pages).values().filter_map(Weak::upgrade).collect();
        pages.iter().any(|page| page.target == frame || page.state.borrow().frame_ids.contains(frame))
    }

    fn hear(&self, event: &Event) {
        self.savers.hear(event);
        if let Some(presenter) = self.presenter.get() {
            presenter.hear(&self.connection, event, |frame| self.has_frame(frame));
        }
        match event.method.as_str() {
            "Target.targetCreated" => self.reach_for(&event.params["targetInfo"]),
            "Target.attachedToTarget" => self.adopt(event),
            _ => {}
        }
    }

    fn reach_for(&self, target: &Value) {
        if self.follows(text(&target["openerId"])) {
            let params = json!({"targetId": target["targetId"], "flatten": true});
            self.connection.send(BROWSER, "Target.attachToTarget", params);
        }
    }

    /// Hands a new page to the tab that opened it, and lets any other page go.
    fn adopt(&self, event: &Event) {
        let (session, target) = (text(&event.params["sessionId"]), &event.params["targetInfo"]);
        let id = text(&target["targetId"]);
        if lock(&self.borrowing).remove(id) {
            return;
        }
        let is_running = event.params["waitingForDebugger"] != true;
        let opener = lock(&self.pages).get(text(&target["openerId"])).and_then(Weak::upgrade);
        if let Some(opener) = opener {
            let meeting = Meeting { tenure: opener.state.borrow().tenure, is_running };
            opener.add_popup(self.follow(id, session, Some(&opener), meeting));
        } else if !is_running || target["openerId"].is_string() {
            self.connection.send(session, "Runtime.runIfWaitingForDebugger", json!({}));
            self.connection.send(BROWSER, "Target.detachFromTarget", json!({"sessionId": session}));
        }
    }
}

/// What the same browser sends when it has a window.
fn standard_identity(version: &Value) -> Option<Value> {
    let own = text(&version["userAgent"]);
    let major = own.split_once("HeadlessChrome/")?.1.split('.').next()?;
    let platform = match std::env::consts::OS {
        "macos" => "macOS",
        "windows" => "Windows",
        _ => "Linux",
    };
    let hints = json!({
        "brands": [{"brand": "Chromium", "version": major}],
        "platform": platform, "platformVersion": "", "architecture": "", "model": "", "mobile": false,
    });
    Some(json!({"userAgent": own.replace("HeadlessChrome/", "Chrome/"), "userAgentMetadata": hints}))
}
