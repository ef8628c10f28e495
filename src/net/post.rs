//! A POST to an address of the user's own, such as a webhook.

use std::time::Duration;

use reqwest::Method;
use reqwest::header::{CONTENT_TYPE, HeaderMap, HeaderValue};
use url::Url;

use super::{NetError, Network, Trip};

impl Network {
    /// Posts through the guard, and gives the status. No site's headers or credentials go along, and no redirect is followed.
    pub async fn post_json(&self, url: &Url, json: String, timeout: Duration) -> Result<u16, NetError> {
        let headers = HeaderMap::from_iter([(CONTENT_TYPE, HeaderValue::from_static("application/json"))]);
        let post = async {
            self.policy.check(url).await?;
            self.fetcher.send(Method::POST, url, headers, Some(json.into_bytes())).await
        };
        Ok(Trip::within(timeout).in_time(url, post).await?.status().as_u16())
    }
}
