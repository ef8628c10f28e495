//! Lists, sets and clears cookies.

use super::jar::{jar, shown, start_if_idle, web_address};
use super::outcome::{ShownCookie, Stored};
use crate::browser::StoredCookie;
use crate::driver::answer::{LiveError, Result};
use crate::driver::session::Session;
use crate::driver::tabs::Tabs;
use crate::page::MASK;

/// The domain that stands for every site.
pub const ALL: &str = "*";

/// Lists the cookies of a domain, by default the current page's. Only a named one shows its whole value.
pub async fn list_cookies(session: &mut Session, domain: Option<&str>, name: Option<&str>) -> Result<Stored> {
    start_if_idle(session).await?;
    session
        .within_deadline(async |tabs| {
            let (domain, mut cookies) = cookies_of(tabs, domain, name).await?;
            cookies.sort_by(|a, b| (&a.domain, &a.name, &a.path).cmp(&(&b.domain, &b.name, &b.path)));
            let cookies = cookies.iter().map(|cookie| shown_cookie(tabs, cookie, name.is_some())).collect();
            Ok(Stored::Cookies { domain, cookies })
        })
        .await
}

/// Sets a cookie. With an empty domain it belongs to the current page's host.
pub async fn set_cookie(session: &mut Session, mut cookie: StoredCookie) -> Result<Stored> {
    start_if_idle(session).await?;
    session
        .within_deadline(async |tabs| {
            cookie.domain = domain_of(tabs, Some(&cookie.domain)).await?;
            if cookie.domain == ALL {
                return Err(LiveError::invalid("A cookie is set for one `domain`, such as example.com."));
            }
            if jar(tabs).await?.add_cookies(std::slice::from_ref(&cookie)).await? == 0 {
                return Err(LiveError::invalid(
                    "The browser did not keep the cookie. It needs a `path` that starts with /, no semicolon or \
                 control character, under 4096 bytes, an expiry in the future, and `secure` if `same_site` is \
                 None or the name starts with __Secure- or __Host-.",
                ));
            }
            Ok(Stored::CookieSet { domain: cookie.domain })
        })
        .await
}

/// Removes the cookies that [`list_cookies`] would list.
pub async fn clear_cookies(session: &mut Session, domain: Option<&str>, name: Option<&str>) -> Result<Stored> {
    start_if_idle(session).await?;
    session
        .within_deadline(async |tabs| {
            let (domain, cookies) = cookies_of(tabs, domain, name).await?;
            Ok(Stored::CookiesRemoved { domain, count: jar(tabs).await?.remove_cookies(cookies).await? })
        })
        .await
}

/// The domain that a call is about, if the policy allows it.
async fn domain_of(tabs: &mut Tabs, given: Option<&str>) -> Result<String> {
    let domain = match given.map(str::trim).filter(|given| !given.is_empty()) {
        Some(ALL) => return Ok(ALL.into()),
        Some(given) => {
            let wrong = |_| LiveError::invalid("`domain` is a host such as example.com, with no scheme or port.");
            let (dot, host) = given.split_at(usize::from(given.starts_with('.')));
            format!("{dot}{}", url::Host::parse(host).map_err(wrong)?)
        }
        None => (web_address(tabs).await?.and_then(|url| url.host_str().map(str::to_owned)))
            .ok_or_else(|| LiveError::invalid("No page is open. Give `domain`, or open a page first."))?,
    };
    tabs.browser.network().await?.policy().check_name(&domain).await?;
    Ok(domain)
}

pub async fn cookies_of(
    tabs: &mut Tabs,
    domain: Option<&str>,
    name: Option<&str>,
) -> Result<(String, Vec<StoredCookie>)> {
    let domain = domain_of(tabs, domain).await?;
    let mut cookies = jar(tabs).await?.cookies().await?;
    cookies.retain(|cookie| {
        name.is_none_or(|name| name == cookie.name) && (domain == ALL || concerns(&cookie.domain, &domain))
    });
    Ok((if domain == ALL { "all sites".into() } else { domain }, allowed_cookies(tabs, cookies).await?))
}

pub async fn allowed_cookies(tabs: &Tabs, cookies: Vec<StoredCookie>) -> Result<Vec<StoredCookie>> {
    let (policy, mut allowed) = (tabs.browser.network().await?.policy(), Vec::new());
    for cookie in cookies {
        if policy.check_name(&cookie.domain).await.is_ok() {
            allowed.push(cookie);
        }
    }
    Ok(allowed)
}

fn shown_cookie(tabs: &Tabs, cookie: &StoredCookie, is_asked_for: bool) -> ShownCookie {
    // A cookie that is kept from scripts is mostly a login.
    let value = if cookie.http_only && !is_asked_for { MASK.into() } else { shown(tabs, &cookie.value, is_asked_for) };
    let expiry = cookie.expires.and_then(|seconds| jiff::Timestamp::from_second(seconds as i64).ok());
    let mut attributes = vec![
        shown(tabs, &format!("{}{}", cookie.domain, cookie.path), false),
        expiry.map_or_else(|| "session".into(), |time| format!("expires {time}")),
        format!("SameSite={:?}", cookie.same_site),
    ];
    let flags =
        [(cookie.secure, "Secure"), (cookie.http_only, "HttpOnly"), (cookie.partition_key.is_some(), "Partitioned")];
    attributes.extend(flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.to_owned()));
    ShownCookie { name: shown(tabs, &cookie.name, false), value, attributes }
}

/// Whether a cookie is sent to a host, or belongs to one of its subdomains.
pub fn concerns(cookie_domain: &str, host: &str) -> bool {
    let (own, host) = (cookie_domain.trim_start_matches('.'), host.trim_start_matches('.'));
    let is_under = |inner: &str, outer: &str| inner.strip_suffix(outer).is_some_and(|rest| rest.ends_with('.'));
    own == host || is_under(own, host) || cookie_domain.starts_with('.') && is_under(host, own)
}

#[cfg(test)]
mod tests {
    use super::concerns;

    #[test]
    fn a_host_has_its_own_cookies_and_those_shared_with_it() {
        assert!(concerns(".shop.test", "www.shop.test") && concerns("www.shop.test", "shop.test"));
        assert!(!concerns("shop.test", "www.shop.test") && !concerns(".shop.test", "myshop.test"));
    }
}
