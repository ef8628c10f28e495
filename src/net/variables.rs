//! The proxies that the environment names, read as curl reads them.

use url::Host;

use super::{HostPattern, Proxy};

/// `HTTPS_PROXY`, `HTTP_PROXY`, `ALL_PROXY` and `NO_PROXY`, in either case. The default is those of this process.
#[derive(Debug, Clone)]
pub struct ProxyVariables {
    /// One that names no usable proxy is kept as its fault, so that its traffic does not go round it.
    http: Option<Result<Proxy, String>>,
    https: Option<Result<Proxy, String>>,
    exempt: Vec<Exemption>,
}

/// An entry of `NO_PROXY`. `None` stands for any.
#[derive(Debug, Clone)]
struct Exemption {
    hosts: Option<HostPattern>,
    port: Option<u16>,
}

impl Default for ProxyVariables {
    fn default() -> Self {
        Self::read(|name| Some(std::env::var_os(name)?.to_string_lossy().into_owned()))
    }
}

impl ProxyVariables {
    /// As if none were set.
    pub fn none() -> Self {
        Self::read(|_| None)
    }

    pub(super) fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: String| variable(&name).filter(|value| !value.trim().is_empty()).map(|value| (name, value));
        let either = |name: &str| set(name.to_ascii_lowercase()).or_else(|| set(name.to_owned()));
        let proxy = |name: &str| {
            let (name, value) = either(name).or_else(|| either("ALL_PROXY"))?;
            Some(value.trim().parse::<Proxy>().map_err(|why| format!("{name} is wrong: {why}")))
        };
        let (_, exempt) = either("NO_PROXY").unwrap_or_default();
        let exempt = exempt.split([',', ';', ' ']).filter_map(Exemption::parse).collect();
        Self { http: proxy("HTTP_PROXY"), https: proxy("HTTPS_PROXY"), exempt }
    }

    /// The proxy for a connection, or what is wrong with its variable.
    pub(super) fn choose(&self, host: &Host, port: u16, is_tunnel: bool) -> Option<&Result<Proxy, String>> {
        let covers = |entry: &Exemption| {
            entry.port.is_none_or(|own| own == port) && entry.hosts.as_ref().is_none_or(|hosts| hosts.matches(host))
        };
        let proxy = match (is_tunnel, port) {
            (false, _) => self.http.as_ref(),
            // A WebSocket without TLS.
            (true, 80) => self.https.as_ref().or(self.http.as_ref()),
            (true, _) => self.https.as_ref(),
        };
        proxy.filter(|_| !self.exempt.iter().any(covers))
    }
}

impl Exemption {
    fn parse(entry: &str) -> Option<Self> {
        if entry == "*" {
            return Some(Self { hosts: None, port: None });
        }
        let (hosts, port) = match entry.parse() {
            Ok(hosts) => (hosts, None),
            Err(_) => {
                let (hosts, port) = entry.rsplit_once(':')?;
                (hosts.parse().ok()?, Some(port.parse().ok()?))
            }
        };
        Some(Self { hosts: Some(hosts), port })
    }
}
