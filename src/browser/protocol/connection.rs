//! One DevTools socket, shared by flat sessions: pairs answers with commands and routes events.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex};

use chromiumoxide_types::{CallId, MethodCall};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{mpsc, oneshot};

use super::pipe::Pipe;
use super::socket::{Received, Socket};
use super::values::text;
use crate::browser::{Error, Result, lock};

/// The session of the browser itself.
pub const BROWSER: &str = "";

/// Our commands never have these ids, so those that are passed on for another can.
pub const FOREIGN_IDS: RangeInclusive<usize> = 1 << 30..=i32::MAX as usize;

/// Left untyped, so that a newer Chromium's events never fail to decode.
#[derive(Debug, Deserialize)]
pub struct Event {
    pub method: String,
    #[serde(rename = "sessionId", default)]
    pub session: String,
    #[serde(default)]
    pub params: Value,
}

#[derive(Deserialize)]
struct Answer<T> {
    result: Option<T>,
    error: Option<chromiumoxide_types::Error>,
}

/// Runs on the socket's task, so an event takes effect before any answer that followed it.
pub type Listener = Arc<dyn Fn(&Connection, &Event) + Send + Sync>;

struct Command {
    session: String,
    method: &'static str,
    params: Value,
    answer: oneshot::Sender<Result<Received>>,
}

/// Sees each message first, and says whether it has taken it. It is dropped when the socket is gone.
type Tap = Box<dyn FnMut(&Received) -> bool + Send>;

enum Errand {
    Ask(Command),
    Pass(String),
    Tap(Tap),
}

#[derive(Clone)]
pub struct Connection {
    commands: mpsc::UnboundedSender<Errand>,
    listeners: Arc<Mutex<HashMap<String, Listener>>>,
    closing: tokio_util::sync::CancellationToken,
}

impl Connection {
    pub async fn upgraded(stream: reqwest::Upgraded) -> Self {
        Self::start(Socket::web(stream).await)
    }

    pub fn over(pipe: Pipe) -> Self {
        Self::start(Socket::Pipe(pipe))
    }

    fn start(socket: Socket) -> Self {
        let (commands, queue) = mpsc::unbounded_channel();
        let connection = Self { commands, listeners: Arc::default(), closing: Default::default() };
        tokio::spawn(connection.clone().pump(socket, queue));
        connection
    }

    pub fn is_open(&self) -> bool {
        !self.commands.is_closed()
    }

    pub fn close(&self) {
        self.closing.cancel();
    }

    /// Sends at once, so commands keep their order whenever their answers are awaited.
    pub fn call(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<Value>> + use<> {
        self.call_for(session, method, params)
    }

    /// Like [`Self::call`], for an answer of a known type.
    pub fn call_for<T: DeserializeOwned + Default>(
        &self,
        session: &str,
        method: &'static str,
        params: Value,
    ) -> impl Future<Output = Result<T>> + use<T> {
        let (answer, answered) = oneshot::channel();
        // If the socket is gone the command is dropped, and its caller hears of that below.
        let _ = self.commands.send(Errand::Ask(Command { session: session.to_owned(), method, params, answer }));
        async move {
            match answered.await.unwrap_or(Err(Error::Disconnected))?.read::<Answer<T>>() {
                Ok(Answer { error: Some(error), .. }) => Err(Error::Protocol { method, message: error.message }),
                Ok(Answer { result, .. }) => Ok(result.unwrap_or_default()),
                Err(error) => Err(Error::Protocol { method, message: error.to_string() }),
            }
        }
    }

    /// Sends a command whose answer does not matter.
    pub fn send(&self, session: &str, method: &'static str, params: Value) {
        drop(self.call(session, method, params));
    }

    pub fn listen(&self, session: &str, listener: Listener) {
        lock(&self.listeners).insert(session.to_owned(), listener);
    }

    /// Sends another's command as it is. Its id is one of [`FOREIGN_IDS`], and its answer is for the tap to take.
    pub fn pass(&self, json: String) {
        let _ = self.commands.send(Errand::Pass(json));
    }

    pub fn tap(&self, takes: impl FnMut(&Received) -> bool + Send + 'static) {
        let _ = self.commands.send(Errand::Tap(Box::new(takes)));
    }

    async fn pump(self, mut socket: Socket, mut queue: mpsc::UnboundedReceiver<Errand>) {
        let (mut waiting, mut sent) = (HashMap::new(), 0);
        let mut takes: Tap = Box::new(|_| false);
        loop {
            tokio::select! {
                biased;
                Some(errand) = queue.recv() => {
                    let json = match errand {
                        Errand::Ask(mut command) => {
                            sent = (sent + 1) % FOREIGN_IDS.start();
                            let call = MethodCall {
                                id: CallId::new(sent),
                                method: command.method.into(),
                                session_id: (command.session != BROWSER).then(|| command.session.clone()),
                                params: command.params.take(),
                            };
                            tracing::trace!(id = sent, method = command.method, "sent");
                            waiting.insert(call.id, command);
                            let Ok(json) = serde_json::to_string(&call) else { break };
                            json
                        }
                        Errand::Pass(json) => json,
                        Errand::Tap(tap) => {
                            takes = tap;
                            continue;
                        }
                    };
                    if !socket.send(json).await {
                        break;
                    }
                }
                message = socket.receive() => {
                    let Some(message) = message else { break };
                    if !takes(&message) && let Err(error) = self.deliver(message, &mut waiting) {
                        tracing::debug!(%error, "skipped a message from the browser");
                    }
                }
                () = self.closing.cancelled() => break,
            }
        }
        queue.close();
        lock(&self.listeners).clear();
    }

    fn deliver(&self, message: Received, waiting: &mut HashMap<CallId, Command>) -> serde_json::Result<()> {
        if let Some(id) = message.id()? {
            tracing::trace!(%id, "answered");
            drop(waiting.remove(&id).map(|command| command.answer.send(Ok(message))));
            return Ok(());
        }
        let event: Event = message.read()?;
        tracing::trace!(method = event.method, "heard");
        self.notify(&event.session, &event);
        if event.method == "Target.detachedFromTarget" {
            // The session hears of its own end. What it was asked will never be answered.
            let ended = text(&event.params["sessionId"]);
            self.notify(ended, &event);
            lock(&self.listeners).remove(ended);
            for (_, command) in waiting.extract_if(|_, command| command.session == ended) {
                let _ = command.answer.send(Err(Error::Detached));
            }
        }
        Ok(())
    }

    fn notify(&self, session: &str, event: &Event) {
        let listener = lock(&self.listeners).get(session).cloned();
        if let Some(listener) = listener {
            listener(self, event);
        }
    }
}
