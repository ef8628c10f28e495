//! Cookies with their whole values, for a program that keeps them.

use url::Url;

use super::cookies::{ALL, concerns, cookies_of};
use super::jar::{conceal, jar, start_if_idle};
use crate::browser::{SameSite, StoredCookie};
use crate::driver::answer::{Result, texts};
use crate::driver::session::Session;
use crate::driver::tabs::Tabs;

texts!(StoredCookie {
    name,
    value,
    domain,
    path,
    expires,
    http_only,
    secure,
    same_site,
    partition_key,
    has_cross_site_ancestor
});
texts!(none in SameSite);

/// A cookie must fit all that is given.
pub struct CookieFilter {
    /// An address that it is sent to.
    pub url: Option<Url>,
    pub domain: Option<String>,
    pub name: Option<String>,
}

pub async fn whole_cookies(session: &mut Session, filter: &CookieFilter) -> Result<Vec<StoredCookie>> {
    start_if_idle(session).await?;
    session
        .within_deadline(async |tabs| {
            let mut cookies = chosen(tabs, filter).await?;
            cookies.iter_mut().for_each(|cookie| cookie.value = conceal(tabs, &cookie.value));
            Ok(cookies)
        })
        .await
}

/// Says how many are gone.
pub async fn remove_cookies(session: &mut Session, filter: &CookieFilter) -> Result<usize> {
    start_if_idle(session).await?;
    session
        .within_deadline(async |tabs| {
            let cookies = chosen(tabs, filter).await?;
            Ok(jar(tabs).await?.remove_cookies(cookies).await?)
        })
        .await
}

async fn chosen(tabs: &mut Tabs, CookieFilter { url, domain, name }: &CookieFilter) -> Result<Vec<StoredCookie>> {
    let (_, mut cookies) = cookies_of(tabs, Some(ALL), name.as_deref()).await?;
    cookies.retain(|cookie| {
        domain.as_ref().is_none_or(|domain| concerns(&cookie.domain, &domain.to_lowercase()))
            && url.as_ref().is_none_or(|url| is_sent_to(cookie, url))
    });
    Ok(cookies)
}

/// By its domain and path, as RFC 6265 has it.
fn is_sent_to(StoredCookie { domain, path, .. }: &StoredCookie, url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let is_at_home = host == domain.trim_start_matches('.') || domain.starts_with('.') && host.ends_with(domain);
    let rest = url.path().strip_prefix(path);
    is_at_home && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/') || path.ends_with('/'))
}
