//! Offers the Chrome DevTools Protocol of a guarded Chromium, with maps and actions added to it.
//!
//! Each client has a Chromium of its own, so there is nothing of another's to hide from it. Each file uses only those
//! above it:
//!
//! | File | Job |
//! |---|---|
//! | `wire` | Commands and answers as JSON |
//! | `outbox` | What waits to be sent to a client |
//! | `relay` | Passes commands to Chromium, and its answers and events back |
//! | `screening` | Which commands may pass, and as what |
//! | `domains` | The methods that we add |
//! | `pages` | Runs those in turn for each page |
//! | `conversation` | One client, from its first command to its end |
//! | `listing` | What `/json` gives |

mod conversation;
mod domains;
mod listing;
mod outbox;
mod pages;
mod relay;
mod screening;
mod wire;

use std::time::Duration;

use axum::extract::ws::WebSocket;
use serde_json::Value;

use crate::Browser;
use crate::http::SocketProtocol;
use listing::Listing;

pub struct Endpoint {
    browser: Browser,
    silence_limit: Duration,
    listing: Listing,
}

impl Endpoint {
    /// A client that answers no ping for `silence_limit` counts as gone.
    pub fn new(browser: &Browser, silence_limit: Duration) -> Self {
        Self { browser: browser.clone(), silence_limit, listing: Listing::default() }
    }
}

impl SocketProtocol for Endpoint {
    async fn describe(&self, path: &str, socket_url: &str) -> Option<Value> {
        self.listing.describe(&self.browser, path, socket_url).await
    }

    async fn converse(&self, socket: WebSocket, path: &str) {
        conversation::hold(&self.browser, socket, path == listing::NEW_PAGE, self.silence_limit).await;
    }
}
