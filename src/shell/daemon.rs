//! Keeps one session between commands, until it is closed or has been idle.
//!
//! A visitor is greeted, and then sends orders, [`PAGE`] or [`CLOSE`]. The greeting's `build` and the last stay the same
//! in every release, so that any version can name and close another.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::{self, UnboundedReceiver};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use super::exchange::{Reply, answer, open_page};
use super::lines::{incoming, order, send};
use super::place::{Place, SessionError, UnixListener, UnixStream};
use crate::browser::lock;
use crate::driver::{Browser, Cause};
use crate::tools::{Effect, Part, Toolbox};

pub(super) const CLOSE: &str = "close";
/// Asks for the open page's snapshot, which no tool gives.
pub(super) const PAGE: &str = "page";
pub const EMULATE: &str = "emulate";

/// How long the daemon rests when it cannot accept, as when it is out of descriptors.
const AFTER_A_FAILURE: Duration = Duration::from_millis(100);

/// What a daemon says of itself.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Greeting {
    pub build: String,
    pub pid: u32,
    /// The values of the flags that it was started with, by their names.
    pub flags: BTreeMap<String, Vec<String>>,
    pub url: Option<String>,
    pub idle_seconds: u64,
    pub is_busy: bool,
    /// It has had calls, but each failed or only read, so nothing is lost if it starts anew.
    pub is_empty: bool,
    /// What it emulates may differ from its flags.
    pub has_emulated: bool,
}

impl Greeting {
    /// Tells this program from others. Builds between two releases share a version, but hardly a size.
    pub fn own_build() -> String {
        let bytes = std::env::current_exe().and_then(|program| program.metadata()).map_or(0, |file| file.len());
        format!("{}+{bytes}", env!("CARGO_PKG_VERSION"))
    }
}

#[derive(Default)]
struct Activity {
    calls_in_progress: usize,
    last_call: Option<Instant>,
    has_succeeded: bool,
    holds_work: bool,
    has_emulated: bool,
}

/// What all visits share.
struct Host {
    toolbox: Toolbox,
    greeting: Greeting,
    activity: Mutex<Activity>,
    stop: CancellationToken,
}

pub struct Daemon {
    place: Place,
    arrivals: UnboundedReceiver<UnixStream>,
    host: Arc<Host>,
}

impl Daemon {
    /// From now on, commands find it.
    pub fn listen(
        place: Place,
        toolbox: Toolbox,
        flags: BTreeMap<String, Vec<String>>,
        stop: CancellationToken,
    ) -> Result<Self, SessionError> {
        let arrivals = arrivals(place.listen()?);
        let greeting = Greeting { build: Greeting::own_build(), pid: std::process::id(), flags, ..Greeting::default() };
        Ok(Self { place, arrivals, host: Arc::new(Host { toolbox, greeting, activity: Mutex::default(), stop }) })
    }

    /// Serves until it is told to stop or has been `idle` for so long, and then ends the browser.
    ///
    /// Those who arrive meanwhile are not greeted. They find the name free once this process has gone.
    pub async fn serve(mut self, browser: &Browser, idle: Duration) {
        let (started, host) = (Instant::now(), &self.host);
        let (mut visits, mut closers) = (JoinSet::new(), Vec::new());
        loop {
            let end = lock(&host.activity).last_call.unwrap_or(started) + idle;
            tokio::select! {
                biased;
                () = host.stop.cancelled() => break,
                Some(visitor) = self.arrivals.recv() => drop(visits.spawn(host.clone().attend(visitor))),
                Some(ended) = visits.join_next() => closers.extend(ended.ok().flatten()),
                () = sleep_until(end), if visits.is_empty() => break,
            }
        }
        host.stop.cancel();
        closers.extend(visits.join_all().await.into_iter().flatten());
        let farewell = host.farewell(self.place.name()).await;
        let failed = browser.finish().await.err();
        let farewell = failed.map_or(farewell, |error| Reply::failed(CLOSE, &error, host.toolbox.wording()));
        self.place.vacate();
        for closer in closers {
            send(&closer, &farewell).ok();
        }
    }
}

fn arrivals(listener: UnixListener) -> UnboundedReceiver<UnixStream> {
    let (sender, receiver) = mpsc::unbounded_channel();
    std::thread::spawn(move || {
        for visitor in listener.incoming() {
            match visitor {
                Ok(visitor) => drop(sender.send(visitor)),
                Err(_) => std::thread::sleep(AFTER_A_FAILURE),
            }
        }
    });
    receiver
}

impl Host {
    /// Gives the visitor back if it asks to close the session, and so waits for the last word.
    async fn attend(self: Arc<Self>, visitor: UnixStream) -> Option<UnixStream> {
        send(&visitor, &self.greeting()).ok()?;
        let mut lines = incoming(visitor.try_clone().ok()?);
        loop {
            let line = self.stop.run_until_cancelled(lines.recv()).await??;
            if serde_json::from_slice::<&str>(&line).is_ok_and(|word| word == CLOSE) {
                self.stop.cancel();
                return Some(visitor);
            }
            lock(&self.activity).calls_in_progress += 1;
            // A visitor sends nothing while it waits, so this is its leaving, as by Ctrl-C.
            let reply = tokio::select! {
                reply = self.reply(&line) => Some(reply),
                _ = lines.recv() => None,
            };
            {
                let mut activity = lock(&self.activity);
                activity.calls_in_progress -= 1;
                activity.last_call = Some(Instant::now());
            }
            send(&visitor, &reply?).ok()?;
        }
    }

    async fn reply(&self, line: &[u8]) -> Reply {
        if serde_json::from_slice::<&str>(line).is_ok_and(|word| word == PAGE) {
            return open_page(&self.toolbox).await;
        }
        let order = match order(line, self.toolbox.wording()) {
            Ok(order) => order,
            Err(refusal) => return *refusal,
        };
        let name = order.tool.clone();
        lock(&self.activity).has_emulated |= name == EMULATE;
        let Some(reply) = self.stop.run_until_cancelled(answer(&self.toolbox, order)).await else {
            let closed = Cause::Cancelled.says("The session was closed during the call, which may have taken effect.");
            return Reply::failed(&name, &closed.into(), self.toolbox.wording());
        };
        let mut activity = lock(&self.activity);
        activity.has_succeeded |= reply.ok;
        activity.holds_work |=
            reply.ok && self.toolbox.tool(&name).is_some_and(|tool| !matches!(tool.effect, Effect::Reads));
        // Or the next command, which leaves out `--auto-connect` or a wrong `--chrome`, would meet them again.
        if reply.is_failed_start && !activity.has_succeeded && activity.calls_in_progress == 1 {
            self.stop.cancel();
        }
        reply
    }

    fn greeting(&self) -> Greeting {
        let url = self.toolbox.last_address();
        let Activity { calls_in_progress, last_call, holds_work, has_emulated, .. } = *lock(&self.activity);
        let is_busy = calls_in_progress > 0;
        Greeting {
            idle_seconds: last_call.filter(|_| !is_busy).map_or(0, |then| then.elapsed().as_secs()),
            is_empty: last_call.is_some() && !holds_work && !is_busy && url.is_none(),
            is_busy,
            has_emulated,
            url,
            ..self.greeting.clone()
        }
    }

    /// Lets downloads finish and closes the tabs.
    async fn farewell(&self, name: &str) -> Reply {
        let last_news = self.toolbox.finish().await;
        self.toolbox.close().await;
        match last_news {
            Ok(mut response) => {
                response.parts.insert(0, Part::Ours(format!("Closed session {name:?}.")));
                Reply::of(CLOSE, response)
            }
            Err(error) => Reply::failed(CLOSE, &error, self.toolbox.wording()),
        }
    }
}
