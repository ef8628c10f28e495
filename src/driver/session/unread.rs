//! Says whether an action was done, when a limit keeps its page from being read.

use crate::driver::answer::{Done, LiveError};
use crate::driver::tab::is_past_limit;

/// For an error that came once `done` was.
pub fn after(error: LiveError, done: &[Done]) -> LiveError {
    if done.is_empty() {
        return error;
    }
    led_by(error, "The action was done, so do not repeat it.", done)
}

/// For an error that ended an action.
pub fn during(error: LiveError, has_sent_input: bool) -> LiveError {
    let lead = match has_sent_input {
        true => "Input was sent, so the action may be done in part or whole.",
        false => "Nothing was done.",
    };
    led_by(error, lead, &[])
}

fn led_by(error: LiveError, lead: &str, done: &[Done]) -> LiveError {
    match error {
        LiveError::Refused(mut refusal) if is_past_limit(&refusal) => {
            refusal.what = format!("{lead} {}", refusal.what);
            refusal.listing(done.iter().map(Done::to_string)).into()
        }
        other => other,
    }
}
