//! What a page and its popups have done, as their events tell it.

pub mod amendment;
pub mod console;
pub mod debugger;
pub mod page_tools;
pub mod requests;
pub mod retired;
pub mod rewrite;
pub mod routes;
pub mod timing;
pub mod values;

use tokio::sync::watch;

use crate::browser::page::State;

/// One process's part of a tab.
pub struct Member {
    pub session: String,
    pub target: String,
    pub state: watch::Sender<State>,
}

/// What a tab and its popups have done.
#[derive(Default)]
pub struct Records {
    pub members: Vec<Member>,
    pub console: console::Console,
    pub requests: requests::Requests,
    pub debugger: debugger::Debugger,
    pub tools: page_tools::PageTools,
    /// The node that a person last pointed at, with its session.
    pub picked: Option<(String, i64)>,
}

impl Records {
    /// Makes every command to these tabs fail at once while one of them is paused.
    pub fn spread_pause(&self) {
        let paused = self.debugger.pause.is_some();
        for member in &self.members {
            member.state.send_if_modified(|state| std::mem::replace(&mut state.paused, paused) != paused);
        }
    }

    /// The members come back so that they are dropped outside the lock: a tab's state may own its popups.
    pub fn dismiss(&mut self, is_gone: impl Fn(&Member) -> bool) -> Vec<Member> {
        let gone: Vec<_> = self.members.extract_if(.., |member| is_gone(member)).collect();
        for member in &gone {
            self.debugger.forget(&member.session);
            self.tools.declared.retain(|tool| tool.session != member.session);
        }
        self.spread_pause();
        gone
    }
}
