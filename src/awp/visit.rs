//! One session, which takes its calls in order until it is closed, spent or idle.

use std::num::NonZeroU64;
use std::time::Duration;

use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};
use serde_json::json;
use tokio::sync::{OwnedSemaphorePermit, mpsc, watch};

use super::message::{Outcome, Request, answer};
use super::page::{self, History};
use super::rules::Interception;
use super::{Awp, cookies, extract};
use crate::Session;
use crate::driver::Terms;
use crate::mcp::sessions::Denial;

/// The methods that name a session.
#[derive(Clone, Copy, Deserialize)]
pub enum Method {
    #[serde(rename = "session.close")]
    Close,
    #[serde(rename = "page.navigate")]
    Navigate,
    #[serde(rename = "page.observe")]
    Observe,
    #[serde(rename = "page.act")]
    Act,
    #[serde(rename = "page.extract")]
    Extract,
    #[serde(rename = "session.cookies.get")]
    GetCookies,
    #[serde(rename = "session.cookies.set")]
    SetCookies,
    #[serde(rename = "session.cookies.clear")]
    ClearCookies,
    #[serde(rename = "network.enableInterception")]
    Intercept,
    #[serde(rename = "network.disableInterception")]
    StopIntercepting,
    #[serde(rename = "network.addRule")]
    AddRule,
    #[serde(rename = "network.removeRule")]
    RemoveRule,
    #[serde(rename = "network.clearRules")]
    ClearRules,
    #[serde(rename = "network.getInterceptedRequests")]
    ListIntercepted,
}

impl Method {
    pub fn named(name: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<Error>::new(name)).ok()
    }
}

/// What `session.list` tells without waiting for the session's turn.
#[derive(Default)]
pub struct Progress {
    pub url: Option<String>,
    pub pages: u64,
}

pub struct Visit {
    server: Awp,
    session: Session,
    timeout_ms: Option<NonZeroU64>,
    history: History,
    interception: Interception,
    pub progress: watch::Sender<Progress>,
    /// Taken at the first call, since a session costs nothing before it.
    place: Option<OwnedSemaphorePermit>,
}

#[derive(Deserialize)]
struct Timed {
    timeout_ms: Option<NonZeroU64>,
}

impl Visit {
    pub fn new(server: Awp, session: Session, timeout_ms: Option<NonZeroU64>) -> Self {
        let (history, interception, progress) = Default::default();
        Self { server, session, timeout_ms, history, interception, progress, place: None }
    }

    pub async fn serve(mut self, mut calls: mpsc::Receiver<(Method, Request)>, answers: mpsc::Sender<String>) {
        let (quotas, mut count) = (self.server.quotas, 0);
        let mut last = None;
        while let Ok(Some((method, request))) = tokio::time::timeout(quotas.idle, calls.recv()).await {
            count += 1;
            if count > quotas.calls && !matches!(method, Method::Close) {
                last = Some(answer(&request.id, Err(Denial::Spent(quotas.calls).into())));
                break;
            }
            let answer = answer(&request.id, self.call(method, &request).await);
            if matches!(method, Method::Close) {
                last = Some(answer);
                break;
            }
            answers.send(answer).await.ok();
        }
        // Before the client hears of it, so that its next session finds the place free.
        drop(self);
        calls.close();
        let unheard = std::iter::from_fn(|| calls.try_recv().ok());
        let unheard: Vec<_> = unheard.map(|(_, request)| answer(&request.id, Err(Denial::Unknown.into()))).collect();
        for answer in last.into_iter().chain(unheard) {
            answers.send(answer).await.ok();
        }
    }

    async fn call(&mut self, method: Method, request: &Request) -> Outcome {
        if self.place.is_none() && !matches!(method, Method::Close) {
            let place = self.server.places.clone().try_acquire_owned();
            self.place = Some(place.map_err(|_| Denial::Full(self.server.quotas.sessions))?);
        }
        let asked = request.params::<Timed>()?.timeout_ms.or(self.timeout_ms);
        let most = self.server.browser.options().timeout;
        let timeout = asked.map(|asked| Duration::from_millis(asked.get()).min(most));
        self.session.set_terms(Terms { timeout, ..Terms::default() });

        let Self { session, history, interception, progress, .. } = self;
        let moved =
            |url: &str| progress.send_modify(|seen| *seen = Progress { url: Some(url.into()), pages: seen.pages + 1 });
        match method {
            Method::Close => Ok(json!({"closed": true})),
            Method::Navigate => page::navigate(session, history, request.params()?, moved).await,
            Method::Observe => page::observe(session, history, request.params()?).await,
            Method::Act => page::act(session, request.params()?, moved).await,
            Method::Extract => extract::extract(session, request.params()?).await,
            Method::GetCookies => cookies::get(session, request.params()?).await,
            Method::SetCookies => cookies::set(session, request.params()?).await,
            Method::ClearCookies => cookies::clear(session, request.params()?).await,
            Method::Intercept => interception.enable(session, request.params()?).await,
            Method::StopIntercepting => interception.disable(session).await,
            Method::AddRule => interception.add(session, request.params()?).await,
            Method::RemoveRule => interception.remove(session, request.params()?).await,
            Method::ClearRules => interception.clear(session).await,
            Method::ListIntercepted => Interception::requests(session).await,
        }
    }
}
