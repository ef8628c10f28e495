//! Fetches a file of which the start is of use, also if the whole is too large.

use url::Url;

use super::{Fetched, NetError, Network, Trip, Visit};

impl Network {
    /// At most `max_bytes` of the body. A redirect is followed only if `may_follow`, the policy and robots.txt agree.
    pub async fn fetch_start(
        &self,
        url: &Url,
        max_bytes: usize,
        trip: &mut Trip,
        may_follow: impl Fn(&Url) -> bool,
    ) -> Result<Fetched, NetError> {
        trip.in_time(url, self.admit(url, Visit::Single)).await?;
        let vet = |next: Url| {
            let is_wanted = may_follow(&next);
            async move {
                let (host, cause) =
                    (next.host_str().unwrap_or_default().into(), "the redirect was not followed".into());
                if is_wanted {
                    self.admit(&next, Visit::Single).await
                } else {
                    Err(NetError::Unreachable { host, cause })
                }
            }
        };
        self.fetcher.get_if(url, max_bytes, trip, vet).await
    }
}
