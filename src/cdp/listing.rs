//! What Chromium's clients ask over plain HTTP before they connect.

use serde_json::{Value, json};
use tokio::sync::OnceCell;

use super::domains::METHODS;
use crate::driver::Guest;
use crate::{Browser, LiveError};

/// A client that connects here drives one new page, as by a page's address in Chromium.
pub const NEW_PAGE: &str = "/devtools/page/new";

#[derive(Default)]
pub struct Listing {
    /// Chromium's answer to `Browser.getVersion`.
    version: OnceCell<Value>,
}

impl Listing {
    pub async fn describe(&self, browser: &Browser, path: &str, socket_url: &str) -> Option<Value> {
        match path.trim_end_matches('/') {
            "/json/version" => Some(self.version(browser, socket_url).await),
            // The pages that are open belong to those who opened them.
            "/json" | "/json/list" => Some(json!([{
                "id": "new", "type": "page", "title": "about:blank", "url": "about:blank", "description": "",
                "webSocketDebuggerUrl": format!("{socket_url}{NEW_PAGE}"),
            }])),
            "/json/protocol" => Some(protocol()),
            _ => None,
        }
    }

    async fn version(&self, browser: &Browser, socket_url: &str) -> Value {
        let ask = || async {
            let guest = Guest::start(browser).await?;
            let version = guest.loan.version().await;
            guest.close().await;
            Ok::<_, LiveError>(version?)
        };
        let mut told = match self.version.get_or_try_init(ask).await {
            Ok(own) => json!({
                "Browser": own["product"], "Protocol-Version": own["protocolVersion"], "User-Agent": own["userAgent"],
                "V8-Version": own["jsVersion"],
            }),
            // A client goes on to the socket, where it is told the same.
            Err(error) => json!({"error": error.in_brief()}),
        };
        told["webSocketDebuggerUrl"] = format!("{socket_url}/devtools/browser/pagelens").into();
        told
    }
}

/// The domains that we add. Chromium describes its own only on a debugging port, and none is opened.
fn protocol() -> Value {
    let named = |names: &[&str]| -> Value {
        names.iter().map(|name| json!({"name": name, "type": "any", "optional": true})).collect()
    };
    let domain = |domain: &str| {
        let commands = METHODS.iter().filter_map(|(method, parameters, results)| {
            let name = method.strip_prefix(domain)?.strip_prefix('.')?;
            Some(json!({"name": name, "parameters": named(parameters), "returns": named(results)}))
        });
        json!({"domain": domain, "commands": commands.collect::<Value>()})
    };
    json!({"version": {"major": "1", "minor": "3"}, "domains": [domain("Pagelens"), domain("Plasmate")]})
}
