//! Interception: a client's patterns and rules, as the routes of its session.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::message::{Code, Outcome};
use crate::driver::inspect::{Amendment, Mock, Rewrite, Route, RouteEffect};
use crate::{Cause, Session};

/// Rules hold only while there are patterns, and only for requests that fit one.
#[derive(Clone, Default)]
pub struct Interception {
    patterns: Vec<Route>,
    /// The first that fits decides.
    rules: Vec<Route>,
}

#[derive(Deserialize)]
pub struct Patterns {
    #[serde(default)]
    patterns: Vec<Rule>,
}

#[derive(Deserialize)]
pub struct NewRule {
    rule: Rule,
}

#[derive(Deserialize)]
pub struct Removal {
    url_pattern: String,
}

/// With a misspelt `url_pattern` passed over, a rule would hold for every request.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rule {
    url_pattern: Option<String>,
    resource_type: Option<String>,
    stage: Option<String>,
    action: Option<String>,
    status: Option<u16>,
    headers: Option<IndexMap<String, String>>,
    body: Option<String>,
    redirect_url: Option<String>,
    /// A page's script cannot tell one reason from another.
    #[serde(rename = "error_reason")]
    _error_reason: Option<String>,
}

impl Rule {
    fn is_for_response(&self) -> Outcome<bool> {
        match self.stage.as_deref().unwrap_or("request").to_lowercase().as_str() {
            "request" => Ok(false),
            "response" => Ok(true),
            _ => Err(Code::InvalidRequest.says("Give request or response as the `stage`.")),
        }
    }

    fn effect(&self) -> Outcome<RouteEffect> {
        let (headers, body) = (self.headers.clone().into_iter().flatten().collect(), self.body.clone());
        if self.is_for_response()? {
            return Ok(RouteEffect::Amend(Amendment { status: self.status, headers, body }));
        }
        Ok(match (self.action.as_deref().unwrap_or("continue").to_lowercase().as_str(), &self.redirect_url) {
            ("block" | "fail", _) => RouteEffect::Block,
            ("fulfill" | "mock", _) => {
                RouteEffect::Mock(Mock { status: self.status.unwrap_or(200), headers, body: body.unwrap_or_default() })
            }
            // As a redirect, the other address passes the guard like any.
            ("continue", Some(url)) => RouteEffect::Mock(Mock {
                status: 307,
                headers: vec![("location".into(), url.clone())],
                body: String::new(),
            }),
            ("continue", None) => RouteEffect::Rewrite(Rewrite { headers, body, ..Rewrite::default() }),
            _ => return Err(Code::InvalidRequest.says("Give block, fulfill or continue as the rule's `action`.")),
        })
    }

    fn route(self, effect: RouteEffect) -> Route {
        let route = Route::new(self.url_pattern.unwrap_or_else(|| "*".into()), effect);
        Route { types: self.resource_type.into_iter().collect(), ..route }
    }
}

impl Interception {
    pub async fn enable(&mut self, session: &mut Session, Patterns { mut patterns }: Patterns) -> Outcome {
        if patterns.is_empty() {
            patterns.push(Rule::default());
        }
        let patterns = patterns.into_iter().map(|pattern| pattern.route(RouteEffect::Rewrite(Rewrite::default())));
        self.change(session, |all| all.patterns = patterns.collect()).await?;
        Ok(json!({"enabled": true}))
    }

    pub async fn disable(&mut self, session: &mut Session) -> Outcome {
        self.change(session, |all| all.patterns.clear()).await?;
        Ok(json!({"enabled": false}))
    }

    pub async fn add(&mut self, session: &mut Session, NewRule { rule }: NewRule) -> Outcome {
        let (stage, effect) = (if rule.is_for_response()? { "response" } else { "request" }, rule.effect()?);
        self.change(session, |all| all.rules.push(rule.route(effect))).await?;
        Ok(json!({"added": true, "stage": stage, "enabled": !self.patterns.is_empty()}))
    }

    pub async fn remove(&mut self, session: &mut Session, Removal { url_pattern }: Removal) -> Outcome {
        let before = self.rules.len();
        self.change(session, |all| all.rules.retain(|rule| rule.pattern != url_pattern)).await?;
        Ok(json!({"removed": self.rules.len() < before}))
    }

    pub async fn clear(&mut self, session: &mut Session) -> Outcome {
        self.change(session, |all| all.rules.clear()).await?;
        Ok(json!({"cleared": true}))
    }

    /// What the session refuses is not kept.
    async fn change(&mut self, session: &mut Session, change: impl FnOnce(&mut Self)) -> Outcome<()> {
        let mut changed = self.clone();
        change(&mut changed);
        session.replace_routes(changed.patterns.clone(), changed.rules.iter().rev().cloned().collect()).await?;
        *self = changed;
        Ok(())
    }

    pub async fn requests(session: &mut Session) -> Outcome {
        let logged = match session.requests().await {
            Err(error) if error.refusal().is_some_and(|refusal| refusal.cause == Cause::NoPage) => Vec::new(),
            logged => logged?,
        };
        let requests = logged.into_iter().filter(|request| request.route.is_some()).map(|request| {
            json!({
                "request_id": request.number.to_string(), "url": request.url, "method": request.method,
                "resource_type": resource_type(&request.kind), "is_navigation": request.kind == "document",
                "status": request.status, "failure": request.failure,
            })
        });
        let requests: Vec<Value> = requests.collect();
        Ok(json!({"count": requests.len(), "requests": requests}))
    }
}

/// As the DevTools protocol spells it.
fn resource_type(kind: &str) -> String {
    let irregular = ["XHR", "TextTrack", "EventSource"].into_iter().find(|name| name.eq_ignore_ascii_case(kind));
    let (first, rest) = kind.split_at_checked(1).unwrap_or_default();
    irregular.map_or_else(|| first.to_uppercase() + rest, String::from)
}
