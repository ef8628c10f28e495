//! What an emulation rules out.

use super::options::BrowserOptions;
use crate::driver::answer::{Cause, Result};
use crate::emulation::Emulation;

impl BrowserOptions {
    /// Refuses an emulation that would hide pagelens from sites which are meant to know it.
    pub(crate) fn check_emulation(&self, emulation: &Emulation) -> Result<()> {
        if self.net.bot_ua && emulation.user_agent.is_some() {
            let what =
                "With --bot-ua the user agent names pagelens, and no other can be set. Leave out one of the two.";
            return Err(Cause::NotAllowed.says(what).into());
        }
        Ok(())
    }

    /// Call it before pagelens itself asks the network for anything, even a host's address.
    pub(crate) fn check_online(&self, emulation: &Emulation) -> Result<()> {
        if emulation.offline {
            let what = "Nothing was fetched, since being offline is emulated. Turn `offline` off to go on.";
            return Err(Cause::NotAllowed.says(what).into());
        }
        self.check_emulation(emulation)
    }
}
