//! Patterns that name hosts.

use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;
use url::Host;

use super::ranges::unwrapped;

/// A set of hosts: `example.com` with its subdomains, `*.example.com` for the subdomains alone,
/// `=example.com` for that host alone, an IP address, or a CIDR range.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HostPattern(Pattern);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Pattern {
    Name { name: String, itself: bool, subdomains: bool },
    Range(IpNet),
}

impl HostPattern {
    pub(crate) fn matches(&self, host: &Host<impl AsRef<str>>) -> bool {
        match (host, &self.0) {
            (Host::Domain(host), Pattern::Name { name, itself, subdomains }) => {
                match host.as_ref().trim_end_matches('.').strip_suffix(name) {
                    Some("") => *itself,
                    Some(prefix) => *subdomains && prefix.ends_with('.'),
                    None => false,
                }
            }
            (Host::Domain(_), Pattern::Range(_)) => false,
            (&Host::Ipv4(address), _) => self.holds(address.into()),
            (&Host::Ipv6(address), _) => self.holds(address.into()),
        }
    }

    /// Whether it names every host that another does.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Pattern::Range(range), Pattern::Range(other)) => range.contains(other),
            (Pattern::Name { name: own, subdomains: all, .. }, Pattern::Name { name, itself, subdomains }) => {
                let is_below = name == own || name.ends_with(&format!(".{own}"));
                (!itself || self.matches(&Host::Domain(name))) && (!subdomains || *all && is_below)
            }
            _ => false,
        }
    }

    /// Of two patterns that match one host, it is greater for the one that names fewer.
    pub(crate) fn narrowness(&self) -> usize {
        match &self.0 {
            Pattern::Name { name, itself, subdomains } => 2 * name.len() + usize::from(!(*itself && *subdomains)),
            Pattern::Range(range) => range.prefix_len().into(),
        }
    }

    /// A pattern with `*` that fits each address on these hosts, and others too.
    pub(crate) fn wildcard(&self) -> String {
        match &self.0 {
            Pattern::Name { name, .. } => format!("*{name}*"),
            Pattern::Range(IpNet::V4(range)) if range.prefix_len() == 32 => format!("*{}*", range.addr()),
            Pattern::Range(_) => "*".into(),
        }
    }

    /// Whether it names hosts under this domain.
    #[cfg(any(feature = "storage", feature = "plans"))]
    pub(super) fn lies_under(&self, domain: &str) -> bool {
        matches!(&self.0, Pattern::Name { name, .. } if name == domain || name.ends_with(&format!(".{domain}")))
    }

    pub(super) fn holds(&self, address: IpAddr) -> bool {
        matches!(&self.0, Pattern::Range(range) if range.contains(&address) || range.contains(&unwrapped(address)))
    }
}

impl FromStr for HostPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if let Ok(range) = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from)) {
            return Ok(Self(Pattern::Range(range)));
        }
        let (name, itself, subdomains) = match (text.strip_prefix("*."), text.strip_prefix('=')) {
            (Some(name), _) => (name, false, true),
            (_, Some(name)) => (name, true, false),
            _ => (text, true, true),
        };
        match Host::parse(name.trim_matches('.')) {
            Ok(Host::Domain(name)) if !name.contains('*') => Ok(Self(Pattern::Name { name, itself, subdomains })),
            Ok(Host::Ipv4(address)) => Ok(Self(Pattern::Range(IpAddr::from(address).into()))),
            Ok(Host::Ipv6(address)) => Ok(Self(Pattern::Range(IpAddr::from(address).into()))),
            _ => Err(format!(
                "`{text}` is not a host; write example.com, *.example.com, an IP address or a CIDR range, \
                 with no scheme, port or path"
            )),
        }
    }
}
