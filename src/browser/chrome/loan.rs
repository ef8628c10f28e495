//! A browser that a guest drives, and what we still keep in hand there: the number of tabs, and where downloads go.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::context::Context;
use crate::browser::page::{Page, Tenure};
use crate::browser::protocol::{BROWSER, Connection, Event, items, text};
use crate::browser::{Result, lock};

/// Each target as the browser last told of it, by id.
type Targets = Mutex<IndexMap<String, Value>>;

pub struct Loan {
    /// The browser's default one.
    pub context: Arc<Context>,
    context_id: String,
    /// The target id of the blank tab that a browser starts with.
    pub first_tab: String,
    targets: Arc<Targets>,
}

impl Loan {
    /// A tab that is opened past `max_tabs` is closed.
    pub async fn start(context: Arc<Context>, max_tabs: usize) -> Result<Self> {
        let (connection, targets) = (&context.host.connection, Arc::<Targets>::default());
        // On the browser's own session, to hear of a popup would attach to it.
        let (watch, known) = (attach(connection, None).await?, targets.clone());
        connection.listen(&watch, Arc::new(move |connection, event| track(connection, event, &known, max_tabs)));
        connection.call(&watch, "Target.setDiscoverTargets", json!({"discover": true, "filter": [{}]})).await?;
        let created = context.call("Target.createTarget", json!({"url": "about:blank"})).await?;
        let first = context.call("Target.getTargetInfo", created).await?;
        let [context_id, first_tab] =
            ["browserContextId", "targetId"].map(|key| text(&first["targetInfo"][key]).into());
        Ok(Self { context, context_id, first_tab, targets })
    }

    pub fn connection(&self) -> &Connection {
        &self.context.host.connection
    }

    /// A new session with a target, or else with the browser. What it turns on is apart from ours.
    pub async fn attach(&self, target: Option<&str>) -> Result<String> {
        attach(self.connection(), target).await
    }

    pub async fn version(&self) -> Result<Value> {
        self.context.call("Browser.getVersion", json!({})).await
    }

    /// What the browser tells of a target, or null if it has gone.
    pub fn target(&self, id: &str) -> Value {
        lock(&self.targets).get(id).cloned().unwrap_or_default()
    }

    /// The ids of the open tabs that a tab has opened, oldest first.
    pub fn popups_of(&self, tab: &str) -> Vec<String> {
        let targets = lock(&self.targets);
        targets.iter().filter(|(_, info)| is_tab(info) && info["openerId"] == tab).map(|(id, _)| id.clone()).collect()
    }

    /// Also counts those that a command sent before this one opens.
    pub async fn count_tabs(&self) -> Result<usize> {
        let listed = self.context.call("Target.getTargets", json!({})).await?;
        Ok(items(&listed["targetInfos"]).filter(|info| is_tab(info)).count())
    }

    /// Of those beside the default one.
    pub async fn count_contexts(&self) -> Result<usize> {
        let listed = self.context.call("Target.getBrowserContexts", json!({})).await?;
        Ok(listed["browserContextIds"].as_array().map_or(0, Vec::len))
    }

    /// Gives the id of a new context, whose downloads go where the others' do.
    pub async fn add_context(&self) -> Result<String> {
        let created = self.context.call("Target.createBrowserContext", json!({})).await?;
        let id = text(&created["browserContextId"]);
        self.allow_downloads(Some(id), true).await?;
        Ok(id.to_owned())
    }

    pub async fn allow_downloads(&self, context: Option<&str>, is_allowed: bool) -> Result<()> {
        self.context.saver.set_behavior(context.filter(|id| *id != self.context_id), is_allowed).await
    }

    /// Follows a tab of the guest's from now on. To drop the page leaves the tab as it is.
    pub async fn follow(&self, tab: &str) -> Result<Page> {
        let host = &self.context.host;
        Ok(Page::of(host.take_over(tab, Tenure::Guests).await?, host.clone()))
    }
}

async fn attach(connection: &Connection, target: Option<&str>) -> Result<String> {
    let attached = match target {
        Some(id) => connection.call(BROWSER, "Target.attachToTarget", json!({"targetId": id, "flatten": true})),
        None => connection.call(BROWSER, "Target.attachToBrowserTarget", json!({})),
    };
    Ok(text(&attached.await?["sessionId"]).to_owned())
}

/// A page with a subtype is being prerendered.
fn is_tab(info: &Value) -> bool {
    info["type"] == "page" && info["subtype"].is_null()
}

fn track(connection: &Connection, Event { method, params, .. }: &Event, targets: &Targets, max_tabs: usize) {
    let (mut targets, info) = (lock(targets), &params["targetInfo"]);
    match method.as_str() {
        "Target.targetCreated" | "Target.targetInfoChanged" => {
            let is_new = targets.insert(text(&info["targetId"]).to_owned(), info.clone()).is_none();
            if is_new && is_tab(info) && targets.values().filter(|info| is_tab(info)).count() > max_tabs {
                connection.send(BROWSER, "Target.closeTarget", json!({"targetId": info["targetId"]}));
            }
        }
        "Target.targetDestroyed" => drop(targets.shift_remove(text(&params["targetId"]))),
        _ => {}
    }
}
