//! What the calls of a session give: data that names no tool, for a front end to word.

mod advice;
mod done;
mod download;
mod error;
mod fault;
mod news;
mod reading;
mod refusal;
mod sight;
mod texts;
mod whole;

pub use crate::text::quote;
pub use advice::{Advice, Worded, Wording};
pub use done::{Done, Evidence, Label};
pub use download::DownloadState;
pub use error::{BrowserError, LiveError, Result, Stopped};
pub use fault::Fault;
pub use news::{News, Sign};
pub use reading::{Excerpt, Match, Matches};
pub use refusal::{Candidates, Cause, Refusal};
pub use sight::{Changes, Heading, Holder, Lines, Question, Sight, TabInfo};
pub use texts::Texts;
pub(crate) use texts::texts;
pub use whole::Answer;
