//! The headers and HTTP credentials that the user has for certain hosts, and which request gets which.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use url::{Host, Url};

use super::{HostPattern, NetError};
use crate::page::Snapshot;

/// What frames a message or says who asks. Chromium would refuse or overwrite these, or carry them along a redirect.
const RESERVED: &str = "accept-encoding connection content-length cookie cookie2 expect host keep-alive origin referer \
    set-cookie te trailer transfer-encoding upgrade";
const RESERVED_STARTS: [&str; 3] = ["access-control-request-", "proxy-", "sec-"];

/// Whether a header, named in lower case, is the browser's own to set.
pub fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|reserved| name == reserved) || RESERVED_STARTS.iter().any(|start| name.starts_with(start))
}

/// On whose behalf a request is sent.
#[derive(Clone)]
pub enum Asker {
    /// Ours, or it opens a page, which no other site can read.
    User,
    /// A page at this address, if that is known.
    Page(Option<Url>),
}

#[derive(Clone)]
pub struct Header {
    hosts: Vec<HostPattern>,
    pub name: HeaderName,
    pub value: HeaderValue,
    is_credential: bool,
    /// The log has told of a request that went without it.
    was_withheld: Arc<AtomicBool>,
}

impl Header {
    pub fn new(hosts: &[HostPattern], name: &str, value: &str, is_credential: bool) -> Result<Self, String> {
        let name: HeaderName =
            name.trim().parse().map_err(|_| "a header's name takes letters, digits and dashes, as in X-Team")?;
        if is_reserved(name.as_str()) {
            let instead = if name == "cookie" { "give cookies with --storage-state" } else { "leave it out" };
            return Err(format!("the header {name} is the browser's own to set; {instead}"));
        }
        if hosts.is_empty() {
            return Err(format!("the header {name} needs a host"));
        }
        let mut value = HeaderValue::from_bytes(value.trim().as_bytes()).map_err(|_| {
            format!("the value of the header {name} has a line break or a control character; remove it")
        })?;
        value.set_sensitive(is_credential);
        Ok(Self { hosts: hosts.into(), name, value, is_credential, was_withheld: Arc::default() })
    }

    fn may_go(&self, url: &Url, asker: &Asker) -> bool {
        let is_own = |page: &Url| is_secure(page) && (fit(&self.hosts, page).is_some() || site(page) == site(url));
        let why = match asker {
            _ if !self.is_credential => return true,
            _ if !is_secure(url) => "a credential goes only over https",
            Asker::User => return true,
            Asker::Page(page) if page.as_ref().is_some_and(is_own) => return true,
            // An API that wants a token often lets any site read its answers, since no browser adds one by itself.
            Asker::Page(_) => "another site asked; list that site among the header's hosts if it may",
        };
        if !self.was_withheld.swap(true, Ordering::Relaxed) {
            tracing::warn!("a request to {} went without {}: {why}", url.host_str().unwrap_or_default(), self.name);
        }
        false
    }
}

#[derive(Clone)]
pub struct Login {
    pub hosts: Vec<HostPattern>,
    pub username: String,
    pub password: String,
}

impl Login {
    /// As Basic authentication sends it.
    pub fn encoded(&self) -> String {
        BASE64_STANDARD.encode(format!("{}:{}", self.username, self.password))
    }
}

/// Where two entries compete, the one that names the host more narrowly wins, and then the later.
#[derive(Clone, Default)]
pub struct Access {
    pub headers: Vec<Header>,
    pub logins: Vec<Login>,
}

impl Access {
    pub fn is_empty(&self) -> bool {
        self.headers.is_empty() && self.logins.is_empty()
    }

    pub fn hosts(&self) -> impl Iterator<Item = &HostPattern> {
        self.headers.iter().flat_map(|header| &header.hosts).chain(self.logins.iter().flat_map(|login| &login.hosts))
    }

    /// Whether some host gets a credential in a header of this name.
    #[cfg(feature = "inspect")]
    pub fn is_credential(&self, name: &str) -> bool {
        self.headers.iter().any(|header| header.is_credential && header.name == name)
    }

    pub fn has_headers_for(&self, url: &Url) -> bool {
        self.headers.iter().any(|header| fit(&header.hosts, url).is_some())
    }

    pub fn headers_for(&self, url: &Url, asker: &Asker) -> HeaderMap {
        let mut fitting: Vec<_> = self.headers.iter().filter_map(|one| Some((fit(&one.hosts, url)?, one))).collect();
        fitting.sort_by_key(|(narrowness, _)| *narrowness);
        let chosen: IndexMap<_, _> = fitting.into_iter().map(|(_, header)| (&header.name, header)).collect();
        let going = chosen.into_values().filter(|header| header.may_go(url, asker));
        going.map(|header| (header.name.clone(), header.value.clone())).collect()
    }

    pub fn login_for(&self, url: &Url) -> Option<&Login> {
        let fitting = self.logins.iter().filter_map(|login| Some((fit(&login.hosts, url)?, login)));
        fitting.max_by_key(|(narrowness, _)| *narrowness).map(|(_, login)| login).filter(|_| is_secure(url))
    }

    /// Why a page came with status 401 though we have something for its host. Only a browser answers Digest.
    pub fn why_unauthorized(&self, page: &Snapshot, is_from_browser: bool) -> Option<NetError> {
        let url = page.address().filter(|_| page.status() == Some(401))?;
        let host = url.host_str()?.to_owned();
        let offers = |scheme| page.headers().any(|(name, value)| name == "www-authenticate" && offers(value, scheme));
        let has_login =
            (offers("basic") || offers("digest")) && self.logins.iter().any(|login| fit(&login.hosts, url).is_some());
        let has_header = self.headers.iter().any(|header| header.is_credential && fit(&header.hosts, url).is_some());
        match has_login {
            _ if !is_secure(url) => (has_login || has_header).then_some(NetError::CredentialsInClear { host }),
            true if is_from_browser || offers("basic") => Some(NetError::Credentials { host }),
            true => Some(NetError::Digest { host }),
            false => None,
        }
    }
}

/// Whether a `WWW-Authenticate` header has a challenge of this scheme.
pub(super) fn offers(challenges: &str, scheme: &str) -> bool {
    challenges
        .split([',', '\n'])
        .filter_map(|part| part.split_whitespace().next())
        .any(|word| word.eq_ignore_ascii_case(scheme))
}

/// How narrowly these hosts name that of an address, if they do.
fn fit(hosts: &[HostPattern], url: &Url) -> Option<usize> {
    let host = url.host()?;
    hosts.iter().filter(|pattern| pattern.matches(&host)).map(HostPattern::narrowness).max()
}

/// Whether no one on the way can read what is sent there: it is on https, or on loopback.
pub fn is_secure(url: &Url) -> bool {
    url.scheme() == "https"
        || url.host().is_some_and(|host| match host {
            Host::Domain(name) => name.rsplit('.').next() == Some("localhost"),
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        })
}

/// The registrable domain of an address, or else its host.
pub fn site(url: &Url) -> Option<&str> {
    url.domain().and_then(crate::text::registered_domain).or(url.host_str())
}
