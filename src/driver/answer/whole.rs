//! A whole answer: what was done, what else happened, and then the page.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::advice::{Advice, Worded, Wording, displayed};
use super::done::Done;
use super::news::News;
use super::sight::Sight;
use super::texts::texts;
use crate::render::JsonMap;
use crate::text::{clip_to_tokens, count_tokens};

/// What a call did and saw. `to_string()` gives it as text for a model. It holds untrusted text from the page.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    /// What the call did, in order.
    pub done: Vec<Done>,
    /// What else happened since the last answer.
    pub news: Vec<News>,
    /// The page, unless no tab is left to show one.
    pub page: Option<Sight>,
    /// The JSON map, where `page` is a whole text map.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<JsonMap>")]
    pub(crate) map: Option<Value>,
    /// Why changed packs do not load. Only the state of a session tells it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack_fault: Option<String>,
    /// The tokens that its text may take.
    #[serde(skip)]
    budget: Option<usize>,
}

texts!(Answer { done, news, page, map, pack_fault, budget });
displayed!(Answer);

impl Answer {
    pub(crate) fn new(done: Vec<Done>, news: Vec<News>, budget: Option<usize>) -> Self {
        Self { done, news, page: None, map: None, pack_fault: None, budget }
    }

    /// What says that the call led to no page.
    pub(crate) fn failure_to_load(&self) -> Option<&News> {
        self.news.iter().find(|news| matches!(news, News::NotLoaded { .. } | News::Offline))
    }

    pub(crate) fn showing(self, page: Sight) -> Self {
        Self { page: Some(page), ..self }
    }

    /// The tokens that are left for the page, if a front end's advice is no longer than the plain one.
    pub(crate) fn room(&self) -> usize {
        self.budget.map_or(usize::MAX, |budget| budget.saturating_sub(count_tokens(&self.preface(Advice::plain))))
    }

    /// The lines before the page. They may take half of the budget.
    fn preface(&self, wording: Wording) -> String {
        let news = self.news.iter().map(|news| news.worded(wording));
        let lines = self.done.iter().map(Done::to_string).chain(news).collect::<Vec<_>>().join("\n");
        match self.budget {
            _ if lines.is_empty() => lines,
            Some(budget) => clip_to_tokens(&lines, budget / 2) + "\n",
            None => lines + "\n",
        }
    }
}

impl Worded for Answer {
    fn worded(&self, wording: Wording) -> String {
        let mut text = self.preface(wording);
        match &self.page {
            Some(page) => text += &page.worded(wording),
            None => drop(text.pop()),
        }
        if let Some(fault) = &self.pack_fault {
            text += &format!("\nPacks: not all are in force as they were saved.\n{fault}");
        }
        match (&self.page, self.budget) {
            // The others were made to fit.
            (Some(Sight::Paused { .. }), Some(budget)) => clip_to_tokens(&text, budget),
            _ => text,
        }
    }
}
