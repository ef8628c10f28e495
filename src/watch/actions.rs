//! Hands lines to a command and a webhook, each until it has taken them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use url::Url;

use super::command::{Command, Undelivered};
use super::line::Line;
use crate::{Browser, NetError};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Exec,
    Webhook,
}

/// A line that one channel has yet to take.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Letter {
    pub to: Channel,
    pub line: Value,
    text: String,
}

pub struct Actions {
    pub command: Option<Command>,
    pub webhook: Option<Webhook>,
}

impl Actions {
    pub fn channels(&self) -> impl Iterator<Item = Channel> + use<> {
        let (exec, webhook) = (self.command.is_some(), self.webhook.is_some());
        [exec.then_some(Channel::Exec), webhook.then_some(Channel::Webhook)].into_iter().flatten()
    }

    pub fn letters(&self, line: &Line) -> impl Iterator<Item = Letter> {
        self.channels().map(move |to| Letter { to, line: json!(line), text: line.text() })
    }

    pub async fn deliver(&self, letter: &Letter, browser: &Browser) -> Result<(), Undelivered> {
        match (letter.to, &self.command, &self.webhook) {
            (Channel::Exec, Some(command), _) => command.run(&letter.line, &letter.text).await,
            (Channel::Webhook, _, Some(webhook)) => webhook.post(&letter.line, browser).await,
            (Channel::Exec, ..) => Err(Undelivered::Unanswered("an earlier run had --exec; give it again".into())),
            _ => Err(Undelivered::Unanswered("an earlier run had --webhook; give it again".into())),
        }
    }
}

/// Its address is a credential, so no message has any part of it.
pub struct Webhook(Url);

impl Webhook {
    /// Fails for an address that the policy refuses. One that is out of reach now may not be later.
    pub async fn new(written: &str, browser: &Browser) -> Result<Self, String> {
        let webhook = Self(crate::driver::address(written).map_err(|cause| cause.in_brief())?);
        let network = browser.network().await.map_err(|cause| cause.to_string())?;
        match network.policy().check(&webhook.0).await {
            Err(cause) if cause.is_refusal() => Err(webhook.without_host(&cause)),
            _ => Ok(webhook),
        }
    }

    async fn post(&self, line: &Value, browser: &Browser) -> Result<(), Undelivered> {
        let network = browser.network().await.map_err(|cause| Undelivered::Unanswered(cause.to_string()))?;
        let refused =
            |status, why| Err(Undelivered::Refused(format!("the webhook answered with status {status}{why}")));
        match network.post_json(&self.0, line.to_string(), browser.options().timeout).await {
            Ok(200..300) => Ok(()),
            Ok(status @ 300..400) => refused(status, "; no redirect is followed, so give its final address"),
            Ok(status) => refused(status, ""),
            Err(cause) => Err(Undelivered::Unanswered(self.without_host(&cause))),
        }
    }

    fn without_host(&self, cause: &NetError) -> String {
        match self.0.host_str() {
            Some(host) => cause.to_string().replace(host, "the webhook's host"),
            None => cause.to_string(),
        }
    }
}
