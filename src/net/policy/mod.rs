//! Judges whether a host may be connected to, and at which addresses.

mod hosts;
mod ranges;
mod resolver;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use url::{Host, Url};

use ranges::{Class, classify};
use resolver::SystemResolver;

use super::{NetError, NetOptions};

pub use hosts::HostPattern;
pub use resolver::Resolver;

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(10);
/// Special-use endings (RFC 6762, RFC 8375, ICANN) that never name a public host.
const LOCAL_ENDINGS: [&str; 3] = [".local", ".internal", ".home.arpa"];
/// Metadata services that go by name. A proxy would resolve these where we cannot see.
const METADATA_NAMES: [&str; 4] = ["metadata", "metadata.google.internal", "metadata.goog", "instance-data"];

/// Where an allowed host lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Public,
    Local,
}

/// An allowed host. Connect to these addresses only: a second lookup could answer differently.
pub(super) struct Cleared {
    pub reach: Reach,
    /// Empty if the name is left for the upstream proxy to resolve.
    pub addresses: Vec<IpAddr>,
}

/// The rules on where a connection may go.
#[derive(Debug)]
pub struct Policy {
    allow_local: bool,
    allow_hosts: Vec<HostPattern>,
    deny_hosts: Vec<HostPattern>,
    /// Behind a proxy, names that do not resolve here may resolve there.
    proxied: bool,
    resolver: Arc<dyn Resolver>,
}

impl Policy {
    pub fn new(options: &NetOptions) -> Self {
        Self {
            allow_local: options.allow_local,
            allow_hosts: options.allow_hosts.clone(),
            deny_hosts: options.deny_hosts.clone(),
            proxied: options.proxy.is_some(),
            resolver: options.resolver.clone().unwrap_or_else(|| Arc::new(SystemResolver)),
        }
    }

    /// Judges an address ahead of time, for a clear answer. The guard judges it again when it connects.
    pub async fn check(&self, url: &Url) -> Result<Reach, NetError> {
        Ok(self.clear(&web_host(url)?).await?.reach)
    }

    /// Judges the host of a cookie, stored data or a plan, with no lookup. With a leading dot, an allowed subdomain will do.
    #[cfg(any(feature = "storage", feature = "plans"))]
    pub async fn check_name(&self, domain: &str) -> Result<(), NetError> {
        let (name, named) = (domain.trim_start_matches('.'), || domain.to_owned());
        let host =
            Host::parse(name).map_err(|cause| NetError::Unresolved { host: named(), cause: cause.to_string() })?;
        let lists = |pattern: &HostPattern| pattern.matches(&host) || name != domain && pattern.lies_under(name);
        if !matches!(&host, Host::Domain(name) if !is_localhost(name)) {
            self.clear(&host).await.map(drop)
        } else if self.deny_hosts.iter().any(|pattern| pattern.matches(&host)) {
            Err(NetError::Denied { host: named() })
        } else if self.allow_hosts.is_empty() || self.allow_hosts.iter().any(lists) {
            Ok(())
        } else {
            Err(NetError::NotAllowed { host: named() })
        }
    }

    pub(super) async fn clear(&self, host: &Host) -> Result<Cleared, NetError> {
        let named = || host.to_string();
        let listed = self.allow_hosts.is_empty() || self.allow_hosts.iter().any(|pattern| pattern.matches(host));
        if self.deny_hosts.iter().any(|pattern| pattern.matches(host)) {
            return Err(NetError::Denied { host: named() });
        }
        // Even a lookup carries data out, so an unlisted name gets none.
        if !listed {
            return Err(NetError::NotAllowed { host: named() });
        }
        let (class, addresses) = self.locate(host).await?;
        if addresses.iter().any(|&address| self.deny_hosts.iter().any(|pattern| pattern.holds(address))) {
            return Err(NetError::Denied { host: named() });
        }
        match class {
            Class::Shut => Err(NetError::Shut { host: named() }),
            Class::Local if !self.allow_local => Err(NetError::Local { host: named() }),
            Class::Local => Ok(Cleared { reach: Reach::Local, addresses }),
            Class::Public => Ok(Cleared { reach: Reach::Public, addresses }),
        }
    }

    /// A host's addresses, and the class of the least open one.
    async fn locate(&self, host: &Host) -> Result<(Class, Vec<IpAddr>), NetError> {
        let addresses = match host {
            &Host::Ipv4(address) => vec![address.into()],
            &Host::Ipv6(address) => vec![address.into()],
            Host::Domain(name) if is_localhost(name) => vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Host::Domain(name) if METADATA_NAMES.contains(&name.trim_end_matches('.')) => {
                return Ok((Class::Shut, Vec::new()));
            }
            Host::Domain(name) => match self.look_up(name).await {
                Ok(addresses) => addresses,
                Err(_) if self.proxied => return Ok((class_by_name(name), Vec::new())),
                Err(cause) => return Err(NetError::Unresolved { host: name.clone(), cause }),
            },
        };
        Ok((addresses.iter().copied().map(classify).max().unwrap_or(Class::Shut), addresses))
    }

    async fn look_up(&self, name: &str) -> Result<Vec<IpAddr>, String> {
        match tokio::time::timeout(LOOKUP_TIMEOUT, self.resolver.resolve(name)).await {
            Ok(Ok(addresses)) if addresses.is_empty() => Err("it has no address".into()),
            Ok(found) => found.map_err(|error| error.to_string()),
            Err(_) => Err("the lookup timed out".into()),
        }
    }
}

/// The host of an http or https address.
pub(super) fn web_host(url: &Url) -> Result<Host, NetError> {
    match (url.scheme(), url.host()) {
        ("http" | "https", Some(host)) => Ok(host.to_owned()),
        (scheme, _) => Err(NetError::Scheme { scheme: scheme.into() }),
    }
}

/// RFC 6761: these names are loopback, whatever DNS says.
fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

fn class_by_name(name: &str) -> Class {
    let name = name.trim_end_matches('.');
    let local = !name.contains('.') || LOCAL_ENDINGS.iter().any(|ending| name.ends_with(ending));
    if local { Class::Local } else { Class::Public }
}
