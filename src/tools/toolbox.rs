//! The tools of one client, run in turn in its session.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value};
use tokio::sync::{Mutex, MutexGuard};

use super::tool::{Call, Part, Progress, Tool};
use crate::driver::answer::{Result, Worded, Wording, texts};
use crate::driver::{Browser, Session, Terms};

/// A group of tools that `--tools` turns on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Toolset {
    /// Maps, actions, tabs, screenshots and extraction.
    Core,
    /// `add_to_cart`.
    Shop,
    /// `emulate`: device, language, place and connection.
    Emulation,
    /// `explain`, `eval`, `suggest` and `check`, for drafting a site pack.
    #[cfg(feature = "cli")]
    Authoring,
    /// `cookies`, `web_storage` and `storage_state`.
    #[cfg(feature = "storage")]
    Storage,
    /// `plan`. With it, the session records its steps.
    #[cfg(feature = "plans")]
    Plans,
    /// Logs, routes, styles, the debugger, page tools and `ask_human`.
    #[cfg(feature = "inspect")]
    Inspect,
    /// `save_screenshot`, `save_pdf` and `save_har`. With it, the session keeps its requests.
    Files,
    /// `discover` and `crawl_policy`: what a site publishes for agents, and what its robots.txt allows.
    #[cfg(feature = "discover")]
    Discover,
}

impl Toolset {
    pub(crate) fn tools(self) -> Vec<Tool> {
        match self {
            Self::Core => super::core::tools(),
            Self::Shop => super::shop::tools(),
            Self::Emulation => super::emulation::tools(),
            #[cfg(feature = "cli")]
            Self::Authoring => super::authoring::tools(),
            #[cfg(feature = "storage")]
            Self::Storage => super::storage::tools(),
            #[cfg(feature = "plans")]
            Self::Plans => super::plans::tools(),
            #[cfg(feature = "inspect")]
            Self::Inspect => super::inspect::tools(),
            Self::Files => super::files::tools(),
            #[cfg(feature = "discover")]
            Self::Discover => super::discover::tools(),
        }
    }
}

/// One call of a tool.
#[derive(Default)]
pub struct Request<'a> {
    pub arguments: Map<String, Value>,
    /// The tab to work in, in place of the current one.
    pub tab: Option<&'a str>,
    pub progress: Progress,
    /// In place of the browser's time limit.
    pub timeout: Option<Duration>,
    /// See [`Call::destination`].
    pub destination: Option<&'a Path>,
    /// The reply is wanted as data too.
    pub typed: bool,
}

/// A tool's reply, for a front end to pass on.
pub struct Response {
    pub parts: Vec<Part>,
    pub data: Option<Value>,
}

texts!(Response { parts, data });

/// Clones share the session.
#[derive(Clone)]
pub struct Toolbox {
    session: Arc<Mutex<Session>>,
    tools: Arc<[Tool]>,
    browser: Browser,
    wording: Wording,
    #[cfg(feature = "plans")]
    recording: Option<crate::driver::plans::Recording>,
}

impl Toolbox {
    #[cfg_attr(not(any(feature = "inspect", feature = "plans")), allow(unused_mut))]
    pub fn new(mut session: Session, toolsets: &[Toolset], wording: Wording) -> Self {
        #[cfg(feature = "inspect")]
        if toolsets.contains(&Toolset::Inspect) {
            session.record_logs();
        }
        #[cfg(feature = "inspect")]
        if toolsets.contains(&Toolset::Files) {
            session.record_har();
        }
        let distinct = toolsets.iter().enumerate().filter(|(index, toolset)| !toolsets[..*index].contains(toolset));
        Self {
            #[cfg(feature = "plans")]
            recording: toolsets.contains(&Toolset::Plans).then(|| crate::driver::plans::Recording::start(&mut session)),
            browser: session.browser().clone(),
            session: Arc::new(Mutex::new(session)),
            tools: distinct.flat_map(|(_, toolset)| toolset.tools()).collect(),
            wording,
        }
    }

    pub fn tools(&self) -> &[Tool] {
        &self.tools
    }

    pub fn tool(&self, name: &str) -> Option<&Tool> {
        self.tools.iter().find(|tool| tool.name == name)
    }

    /// For the calls that are no tools, once the call in progress has ended.
    pub async fn session(&self) -> MutexGuard<'_, Session> {
        self.session.lock().await
    }

    /// Where the session is, unless a call is in progress.
    pub fn last_address(&self) -> Option<String> {
        self.browser.gate().for_logs(self.session.try_lock().ok()?.last_address())
    }

    pub fn wording(&self) -> Wording {
        self.wording
    }

    pub fn secret_names(&self) -> Vec<&str> {
        self.browser.options().secrets.names()
    }

    /// Waits until the session is free, runs a tool, and gives its reply in the front end's words. Dropping the future cancels it.
    pub async fn call(&self, tool: &Tool, request: Request<'_>) -> Result<Response> {
        let Request { arguments, tab, progress, timeout, destination, typed } = request;
        let work = async {
            let mut session = self.session.lock().await;
            session.set_terms(Terms { timeout, json_map: typed });
            let call = Call {
                session: &mut session.on_named(tab),
                progress,
                wording: self.wording,
                destination,
                #[cfg(feature = "plans")]
                recording: self.recording.as_ref(),
            };
            let reply = tool.run(call, arguments).await?;
            let data = typed.then(|| tool.data(&reply)).flatten();
            Ok(Response { parts: reply.into_iter().map(|part| part.worded(self.wording)).collect(), data })
        };
        self.browser.gate().pass(work).await
    }

    /// Waits for the downloads that are running, and tells what no answer has told of them.
    pub async fn finish(&self) -> Result<Response> {
        let answer = self.browser.gate().pass(async { Ok(self.session.lock().await.last_news().await) }).await?;
        let parts = (!answer.news.is_empty()).then(|| Part::Page(answer.worded(self.wording)));
        Ok(Response { parts: parts.into_iter().collect(), data: Some(serde_json::json!(answer)) })
    }

    /// Closes the session's tabs, once the call in progress has ended.
    pub async fn close(&self) {
        self.session.lock().await.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BrowserOptions, Packs};

    #[tokio::test]
    async fn a_front_end_names_the_tab_and_words_the_advice() {
        let wording: Wording = |advice| format!("Try {advice:?}.");
        let browser = Browser::new(Packs::embedded(), BrowserOptions::default());
        let toolbox = Toolbox::new(browser.session(), &[Toolset::Core], wording);
        let tool = toolbox.tool("read_page").unwrap();
        for (tab, refusal) in
            [(Some("docs"), "No tab is named \"docs\". Open tabs: none."), (None, "No page is open. Try OpenFirst.")]
        {
            let request = Request { tab, ..Request::default() };
            assert_eq!(toolbox.call(tool, request).await.err().unwrap().worded(wording), refusal);
        }
    }
}
