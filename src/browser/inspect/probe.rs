//! Keeps the records of a page, and sends the commands that a paused one answers too.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures::future::join_all;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};

use super::records::routes::Routes;
use super::records::{Member, Records, requests};
use crate::browser::page::{Observer, Page, Shared, is_response};
use crate::browser::protocol::{Connection, Event, text};
use crate::browser::{Error, Result, lock};

/// A paused page answers at once, so one that takes this long is busy.
const ANSWER_LIMIT: Duration = Duration::from_secs(10);
const FRAME_LIMIT: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(15);

/// Listens to one tab.
pub struct Probe {
    target: String,
    pub records: Arc<Mutex<Records>>,
    pub routes: Arc<Mutex<Routes>>,
}

impl Observer for Probe {
    fn for_popup(&self, target: &str) -> Box<dyn Observer> {
        Box::new(Self { target: target.to_owned(), records: self.records.clone(), routes: self.routes.clone() })
    }

    fn attach(&self, connection: &Connection, session: &str, page: &Shared) {
        connection.send(session, "Network.enable", requests::buffers());
        connection.send(session, "Log.enable", json!({}));
        connection.send(session, "WebMCP.enable", json!({}));
        let routes = lock(&self.routes);
        if !routes.all().is_empty() {
            routes.commands().into_iter().for_each(|(method, params)| connection.send(session, method, params));
        }
        let mut records = lock(&self.records);
        records.debugger.attach(connection, session);
        records.members.push(Member {
            session: session.into(),
            target: self.target.clone(),
            state: page.state.clone(),
        });
    }

    fn holds_requests(&self) -> bool {
        !lock(&self.routes).all().is_empty()
    }

    fn takes_response(&self, connection: &Connection, event: &Event) -> bool {
        let command = lock(&self.routes).amend(&event.params);
        command.map(|(method, answer)| answer_or_fail(connection, event, method, answer)).is_some()
    }

    fn hear(&self, connection: &Connection, event: &Event) {
        let params = &event.params;
        if event.method == "Fetch.requestPaused" && !is_response(params) {
            return self.route(connection, event);
        }
        let mut records = lock(&self.records);
        records.console.hear(event, &self.target);
        records.requests.hear(event, &self.target);
        if records
            .members
            .iter()
            .find(|member| member.target == self.target)
            .is_some_and(|top| top.session == event.session)
        {
            records.requests.follow_page(event, &self.target);
        }
        if event.method == "Network.loadingFinished" && records.requests.wants_body(text(&params["requestId"])) {
            self.copy_body(connection, event);
        }
        records.tools.hear(connection, event, &self.target);
        if records.debugger.hear(event) {
            records.spread_pause();
        }
        let ended = match event.method.as_str() {
            "Overlay.inspectNodeRequested" => {
                records.picked = params["backendNodeId"].as_i64().map(|node| (event.session.clone(), node));
                return;
            }
            "Target.detachedFromTarget" => text(&params["sessionId"]),
            "Inspector.targetCrashed" => &event.session,
            _ => return,
        };
        let _gone = records.dismiss(|member| member.session == ended);
        drop(records);
    }
}

/// A request whose change the browser refuses would be held for ever.
fn answer_or_fail(connection: &Connection, Event { params, session, .. }: &Event, method: &'static str, answer: Value) {
    let (answered, connection) = (connection.call(session, method, answer), connection.clone());
    let (session, failure) = (session.clone(), json!({"requestId": params["requestId"], "errorReason": "Failed"}));
    tokio::spawn(async move {
        if answered.await.is_err() {
            connection.send(&session, "Fetch.failRequest", failure);
        }
    });
}

impl Probe {
    fn route(&self, connection: &Connection, event @ Event { params, session, .. }: &Event) {
        let (mark, method, answer) = lock(&self.routes).answer(params);
        let Some(mark) = mark else { return connection.send(session, method, answer) };
        lock(&self.records).requests.mark(text(&params["networkId"]), mark);
        answer_or_fail(connection, event, method, answer);
    }

    fn copy_body(&self, connection: &Connection, ended: &Event) {
        let (id, records) = (ended.params["requestId"].clone(), Arc::downgrade(&self.records));
        let answer = connection.call(&ended.session, "Network.getResponseBody", json!({"requestId": id}));
        tokio::spawn(async move {
            if let (Ok(answer), Some(records)) = (answer.await, records.upgrade())
                && let Some(exchange) = lock(&records).requests.latest(text(&id))
            {
                exchange.response_body = requests::body_in(&answer);
            }
        });
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        let _gone = lock(&self.records).dismiss(|member| member.target == self.target);
    }
}

/// Starts recording, unless its opener has seen to that.
pub fn start_recording(page: &Page, routes: &Arc<Mutex<Routes>>) {
    let probe = || Probe { target: page.target.clone(), records: Arc::default(), routes: routes.clone() };
    if page.shared.observer.get().is_none() {
        page.shared.observer.get_or_init(|| Box::new(probe())).attach(
            &page.host.connection,
            &page.session,
            &page.shared,
        );
        page.shared.state.send_modify(|state| state.is_being_set_up = true);
    }
}

pub fn probe_of(page: &Page) -> Option<&Probe> {
    (&**page.shared.observer.get()? as &dyn Any).downcast_ref()
}

pub fn probe(page: &Page) -> &Probe {
    probe_of(page).expect("a session that inspects does so in each of its tabs")
}

/// Events wait while this is held.
pub fn records(page: &Page) -> MutexGuard<'_, Records> {
    lock(&probe(page).records)
}

/// Sends a command that a paused page answers too.
pub async fn ask(page: &Page, session: &str, method: &'static str, params: Value) -> Result<Value> {
    if let Some(error) = page.ended().or_else(|| page.dialog().map(|_| Error::Dialog)) {
        return Err(error);
    }
    let answer = page.host.connection.call(session, method, params);
    timeout(ANSWER_LIMIT, answer).await.unwrap_or(Err(Error::Unresponsive))
}

/// Sends commands to every process of the tab and its popups, and gives the top frame's last answer.
pub async fn tell_all(page: &Page, commands: Vec<(&'static str, Value)>) -> Result<Value> {
    let sessions: Vec<_> = records(page).members.iter().map(|member| member.session.clone()).collect();
    let mut answer = Value::Null;
    for (method, params) in commands {
        let others = sessions.iter().filter(|session| **session != page.session);
        let others = join_all(others.map(|session| page.host.connection.call(session, method, params.clone())));
        answer = ask(page, &page.session, method, params).await?;
        // A busy frame gets to the command in its own time.
        let _ = timeout(FRAME_LIMIT, others).await;
    }
    Ok(answer)
}

/// Waits until the records give `read` something to return.
pub async fn await_record<T>(page: &Page, limit: Duration, read: impl Fn(&mut Records) -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        let found = read(&mut records(page));
        if found.is_some() || start.elapsed() >= limit {
            return found;
        }
        sleep(POLL).await;
    }
}
