//! The flags that say where pagelens may go, and how large a page may be.

use std::str::FromStr;

use clap::builder::BoolishValueParser;

use super::quietly::Quietly;
use crate::{CaCert, HostPattern, Limits, NetOptions, Proxy};

#[derive(clap::Args)]
#[command(next_help_heading = "Network")]
pub struct NetFlags {
    /// Open private and loopback addresses too. Cloud metadata addresses stay shut
    #[arg(long, global = true, env = "PAGELENS_ALLOW_LOCAL", value_parser = BoolishValueParser::new())]
    allow_local: bool,
    /// Reach only these hosts: example.com (with its subdomains), *.example.com, =example.com, IP or CIDR. Repeatable
    #[arg(long, global = true, value_name = "HOST", env = "PAGELENS_ALLOW_HOST", value_delimiter = ',')]
    allow_host: Vec<HostPattern>,
    /// Never reach these hosts. Repeatable
    #[arg(long, global = true, value_name = "HOST", env = "PAGELENS_DENY_HOST", value_delimiter = ',')]
    deny_host: Vec<HostPattern>,
    /// Send all traffic through http://HOST:PORT or socks5://HOST:PORT, with USER:PASSWORD@ if needed [default: by HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY]
    #[arg(long, global = true, value_name = "URL", env = "PAGELENS_PROXY", hide_env_values = true, value_parser = Quietly(Proxy::from_str))]
    proxy: Option<Proxy>,
    /// Also trust the certificate authorities in this file, PEM or DER. Repeatable
    #[arg(long, global = true, value_name = "FILE", env = "PAGELENS_CA_CERT")]
    #[arg(value_parser = |path: &str| CaCert::load(path.as_ref()).map(Bundle))]
    ca_cert: Vec<Bundle>,
    /// Open pages whatever robots.txt says
    #[arg(long, global = true, env = "PAGELENS_IGNORE_ROBOTS", value_parser = BoolishValueParser::new())]
    ignore_robots: bool,
    /// Name pagelens in the user agent, and read robots.txt as a crawler does
    #[arg(long, global = true, env = "PAGELENS_BOT_UA", value_parser = BoolishValueParser::new())]
    bot_ua: bool,
}

/// The certificates of one file.
#[derive(Clone)]
struct Bundle(Vec<CaCert>);

impl NetFlags {
    pub fn options(&self) -> NetOptions {
        NetOptions {
            allow_local: self.allow_local,
            allow_hosts: self.allow_host.clone(),
            deny_hosts: self.deny_host.clone(),
            proxy: self.proxy.clone(),
            ca_certs: self.ca_cert.iter().flat_map(|bundle| bundle.0.clone()).collect(),
            ignore_robots: self.ignore_robots,
            bot_ua: self.bot_ua,
            ..NetOptions::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitFlags {
    /// Bytes in a page, before and after gunzip
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_BYTES", default_value_t = Limits::default().bytes as u32, value_parser = clap::value_parser!(u32).range(1..=1 << 30))]
    max_bytes: u32,
    /// Nodes in a page
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_NODES", default_value_t = Limits::default().nodes)]
    max_nodes: usize,
    /// Elements inside one another
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_DEPTH", default_value_t = Limits::default().depth)]
    max_depth: usize,
    /// Pages to read of a PDF
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_PDF_PAGES", default_value_t = Limits::default().pages as u32, value_parser = clap::value_parser!(u32).range(1..))]
    max_pdf_pages: u32,
}

impl LimitFlags {
    pub fn limits(&self) -> Limits {
        let (bytes, pages) = (self.max_bytes as usize, self.max_pdf_pages as usize);
        Limits { bytes, nodes: self.max_nodes, depth: self.max_depth, pages }
    }
}
