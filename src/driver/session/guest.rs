//! Puts a session to work in a guest's tab.

use super::calls::Session;
use crate::driver::answer::Result;
use crate::driver::tabs::Guest;

impl Session {
    /// Has the calls that follow work in the guest's tab with this target id. Refs last while it is the same tab.
    pub(crate) async fn join(&mut self, guest: &Guest, tab: &str) -> Result<()> {
        self.within_deadline(async |tabs| guest.share(tab, tabs).await).await
    }
}
