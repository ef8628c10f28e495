//! Keeps the routes that block, mock or change a session's requests.

use std::sync::Mutex;

use serde::Serialize;

use super::route_checks::checked_route;
use crate::browser::inspect::{self, Kept, Rewrite, Route, RouteEffect, Routes};
use crate::browser::lock;
use crate::driver::answer::{Advice, Cause, Result, Worded, Wording, texts};
use crate::driver::session::Session;
use crate::driver::tabs::Tabs;

const MAX_ROUTES: usize = 100;

/// A session's routes.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct RouteList {
    /// The oldest first.
    pub routes: Vec<ListedRoute>,
}

/// A route without the values that it sends, which may be credentials.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct ListedRoute {
    /// What [`Session::remove_route`] takes, and the logs show.
    pub number: u32,
    /// For the whole address.
    pub pattern: String,
    /// The only method that fits.
    pub method: Option<String>,
    /// The only resource types that fit.
    pub types: Vec<String>,
    /// The status of its mock.
    pub mocked_with: Option<u16>,
    /// What it changes of a request that goes on: `method`, `body`, names of headers, or `response`.
    pub changes: Option<Vec<String>>,
    /// How many requests it has met.
    pub hits: u64,
}

texts!(RouteList { routes });
texts!(ListedRoute { number, pattern, method, types, mocked_with, changes, hits });

impl Worded for RouteList {
    fn worded(&self, _: Wording) -> String {
        let lines =
            self.routes.iter().map(|ListedRoute { number, pattern, method, types, mocked_with, changes, hits }| {
                let effect = match (mocked_with, changes) {
                    (Some(status), _) => format!("mocked with {status}"),
                    (_, Some(changes)) if changes.is_empty() => "let through".into(),
                    (_, Some(changes)) => format!("modified in {}", changes.join(", ")),
                    _ => "blocked".into(),
                };
                let only = [&[method.clone().unwrap_or("any method".into())], &types[..]].concat().join(", ");
                format!("Route {number}: {pattern:?} ({only}) is {effect}; hits: {hits}")
            });
        if self.routes.is_empty() { "There are no routes.".into() } else { lines.collect::<Vec<_>>().join("\n") }
    }
}

impl Session {
    /// From now on blocks, mocks or changes the requests that fit, in every tab. The latest route that fits decides.
    ///
    /// The new route is the last of the list.
    pub async fn add_route(&mut self, route: Route) -> Result<RouteList> {
        self.record_logs();
        self.within_deadline(async |tabs| {
            let route = checked_route(tabs.browser.options(), route)?;
            check_count(lock(routes(tabs)).all().len() + 1)?;
            lock(routes(tabs)).add(route);
            apply_routes(tabs).await
        })
        .await
    }

    /// Puts these in the place of all routes at once. They hold only for requests that fit a route of `scope`, which
    /// decides where none of them does.
    #[cfg(feature = "awp")]
    pub(crate) async fn replace_routes(&mut self, scope: Vec<Route>, within: Vec<Route>) -> Result<RouteList> {
        self.record_logs();
        self.within_deadline(async |tabs| {
            check_count(scope.len() + within.len())?;
            let check = |all: Vec<Route>| all.into_iter().map(|route| checked_route(tabs.browser.options(), route));
            let (scope, within) =
                (check(scope).collect::<Result<Vec<_>>>()?, check(within).collect::<Result<Vec<_>>>()?);
            {
                let mut routes = lock(routes(tabs));
                routes.remove(None);
                let within = within.into_iter().filter(|_| !scope.is_empty());
                scope.iter().cloned().chain(within).for_each(|route| routes.add(route));
                routes.scope = scope;
            }
            apply_routes(tabs).await
        })
        .await
    }

    /// Removes one route, or all.
    pub async fn remove_route(&mut self, number: Option<u32>) -> Result<RouteList> {
        self.record_logs();
        self.within_deadline(async |tabs| {
            if !lock(routes(tabs)).remove(number) {
                let refusal = Cause::Argument.says("There is no route with that `id`.");
                return Err(refusal.advising(Advice::ListRoutes).into());
            }
            apply_routes(tabs).await
        })
        .await
    }

    /// The routes, with their hits.
    pub async fn routes(&mut self) -> Result<RouteList> {
        self.record_logs();
        let list = route_list(&mut self.tabs);
        self.browser().gate().pass(async { Ok(list) }).await
    }
}

fn check_count(routes: usize) -> Result<()> {
    if routes > MAX_ROUTES {
        return Err(Cause::Limit.says(format!("There are {MAX_ROUTES} routes already. Remove some.")).into());
    }
    Ok(())
}

pub fn routes(tabs: &mut Tabs) -> &Mutex<Routes> {
    tabs.recording.routes.get_or_insert_default()
}

async fn apply_routes(tabs: &mut Tabs) -> Result<RouteList> {
    tabs.all().iter().for_each(|tab| inspect::send_routes(&tab.page));
    if let Ok(tab) = tabs.active()
        && tab.page.dialog().is_none()
    {
        inspect::apply_routes(&tab.page).await?;
    }
    Ok(route_list(tabs))
}

fn route_list(tabs: &mut Tabs) -> RouteList {
    let routes = lock(routes(tabs));
    let listed = routes.all().iter().map(|Kept { number, route, hits }| ListedRoute {
        number: *number,
        pattern: route.pattern.clone(),
        method: route.method.clone(),
        types: route.types.clone(),
        mocked_with: if let RouteEffect::Mock(mock) = &route.effect { Some(mock.status) } else { None },
        changes: match &route.effect {
            RouteEffect::Rewrite(rewrite) => Some(changes(rewrite)),
            RouteEffect::Amend(_) => Some(vec!["response".into()]),
            RouteEffect::Block | RouteEffect::Mock(_) => None,
        },
        hits: *hits,
    });
    RouteList { routes: listed.collect() }
}

fn changes(Rewrite { headers, method, body, .. }: &Rewrite) -> Vec<String> {
    let parts = [method.as_ref().map(|_| "method"), body.as_ref().map(|_| "body")].into_iter().flatten();
    parts.chain(headers.iter().map(|(name, _)| name.as_str())).map(String::from).collect()
}
