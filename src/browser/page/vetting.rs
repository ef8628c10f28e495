//! Lets a tab ask before it goes anywhere: by a redirect, a refresh or a script.

use std::sync::Arc;

use futures::future::BoxFuture;
use serde_json::json;
use url::Url;

use super::commands::Page;
use super::events::{Observer, Shared};
use super::files::{held_responses, is_response};
use crate::browser::protocol::{Connection, Event, text};

type Verdict = Arc<dyn Fn(Url) -> BoxFuture<'static, bool> + Send + Sync>;

struct Vetting {
    /// The top frame of the tab. Its popups are never read, and have other ids.
    frame: String,
    allows: Verdict,
}

impl Page {
    /// From now on the top frame sends no request that `allows` refuses, and stays where it is instead.
    ///
    /// It is for a tab that is opened for one page. One that is being inspected is left as it is.
    pub fn vet_addresses(&self, allows: impl Fn(Url) -> BoxFuture<'static, bool> + Send + Sync + 'static) {
        let vetting = Vetting { frame: self.target.clone(), allows: Arc::new(allows) };
        if self.shared.observer.set(Box::new(vetting)).is_ok() {
            hold_navigations(&self.host.connection, &self.session);
            self.shared.state.send_modify(|state| state.is_being_set_up = true);
        }
    }
}

fn hold_navigations(connection: &Connection, session: &str) {
    let requests = json!({"resourceType": "Document", "requestStage": "Request"});
    connection.send(session, "Fetch.enable", json!({"patterns": [requests, held_responses()]}));
}

impl Observer for Vetting {
    fn for_popup(&self, _: &str) -> Box<dyn Observer> {
        Box::new(Self { frame: self.frame.clone(), allows: self.allows.clone() })
    }

    fn attach(&self, connection: &Connection, session: &str, _: &Shared) {
        hold_navigations(connection, session);
    }

    fn holds_requests(&self) -> bool {
        true
    }

    fn hear(&self, connection: &Connection, Event { method, params, session, .. }: &Event) {
        if method != "Fetch.requestPaused" || is_response(params) {
            return;
        }
        let url = text(&params["request"]["url"]).parse().ok().filter(|_| params["frameId"] == self.frame);
        let verdict = url.map(|url| (self.allows)(url));
        let (connection, session, id) = (connection.clone(), session.clone(), params["requestId"].clone());
        tokio::spawn(async move {
            if let Some(verdict) = verdict
                && !verdict.await
            {
                connection.send(&session, "Fetch.failRequest", json!({"requestId": id, "errorReason": "Aborted"}));
            } else {
                connection.send(&session, "Fetch.continueRequest", json!({"requestId": id}));
            }
        });
    }
}
