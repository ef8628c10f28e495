//! Holds the text map to its token cap, and ends it with its Meta section.

mod actions;
mod budget;
mod draft;
mod facts;
mod info;
mod passages;
mod rows;
mod shown;
mod table;

use std::time::Duration;

use self::draft::Draft;
use crate::engine::{Options, Reading};
use crate::render::lines::Refs;
use crate::text::{clip_to_tokens, count_tokens};

#[derive(Debug, Clone)]
pub struct Fitted {
    pub text: String,
    pub tokens: usize,
    pub elapsed: Duration,
    /// The indexes of the actions that have a line.
    pub actions: Vec<usize>,
}

pub fn fit(reading: &Reading, budget: usize, elapsed: Duration) -> Fitted {
    let refs = Refs::of(reading);
    // Lines are counted one by one and the counts of what is left out are only estimated, so the whole is checked.
    let above_default = budget.saturating_sub(Options::default().budget);
    let mut allowance = reading.layout.enough.map_or(budget, |enough| budget.min(enough.saturating_add(above_default)));
    loop {
        let draft = Draft::new(reading, &refs, allowance);
        let (body, actions) = (draft.text(), draft.listed_actions());
        let (text, tokens) = with_meta(&body, reading, elapsed);
        if tokens <= budget {
            return Fitted { text, tokens, elapsed, actions };
        } else if allowance == 0 {
            let text = clip_to_tokens(&body, budget);
            return Fitted { tokens: count_tokens(&text), text, elapsed, actions };
        }
        allowance = allowance.saturating_sub((tokens - budget).max(budget / 100));
    }
}

/// Appends the Meta section, whose count includes itself.
fn with_meta(body: &str, reading: &Reading, elapsed: Duration) -> (String, usize) {
    let (controls, millis) = (reading.actions.len(), elapsed.as_millis());
    let meta =
        |tokens: usize| format!("## Meta\nTokens: {tokens} | Interactables: {controls} | Generation: {millis}ms\n");
    let body = format!("{body}\n\n");
    let before = count_tokens(&body);
    let tokens = before + count_tokens(&meta(before + count_tokens(&meta(before))));
    (body + &meta(tokens), tokens)
}
