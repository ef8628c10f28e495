//! Sends input, and leaves it to the next call to tell what came of it.

use super::calls::Session;
use super::doing::{self, Setting};
use crate::action::{Action, Target};
use crate::driver::act::mind_typing;
use crate::driver::answer::{Answer, Done, LiveError, Result};

impl Session {
    /// Like [`Self::perform`] for input by mouse or keys, but answers as soon as that has reached its control.
    ///
    /// Nothing is read back. The next answer that shows the page tells all that has happened since the last one did.
    pub async fn perform_without_waiting(&mut self, target: Option<Target>, action: Action) -> Result<Answer> {
        let verb = action.verb();
        if !verb.is_input() {
            return Err(LiveError::invalid(format!("`{verb}` is no input, and is always waited for.")));
        }
        self.within(doing::allowance(target.as_ref(), &action)?, async |tabs| {
            let _pace = tabs.active()?.page.pace(true);
            let done = match doing::take(tabs, target.as_ref(), &action, Setting::default()).await? {
                Some(unsent @ Done::AlreadySo { .. }) => unsent,
                done => Done::Unawaited { action: verb, control: done.as_ref().and_then(Done::control).cloned() },
            };
            Ok(Answer::new(vec![done], Vec::new(), None))
        })
        .await
        .map_err(|error| mind_typing(&action, error))
    }
}
