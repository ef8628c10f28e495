//! The way to the browser, a pipe or a WebSocket, and the JSON on it.
//!
//! chromiumoxide's own socket holds each answer twice as a tree of untyped values, which for one capture of a shop's
//! page is more memory than all the rest of the server. Here an answer stays text until its caller names its type.

use std::sync::LazyLock;

use async_tungstenite::WebSocketStream;
use async_tungstenite::tokio::TokioAdapter;
use async_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use async_tungstenite::tungstenite::{Message, Utf8Bytes};
use chromiumoxide_types::CallId;
use futures::StreamExt;
use regex::{Captures, Regex};
use reqwest::Upgraded;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::pipe::Pipe;

pub enum Socket {
    Pipe(Pipe),
    Web(Box<WebSocketStream<TokioAdapter<Upgraded>>>),
}

/// One message from the browser.
pub struct Received(Utf8Bytes);

impl Socket {
    /// Takes a connection whose handshake is done.
    pub async fn web(stream: Upgraded) -> Self {
        let config = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        Self::Web(Box::new(
            WebSocketStream::from_raw_socket(TokioAdapter::new(stream), Role::Client, Some(config)).await,
        ))
    }

    /// False if the socket is gone.
    pub async fn send(&mut self, json: String) -> bool {
        match self {
            Self::Pipe(pipe) => pipe.send(json).await.is_ok(),
            Self::Web(socket) => socket.send(Message::text(json)).await.is_ok(),
        }
    }

    /// None once the socket is gone. No message is lost if the future is dropped.
    pub async fn receive(&mut self) -> Option<Received> {
        match self {
            Self::Pipe(pipe) => Some(Received(pipe.receive().await?.into())),
            Self::Web(socket) => loop {
                if let Message::Text(json) = socket.next().await?.ok()? {
                    return Some(Received(json));
                }
            },
        }
    }
}

impl Received {
    pub fn json(&self) -> &str {
        &self.0
    }

    /// Chromium puts the id first, which spares a pass over megabytes.
    pub fn leading_id(&self) -> Option<usize> {
        self.0.strip_prefix(r#"{"id":"#)?.split_once(',')?.0.parse().ok()
    }

    /// The command that it answers. An event answers none.
    pub fn id(&self) -> serde_json::Result<Option<CallId>> {
        #[derive(Deserialize)]
        struct Envelope {
            id: Option<CallId>,
        }
        match self.leading_id() {
            Some(id) => Ok(Some(CallId::new(id))),
            None => Ok(self.read::<Envelope>()?.id),
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_str(&self.0).or_else(|_| serde_json::from_str(&mend(&self.0)))
    }
}

/// Replaces lone surrogates, which pages make by cutting an emoji in half and JSON parsers refuse.
fn mend(json: &str) -> std::borrow::Cow<'_, str> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})")
            .expect("a valid pattern")
    });
    ESCAPE.replace_all(json, |found: &Captures| if found.get(1).is_some() { r"\ufffd" } else { &found[0] }.to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_lone_surrogates_are_replaced() {
        let mended = super::mend(r#""\ud83c\udf82 \ud83c \\ud83c""#);
        assert_eq!(serde_json::from_str::<String>(&mended).unwrap(), "🎂 \u{fffd} \\ud83c");
    }
}
