//! What one who goes through a whole site needs to know of it.

use std::time::Duration;

use url::Url;

use super::policy::Reach;
use super::robots::Robots;
use super::{NetError, Network, Visit, pace};

impl Network {
    /// From now on a fenced visit goes only where `allows` agrees. A network has one fence in its life.
    pub fn fence(&self, allows: impl Fn(&Url) -> bool + Send + Sync + 'static) {
        self.fence.get_or_init(|| Box::new(allows));
    }

    /// The time to leave between two requests to an address's host, where nobody asks for another.
    pub async fn usual_gap(&self, url: &Url) -> Duration {
        if self.policy.check(url).await == Ok(Reach::Local) { Duration::ZERO } else { pace::GAP }
    }

    /// The sitemaps that robots.txt names, also where its rules are ignored.
    pub async fn named_sitemaps(&self, url: &Url) -> Result<Vec<Url>, NetError> {
        self.policy.check(url).await?;
        let unkept = Robots::default();
        let robots = self.robots.as_ref().unwrap_or(&unkept);
        // Only the reading matters here, and not the verdict.
        let _ = robots.check(&self.fetcher, url, Visit::Single).await;
        Ok(robots.sitemaps(url))
    }
}
