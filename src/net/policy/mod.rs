//! Judges whether a host may be connected to, and at which addresses.

mod hosts;
mod ranges;
mod resolver;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use url::{Host, Url};

use ranges::{Class, classify, may_be_made_up, unwrapped};
use resolver::SystemResolver;

use super::{NetError, NetOptions, Proxy, ProxyVariables};

pub use hosts::HostPattern;
pub use resolver::Resolver;

const LOOKUP_TIMEOUT: Duration = Duration::from_secs(10);
/// Endings that never name a public host: those of RFC 6762, RFC 8375 and ICANN, and those that routers hand out.
const LOCAL_ENDINGS: [&str; 7] = [".local", ".internal", ".home.arpa", ".home", ".corp", ".lan", ".localdomain"];
/// A name that is sure to be public (RFC 2606). It is only ever looked up.
const PUBLIC_NAME: &str = "example.com";
/// Metadata services that go by name. A proxy would resolve these where we cannot see.
const METADATA_NAMES: [&str; 9] = [
    "metadata",
    "metadata.google.internal",
    "metadata.goog",
    "instance-data",
    "instance-data.ec2.internal",
    "metadata.tencentyun.com",
    "api.metadata.cloud.ibm.com",
    "metadata.platformequinix.com",
    "metadata.packet.net",
];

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
    /// The proxy that the connection must go through.
    pub proxy: Option<Proxy>,
}

/// The rules on where a connection may go.
#[derive(Debug)]
pub struct Policy {
    allow_local: bool,
    allow_hosts: Vec<HostPattern>,
    deny_hosts: Vec<HostPattern>,
    proxy: Option<Proxy>,
    proxy_variables: ProxyVariables,
    resolver: Arc<dyn Resolver>,
}

impl Policy {
    pub fn new(options: &NetOptions) -> Self {
        Self {
            allow_local: options.allow_local,
            allow_hosts: options.allow_hosts.clone(),
            deny_hosts: options.deny_hosts.clone(),
            proxy: options.proxy.clone(),
            proxy_variables: options.proxy_variables.clone(),
            resolver: options.resolver.clone().unwrap_or_else(|| Arc::new(SystemResolver)),
        }
    }

    /// Judges an address ahead of time, for a clear answer. The guard judges it again when it connects.
    pub async fn check(&self, url: &Url) -> Result<Reach, NetError> {
        let port = url.port_or_known_default().unwrap_or_default();
        Ok(self.clear(&web_host(url)?, port, url.scheme() == "https").await?.reach)
    }

    /// Judges the host of a cookie, stored data or a plan, with no lookup. With a leading dot, an allowed subdomain will do.
    #[cfg(any(feature = "storage", feature = "plans"))]
    pub async fn check_name(&self, domain: &str) -> Result<(), NetError> {
        let (name, named) = (domain.trim_start_matches('.'), || domain.to_owned());
        let host =
            Host::parse(name).map_err(|cause| NetError::Unresolved { host: named(), cause: cause.to_string() })?;
        let lists = |pattern: &HostPattern| pattern.matches(&host) || name != domain && pattern.lies_under(name);
        if !matches!(&host, Host::Domain(name) if !is_localhost(name)) {
            self.judge(&host, false).await.map(drop)
        } else if self.deny_hosts.iter().any(|pattern| pattern.matches(&host)) {
            Err(NetError::Denied { host: named() })
        } else if self.allow_hosts.is_empty() || self.allow_hosts.iter().any(lists) {
            Ok(())
        } else {
            Err(NetError::NotAllowed { host: named() })
        }
    }

    /// Judges a connection, and chooses its way out.
    pub(super) async fn clear(&self, host: &Host, port: u16, is_tunnel: bool) -> Result<Cleared, NetError> {
        let named = self.proxy_variables.choose(host, port, is_tunnel);
        let (reach, addresses) = self.judge(host, self.proxy.is_some() || named.is_some()).await?;
        let is_here = |&address: &IpAddr| unwrapped(address).is_loopback() || address.is_unspecified();
        let proxy = match &self.proxy {
            Some(given) => Some(given.clone()),
            None if !addresses.is_empty() && addresses.iter().all(is_here) => None,
            None => named.cloned().transpose().map_err(|cause| NetError::Proxy { host: host.to_string(), cause })?,
        };
        Ok(Cleared { reach, addresses, proxy })
    }

    async fn judge(&self, host: &Host, is_proxied: bool) -> Result<(Reach, Vec<IpAddr>), NetError> {
        let named = || host.to_string();
        let listed = self.allow_hosts.is_empty() || self.allow_hosts.iter().any(|pattern| pattern.matches(host));
        if self.deny_hosts.iter().any(|pattern| pattern.matches(host)) {
            return Err(NetError::Denied { host: named() });
        }
        // Even a lookup carries data out, so an unlisted name gets none.
        if !listed {
            return Err(NetError::NotAllowed { host: named() });
        }
        let (class, addresses) = self.locate(host, is_proxied).await?;
        if addresses.iter().any(|&address| self.deny_hosts.iter().any(|pattern| pattern.holds(address))) {
            return Err(NetError::Denied { host: named() });
        }
        match class {
            Class::Shut => Err(NetError::Shut { host: named() }),
            Class::Local if !self.allow_local => Err(NetError::Local { host: named() }),
            Class::Local => Ok((Reach::Local, addresses)),
            Class::Public => Ok((Reach::Public, addresses)),
        }
    }

    /// A host's addresses, and the class of the least open one.
    async fn locate(&self, host: &Host, is_proxied: bool) -> Result<(Class, Vec<IpAddr>), NetError> {
        let addresses = match host {
            &Host::Ipv4(address) => vec![address.into()],
            &Host::Ipv6(address) => vec![address.into()],
            Host::Domain(name) if is_localhost(name) => vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()],
            Host::Domain(name) if METADATA_NAMES.contains(&name.trim_end_matches('.')) => {
                return Ok((Class::Shut, Vec::new()));
            }
            Host::Domain(name) => match self.look_up(name).await {
                Ok(addresses) => match self.made_up(&addresses, is_proxied).await {
                    Some(made_up) => return Ok((class_by_name(name), made_up)),
                    None => addresses,
                },
                // The name may resolve at the proxy.
                Err(_) if is_proxied => return Ok((class_by_name(name), Vec::new())),
                Err(cause) => return Err(NetError::Unresolved { host: name.clone(), cause }),
            },
        };
        Ok((addresses.iter().copied().map(classify).max().unwrap_or(Class::Shut), addresses))
    }

    /// The addresses that a proxy has made up for a name, if it has. They say nothing of where the host lies.
    ///
    /// Some networks put real machines in that range, so it counts only where a proxy is known to be at work: one is
    /// set, or a public name gets such an address too.
    async fn made_up(&self, addresses: &[IpAddr], is_proxied: bool) -> Option<Vec<IpAddr>> {
        let (made_up, others): (Vec<IpAddr>, Vec<IpAddr>) = addresses.iter().partition(|&&own| may_be_made_up(own));
        // Such a proxy takes its IPv6 addresses from a local range of the user's choice. They are left unused.
        if made_up.is_empty() || others.iter().any(|&other| other.is_ipv4() || classify(other) == Class::Shut) {
            return None;
        }
        let is_at_work = is_proxied || self.look_up(PUBLIC_NAME).await.ok()?.into_iter().any(may_be_made_up);
        is_at_work.then_some(made_up)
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
