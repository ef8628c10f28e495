//! Plasmate's Agent Web Protocol 0.1, over sessions in Chromium.
//!
//! A `connection` keeps its client's sessions. Each is a `visit`, which takes its calls in order.

mod connection;
mod cookies;
mod diff;
mod extract;
mod message;
mod page;
mod rules;
mod target;
mod visit;

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use tokio::sync::{Semaphore, mpsc};

use crate::Browser;
use crate::http::SocketProtocol;
use crate::mcp::sessions::Quotas;
use connection::Connection;

/// What all connections share.
#[derive(Clone)]
pub struct Awp {
    browser: Browser,
    quotas: Quotas,
    /// One for each session that may use the browser.
    places: Arc<Semaphore>,
}

impl Awp {
    pub fn new(browser: &Browser, quotas: Quotas) -> Self {
        Self { browser: browser.clone(), quotas, places: Arc::new(Semaphore::new(quotas.sessions)) }
    }
}

impl SocketProtocol for Awp {
    async fn converse(&self, mut socket: WebSocket, _path: &str) {
        // With no room for more, a client that stops reading holds up only its own sessions.
        let (answers, mut answered) = mpsc::channel(1);
        let mut connection = Connection::new(self.clone(), answers);
        loop {
            let answer = tokio::select! {
                Some(answer) = answered.recv() => Some(answer),
                frame = socket.recv() => match frame {
                    Some(Ok(Message::Text(text))) => connection.take(text.as_bytes()).await,
                    Some(Ok(Message::Binary(bytes))) => connection.take(&bytes).await,
                    Some(Ok(_)) => None,
                    Some(Err(_)) | None => return,
                },
            };
            if let Some(answer) = answer
                && socket.send(Message::text(answer)).await.is_err()
            {
                return;
            }
        }
    }
}
