//! One client: its greeting, and the book of its sessions.

use std::num::NonZeroU64;
use std::time::Instant;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use super::Awp;
use super::message::{Code, Outcome, Request, answer};
use super::visit::{Method, Progress, Visit};
use crate::mcp::sessions::{Denial, MAX_WAITING_CALLS};
use crate::text::clip;
use crate::{Emulation, Locale, UserAgent};

const VERSION: &str = "0.1";
const FEATURES: [&str; 6] =
    ["som.snapshot", "som.mutations", "act.primitive", "extract", "network.intercept", "cookies"];
/// The protocol's own limit.
const MAX_SESSIONS: usize = 50;

pub struct Connection {
    server: Awp,
    is_greeted: bool,
    sessions: IndexMap<String, Entry>,
    /// The sessions end with it.
    tasks: JoinSet<()>,
    answers: mpsc::Sender<String>,
}

struct Entry {
    calls: mpsc::Sender<(Method, Request)>,
    progress: watch::Receiver<Progress>,
    started: Instant,
}

#[derive(Deserialize)]
struct Hello {
    awp_version: Option<String>,
}

/// To pass over a setting, such as a misspelt proxy, would send requests that the client did not mean.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewSession {
    user_agent: Option<UserAgent>,
    locale: Option<Locale>,
    timeout_ms: Option<NonZeroU64>,
}

#[derive(Deserialize)]
struct Named {
    session_id: String,
}

impl Connection {
    pub fn new(server: Awp, answers: mpsc::Sender<String>) -> Self {
        Self { server, is_greeted: false, sessions: IndexMap::new(), tasks: JoinSet::new(), answers }
    }

    /// Gives the answer to a frame, unless a session will give it later.
    pub async fn take(&mut self, frame: &[u8]) -> Option<String> {
        let request = match Request::read(frame) {
            Ok(request) => request,
            Err(answer) => return Some(answer),
        };
        while self.tasks.try_join_next().is_some() {}
        self.sessions.retain(|_, entry| !entry.calls.is_closed());
        let id = request.id.clone();
        let outcome = match request.method.as_str() {
            "awp.hello" => self.greet(&request),
            _ if !self.is_greeted => Err(Code::InvalidRequest.says("Send awp.hello before any other method.")),
            "session.create" => self.create(&request).await,
            "session.list" => Ok(self.list()),
            "plugin.list" => Ok(json!({"plugins": [], "count": 0})),
            name => match Method::named(name) {
                Some(method) => Err(self.pass_on(method, request).err()?),
                None => Err(Code::InvalidRequest.says(unknown(name))),
            },
        };
        Some(answer(&id, outcome))
    }

    fn greet(&mut self, request: &Request) -> Outcome {
        if request.params::<Hello>()?.awp_version.is_some_and(|version| version != VERSION) {
            return Err(Code::InvalidRequest.says(format!("This server speaks only `awp_version` {VERSION}.")));
        }
        self.is_greeted = true;
        let (name, version) = (env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        Ok(json!({"awp_version": VERSION, "server_name": name, "server_version": version, "features": FEATURES}))
    }

    async fn create(&mut self, request: &Request) -> Outcome {
        if request.params.keys().any(|key| key.starts_with("proxy") || key.starts_with("tls")) {
            return Err(Code::InvalidRequest.says(OWN_NETWORK));
        } else if self.sessions.len() >= MAX_SESSIONS {
            return Err(Code::Internal.says(format!("This connection has its {MAX_SESSIONS} sessions. Close one.")));
        }
        let NewSession { user_agent, locale, timeout_ms } = request.params()?;
        let mut session = self.server.browser.isolated_session();
        let usual = session.emulation();
        let (user_agent, locale) = (user_agent.or(usual.user_agent.clone()), locale.or(usual.locale.clone()));
        session.emulate(Emulation { user_agent, locale, ..usual }).await?;

        let (calls, called) = mpsc::channel(MAX_WAITING_CALLS);
        let visit = Visit::new(self.server.clone(), session, timeout_ms);
        let (id, progress) = (format!("s_{:016x}", fastrand::u64(..)), visit.progress.subscribe());
        self.tasks.spawn(visit.serve(called, self.answers.clone()));
        self.sessions.insert(id.clone(), Entry { calls, progress, started: Instant::now() });
        Ok(json!({"session_id": id}))
    }

    fn list(&self) -> Value {
        let listed = self.sessions.iter().map(|(id, entry)| {
            let (progress, uptime) = (entry.progress.borrow(), entry.started.elapsed().as_millis() as u64);
            json!({"session_id": id, "url": progress.url, "page_count": progress.pages, "uptime_ms": uptime})
        });
        json!({"sessions": listed.collect::<Value>(), "count": self.sessions.len()})
    }

    fn pass_on(&mut self, method: Method, request: Request) -> Outcome<()> {
        let Named { session_id } = request.params()?;
        let entry = self.sessions.get(&session_id).ok_or(Denial::Unknown)?;
        entry.calls.try_send((method, request)).map_err(|error| match error {
            TrySendError::Full(_) => Denial::Busy,
            TrySendError::Closed(_) => Denial::Unknown,
        })?;
        if matches!(method, Method::Close) {
            self.sessions.shift_remove(&session_id);
        }
        Ok(())
    }
}

const OWN_NETWORK: &str = "A client cannot choose a proxy or TLS settings, since they could get past the address \
                           policy. Start pagelens with --proxy or --ca-cert.";

fn unknown(method: &str) -> String {
    if method.starts_with("proxy.") {
        return OWN_NETWORK.into();
    }
    format!("There is no method {:?}. docs/protocols.md lists them.", clip(method, 100))
}
