//! The DevTools protocol on Lightpanda's socket, with a bound on each message.

use std::path::Path;

use async_tungstenite::WebSocketStream;
use async_tungstenite::tokio::{TokioAdapter, client_async_with_config};
use async_tungstenite::tungstenite::protocol::WebSocketConfig;
use async_tungstenite::tungstenite::{Error, Message};
use futures::StreamExt;
use serde_json::{Value, json};

use crate::Limits;

#[cfg(unix)]
pub type Stream = tokio::net::UnixStream;
#[cfg(not(unix))]
pub type Stream = tokio::io::DuplexStream;

#[cfg(unix)]
pub async fn connect(socket: &Path) -> std::io::Result<Stream> {
    Stream::connect(socket).await
}

#[cfg(not(unix))]
pub async fn connect(_: &Path) -> std::io::Result<Stream> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// Room for a page at the limit, as Base64 or with JSON's escapes.
pub fn longest_message(limits: &Limits) -> usize {
    (limits.bytes.saturating_mul(3) + (1 << 20)).min(i32::MAX as usize)
}

/// Why Lightpanda gave no answer.
#[derive(Debug)]
pub enum Fault {
    Gone,
    TooLarge,
    /// It refused this command.
    Refused(&'static str),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        if matches!(error, Error::Capacity(_)) { Self::TooLarge } else { Self::Gone }
    }
}

pub struct Wire {
    socket: WebSocketStream<TokioAdapter<Stream>>,
    pub session: Option<Value>,
    sent: u64,
}

impl Wire {
    pub async fn over(stream: Stream, limits: &Limits) -> Result<Self, Fault> {
        let longest = Some(longest_message(limits));
        let config = WebSocketConfig::default().max_message_size(longest).max_frame_size(longest);
        // It only names the `Host` header.
        let (socket, _) = client_async_with_config("ws://127.0.0.1:9222/", stream, Some(config)).await?;
        Ok(Self { socket, session: None, sent: 0 })
    }

    /// Gives the id that the answer will have.
    pub async fn send(&mut self, method: &str, params: Value) -> Result<u64, Fault> {
        self.sent += 1;
        let mut command = json!({"id": self.sent, "method": method});
        command["params"] = params;
        self.session.iter().for_each(|session| command["sessionId"] = session.clone());
        self.socket.send(Message::text(command.to_string())).await?;
        Ok(self.sent)
    }

    /// No message is lost if the future is dropped.
    pub async fn receive(&mut self) -> Result<Value, Fault> {
        loop {
            // What a page logs may hold half an emoji, which is no JSON to us.
            if let Message::Text(text) = self.socket.next().await.ok_or(Fault::Gone)??
                && let Ok(message) = serde_json::from_str(&text)
            {
                return Ok(message);
            }
        }
    }
}
