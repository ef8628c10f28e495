//! What a page has done since the last answer, of which a snapshot shows nothing.

use serde::Deserialize;
use tokio::time::Instant;

use crate::page::Rect;

const MAX_MESSAGES: usize = 60;

/// A short text that came into sight.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Message {
    pub text: String,
    /// Equal for the texts of one element.
    pub source: u32,
    /// It is in a live region.
    pub announced: bool,
    /// It came while text was being entered, and so may repeat a part of that.
    pub typed: bool,
}

/// A part of the page as it was drawn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Pixels {
    /// Absent for the whole window.
    pub part: Option<Rect>,
    pub hash: u64,
}

#[derive(Debug, Default)]
pub struct Reaction {
    /// When the last input was sent or the last page asked for.
    pub began: Option<Instant>,
    pub messages: Vec<Message>,
    /// The canvases before the first input.
    pub canvases: Option<Pixels>,
    pub has_scrolled: bool,
}

impl Reaction {
    pub fn note(&mut self, messages: Vec<Message>) {
        for message in messages {
            self.messages.retain(|known| known.text != message.text);
            self.messages.push(message);
        }
        while self.messages.len() > MAX_MESSAGES {
            self.messages.remove(self.messages.iter().position(|known| !known.announced).unwrap_or(0));
        }
    }
}

/// Why a page was not at rest when the wait for it ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unfinished {
    Marks,
    Blank,
    /// The one that began then has had no answer.
    Request(Instant),
}
