//! Holds a crawl's tab to robots.txt, wherever its address leads.

use std::sync::{Arc, OnceLock};

use super::state::Tab;
use crate::driver::answer::Result;
use crate::net::{NetError, Visit};

/// The first address that a tab was kept from.
#[derive(Clone, Default)]
pub struct Forbidden(Arc<OnceLock<NetError>>);

impl Forbidden {
    /// A page that only led there is no answer, and nor is the error of a navigation that was stopped.
    pub fn or<T>(&self, outcome: Result<T>) -> Result<T> {
        self.0.get().map_or(outcome, |refusal| Err(refusal.clone().into()))
    }
}

impl Tab {
    /// Call it before the tab's one page is opened. The guard sees to the other rules, and tells of them.
    pub async fn obey_robots(&self, visit: Visit) -> Result<Forbidden> {
        let (network, forbidden) = (self.browser.network().await?.clone(), Forbidden::default());
        if network.vets_redirects(visit) {
            let first = forbidden.0.clone();
            self.page.vet_addresses(move |url| {
                let (network, first) = (network.clone(), first.clone());
                Box::pin(async move {
                    match network.admit(&url, visit).await {
                        Err(
                            refusal @ (NetError::Robots { .. }
                            | NetError::RobotsUnreadable { .. }
                            | NetError::OutOfScope { .. }),
                        ) => {
                            first.get_or_init(|| refusal);
                            false
                        }
                        _ => true,
                    }
                })
            });
        }
        Ok(forbidden)
    }
}
