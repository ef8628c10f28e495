//! A session's cookies, spelt as the DevTools protocol spells them.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use url::Url;

use super::message::{Code, Fault, Outcome};
use crate::browser::StoredCookie;
use crate::driver::storage::{CookieFilter, remove_cookies, set_cookie, whole_cookies};
use crate::{LiveError, Session};

#[derive(Deserialize)]
pub struct Filter {
    url: Option<String>,
    domain: Option<String>,
    name: Option<String>,
}

impl Filter {
    fn checked(self) -> Outcome<CookieFilter> {
        Ok(CookieFilter { url: self.url.as_deref().map(address).transpose()?, domain: self.domain, name: self.name })
    }
}

#[derive(Deserialize)]
pub struct NewCookies {
    cookies: Vec<Map<String, Value>>,
}

pub async fn get(session: &mut Session, filter: Filter) -> Outcome {
    let cookies = whole_cookies(session, &filter.checked()?).await?;
    Ok(json!({"count": cookies.len(), "cookies": cookies}))
}

pub async fn set(session: &mut Session, NewCookies { cookies }: NewCookies) -> Outcome {
    let cookies = cookies.into_iter().map(cookie).collect::<Outcome<Vec<_>>>()?;
    let count = cookies.len();
    for (before, cookie) in cookies.into_iter().enumerate() {
        set_cookie(session, cookie).await.map_err(|error| refused(error).with("set", before))?;
    }
    Ok(json!({"set": count}))
}

pub async fn clear(session: &mut Session, filter: Filter) -> Outcome {
    Ok(json!({"cleared": remove_cookies(session, &filter.checked()?).await?}))
}

/// The policy's refusal of a domain is no failed navigation.
fn refused(error: LiveError) -> Fault {
    if let LiveError::Net(cause) = error { Code::InvalidRequest.says(cause.to_string()) } else { error.into() }
}

fn cookie(mut written: Map<String, Value>) -> Outcome<StoredCookie> {
    written.retain(|_, value| !value.is_null());
    let url = written.get("url").and_then(Value::as_str).map(address).transpose()?;
    written.entry("domain").or_insert_with(|| url.as_ref().and_then(Url::host_str).unwrap_or_default().into());
    serde_json::from_value(written.into()).map_err(|cause| {
        let form = "{name, value, domain or url, path, expires, httpOnly, secure, sameSite}";
        Code::InvalidRequest.says(format!("No cookie was set: each is {form} ({cause})."))
    })
}

fn address(written: &str) -> Outcome<Url> {
    let url = Url::parse(written).ok().filter(Url::has_host);
    url.ok_or_else(|| Code::InvalidRequest.says("Write `url` whole, as in https://example.com/."))
}
