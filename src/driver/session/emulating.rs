//! Changes the conditions that a session's pages find themselves in.

use url::{Position, Url};

use super::calls::Session;
use super::telling;
use crate::browser::{Patience, loading};
use crate::driver::answer::{Answer, Cause, Done, Result};
use crate::driver::tabs::Tabs;
use crate::emulation::Emulation;

impl Session {
    /// What is in force: at first [`BrowserOptions::emulation`](crate::BrowserOptions::emulation).
    pub fn emulation(&self) -> Emulation {
        self.tabs.emulator.emulation()
    }

    /// How long the call may take.
    #[cfg(feature = "discover")]
    pub(crate) fn time_limit(&self) -> std::time::Duration {
        self.tabs.timeout()
    }

    /// Puts this in the place of all that was emulated, in every tab and in those to come, and says what that changed.
    ///
    /// To change one thing, start from [`Self::emulation`].
    pub async fn emulate(&mut self, emulation: Emulation) -> Result<Answer> {
        self.browser().options().check_emulation(&emulation)?;
        self.within_deadline(async |tabs| {
            let (before, page) = (tabs.emulator.emulation(), tabs.active().ok().map(|tab| tab.page.clone()));
            if page.as_ref().is_some_and(|page| page.is_borrowed()) {
                let what = "Nothing was changed: a tab of the person's is never emulated. Open a new tab first.";
                return Err(Cause::NotAllowed.says(what).into());
            }
            let watch = match page.as_ref().filter(|page| !page.is_held()) {
                Some(page) => loading::watch(page, None).await.ok(),
                None => None,
            };
            tabs.witness.emulates(&emulation);
            tabs.emulator.set(emulation.clone()).await;
            if let Some(watch) = watch {
                watch.settle(Patience::Brief).await?;
            }
            let done = Done::Emulated {
                needs_reload: page.is_some() && is_read_on_load(&before, &emulation),
                keeps_user_agent: tabs.browser.options().net.bot_ua && emulation.device.is_some(),
                in_force: Box::new(emulation),
            };
            telling::changes(tabs, vec![done]).await
        })
        .await
    }
}

/// Whether something differs that goes into a page's request, or that scripts read once. Of the rest, events tell.
fn is_read_on_load(before: &Emulation, after: &Emulation) -> bool {
    let once = |all: &Emulation| Emulation { viewport: None, color_scheme: None, offline: false, ..all.clone() };
    once(before) != once(after)
}

/// Checks an address to open. Offline, a tab can go only to another part of the document that it has.
pub async fn check_address(tabs: &mut Tabs, url: &Url) -> Result<()> {
    let emulation = tabs.emulator.emulation();
    if emulation.offline
        && url.fragment().is_some()
        && let Ok(tab) = tabs.active()
        && tab.page.address_and_title().await?.0.split('#').next() == Some(&url[..Position::AfterQuery])
    {
        return Ok(());
    }
    tabs.browser.options().check_online(&emulation)?;
    tabs.browser.network().await?.policy().check(url).await?;
    Ok(())
}
