//! The flags of `serve --transport http`, and the combinations that are refused as unsafe.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use clap::value_parser;
use url::Url;

use super::peer::TrustedProxy;
use crate::Recycling;
use crate::mcp::sessions::Quotas;

/// Keys come from the environment only: a flag would show in the process list.
pub const KEYS_VARIABLE: &str = "PAGELENS_API_KEYS";

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "HTTP transport")]
pub struct HttpOptions {
    /// Address to listen on. Any but loopback needs keys in PAGELENS_API_KEYS, separated by commas
    #[arg(long, env = "PAGELENS_HOST", value_name = "IP", value_parser = address, default_value = "127.0.0.1")]
    pub host: IpAddr,
    /// Port to listen on; 0 takes a free one [default: 8000, or 9222 for cdp and awp]
    #[arg(long, env = "PAGELENS_PORT")]
    pub port: Option<u16>,
    /// A name that clients may put in the Host header, besides localhost and IP addresses (repeatable)
    #[arg(long, env = "PAGELENS_PUBLIC_HOST", value_name = "NAME", value_delimiter = ',')]
    pub public_host: Vec<String>,
    /// A web origin whose pages may call this server (repeatable)
    #[arg(long, env = "PAGELENS_CORS_ORIGIN", value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub cors_origin: Vec<String>,
    /// Refuse requests that came neither over TLS 1.3 nor by https through a trusted proxy
    #[arg(long, env = "PAGELENS_REQUIRE_TLS", value_parser = BoolishValueParser::new())]
    pub require_tls: bool,
    /// Certificate chain (PEM) with which to serve TLS 1.3
    #[arg(long, env = "PAGELENS_TLS_CERT", value_name = "FILE", requires = "tls_key")]
    pub tls_cert: Option<PathBuf>,
    /// Private key (PEM) of that certificate
    #[arg(long, env = "PAGELENS_TLS_KEY", value_name = "FILE", requires = "tls_cert")]
    pub tls_key: Option<PathBuf>,
    /// A CIDR range, or `cloudflare`, whose X-Forwarded-* headers are believed (repeatable)
    #[arg(long, env = "PAGELENS_TRUSTED_PROXY", value_name = "CIDR", value_delimiter = ',')]
    pub trusted_proxy: Vec<TrustedProxy>,
    /// Requests a minute for each key
    #[arg(long, env = "PAGELENS_RATE_LIMIT", value_name = "N", default_value_t = 1200, value_parser = value_parser!(u32).range(1..))]
    pub rate_limit: u32,
    /// Bytes in a request's body, or in a WebSocket's message
    #[arg(long, env = "PAGELENS_MAX_BODY_BYTES", value_name = "N", default_value_t = 16 << 20)]
    pub max_body_bytes: usize,
    /// Sessions open at once
    #[arg(long, env = "PAGELENS_MAX_SESSIONS", value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(1..))]
    pub max_sessions: u16,
    /// MCP sessions open at once for one key [default: --max-sessions]
    #[arg(long, env = "PAGELENS_MAX_SESSIONS_PER_KEY", value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub max_sessions_per_key: Option<u16>,
    /// Tool calls in the life of one session
    #[arg(long, env = "PAGELENS_MAX_SESSION_CALLS", value_name = "N", default_value_t = 10_000)]
    pub max_session_calls: u64,
    /// Requests to /v1/map, /v1/extract, /v1/heal and /v1/compress worked on at once
    #[arg(long, env = "PAGELENS_MAX_MAPS", value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(1..))]
    pub max_maps: u16,
    /// Seconds without a request after which a session is destroyed
    #[arg(long, env = "PAGELENS_SESSION_IDLE", value_name = "SECONDS", default_value_t = 900, value_parser = value_parser!(u32).range(1..))]
    pub session_idle: u32,
    /// Pages after which a tab moves to a fresh browser context, keeping its logins
    #[arg(long, env = "PAGELENS_RECYCLE_NAVIGATIONS", value_name = "N", default_value_t = 100)]
    recycle_navigations: usize,
    /// Seconds after which it does so at its next page
    #[arg(long, env = "PAGELENS_RECYCLE_AGE", value_name = "SECONDS", default_value_t = 1800)]
    recycle_age: u32,
    /// Seconds that calls in progress get to finish after SIGTERM
    #[arg(long, env = "PAGELENS_DRAIN_TIMEOUT", value_name = "SECONDS", default_value_t = 30)]
    pub drain_timeout: u32,
    /// This server's name among replicas. Its session ids start with it, for a load balancer to route by
    #[arg(long, env = "PAGELENS_REPLICA", value_name = "NAME", value_parser = replica)]
    pub replica: Option<String>,
    /// Also speak MCP 2026-07-28, whose clients then name a session in every call. It works over stdio too
    #[arg(long, env = "PAGELENS_SESSION_HANDLES", value_parser = BoolishValueParser::new())]
    pub session_handles: bool,
    #[cfg(feature = "heal")]
    #[command(flatten)]
    pub model: crate::heal::ModelFlags,
}

impl HttpOptions {
    pub fn recycling(&self) -> Recycling {
        Recycling { navigations: self.recycle_navigations, age: Duration::from_secs(self.recycle_age.into()) }
    }

    pub fn quotas(&self) -> Quotas {
        Quotas {
            sessions: self.max_sessions.into(),
            per_owner: self.max_sessions_per_key.unwrap_or(self.max_sessions).into(),
            calls: self.max_session_calls,
            idle: Duration::from_secs(self.session_idle.into()),
        }
    }

    pub(super) fn check(&self, has_keys: bool) -> Result<(), String> {
        if self.session_handles && self.replica.is_some() {
            return Err("a load balancer cannot route by a handle; leave out --session-handles or --replica".into());
        }
        let is_exposed = !self.host.is_loopback() || !self.public_host.is_empty() || !self.trusted_proxy.is_empty();
        if is_exposed && !has_keys {
            return Err(format!(
                "a server that other machines can reach (--host, --public-host, --trusted-proxy) needs API keys; \
                 put them in {KEYS_VARIABLE}, separated by commas"
            ));
        }
        if self.require_tls && self.tls_cert.is_none() && self.trusted_proxy.is_empty() {
            return Err("--require-tls needs --tls-cert and --tls-key, or a --trusted-proxy that ends TLS".into());
        }
        Ok(())
    }
}

fn address(text: &str) -> Result<IpAddr, String> {
    let text = text.trim_matches(['[', ']']);
    if text == "localhost" {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.parse().map_err(|_| "give an IP address, such as 127.0.0.1 or 0.0.0.0".into())
}

fn origin(text: &str) -> Result<String, String> {
    let url = Url::parse(text).ok().filter(|url| url.has_host() && url.path().len() <= 1 && !text.contains('*'));
    let url = url.ok_or("give one whole origin, such as https://app.example.com, with no path or wildcard")?;
    Ok(url[..url::Position::AfterPort].to_owned())
}

fn replica(text: &str) -> Result<String, String> {
    let is_plain = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    if is_plain { Ok(text.into()) } else { Err("use letters, digits and dashes".into()) }
}
