//! What waits to be sent to a client. Nobody waits for the client, so one that falls far behind is let go.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures::SinkExt;
use futures::stream::SplitSink;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::watch;

use super::wire::{Asker, Outcome};

const MAX_BACKLOG_BYTES: usize = 128 << 20;

/// Why a conversation ends.
#[derive(Clone, Copy)]
pub enum End {
    Asked,
    Silent,
    Behind,
    Unread,
    NoBrowser,
    BrowserGone,
    PageGone,
}

impl End {
    fn frame(self) -> CloseFrame {
        let (code, reason) = match self {
            Self::Asked => (close_code::NORMAL, ""),
            Self::PageGone => (close_code::NORMAL, "The page has closed."),
            Self::Silent => (close_code::POLICY, "No ping was answered within --session-idle."),
            Self::Behind => (close_code::POLICY, "Too many messages lay unread. Read faster, or turn fewer events on."),
            Self::Unread => (close_code::PROTOCOL, "A frame was broken, or larger than --max-body-bytes."),
            Self::NoBrowser => (close_code::ERROR, "Chromium did not start."),
            Self::BrowserGone => (close_code::ERROR, "The browser died. Connect again for a new one."),
        };
        CloseFrame { code, reason: reason.into() }
    }
}

/// Clones are the same.
#[derive(Clone)]
pub struct Outbox {
    messages: UnboundedSender<Message>,
    backlog: Arc<AtomicUsize>,
    end: watch::Sender<Option<End>>,
}

impl Outbox {
    /// The future sends until the outbox is closed.
    pub fn to(client: SplitSink<WebSocket, Message>) -> (Self, impl Future<Output = ()>) {
        let (messages, queue) = unbounded_channel();
        let outbox = Self { messages, backlog: Arc::default(), end: watch::Sender::new(None) };
        let delivery = deliver(queue, outbox.backlog.clone(), client);
        (outbox, delivery)
    }

    pub fn send(&self, json: String) {
        if self.backlog.fetch_add(json.len(), Ordering::Relaxed) > MAX_BACKLOG_BYTES {
            self.end(End::Behind);
        } else if self.end.borrow().is_none() {
            let _ = self.messages.send(Message::text(json));
        }
    }

    pub fn answer(&self, asker: &Asker, outcome: Outcome) {
        self.send(asker.answer(outcome));
    }

    pub fn ping(&self) {
        let _ = self.messages.send(Message::Ping(Default::default()));
    }

    /// Takes no more messages. The first reason counts.
    pub fn end(&self, end: End) {
        self.end.send_modify(|first| *first = first.or(Some(end)));
    }

    pub async fn ended(&self) {
        // The sender is ours, so it cannot be gone.
        let _ = self.end.subscribe().wait_for(Option::is_some).await;
    }

    /// Tells the client why it ended, after all that it was sent before.
    pub fn close(&self) {
        let _ = self.messages.send(Message::Close(self.end.borrow().map(End::frame)));
    }
}

async fn deliver(
    mut queue: UnboundedReceiver<Message>,
    backlog: Arc<AtomicUsize>,
    mut client: SplitSink<WebSocket, Message>,
) {
    while let Some(message) = queue.recv().await {
        let is_last = matches!(message, Message::Close(_));
        if let Message::Text(json) = &message {
            backlog.fetch_sub(json.len(), Ordering::Relaxed);
        }
        // Whoever reads from the socket hears of its end too.
        let _ = client.send(message).await;
        if is_last {
            break;
        }
    }
}
