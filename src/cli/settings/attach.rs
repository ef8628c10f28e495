//! The shared flags that name a browser which runs already.

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::BoolishValueParser;

use super::quietly::Quietly;
use crate::{BrowserOptions, CdpHeader};

#[derive(clap::Args)]
#[command(next_help_heading = "Browser options")]
pub struct AttachFlags {
    /// Attach to the Chrome that is open, once chrome://inspect/#remote-debugging is turned on in it
    #[arg(long, global = true, env = "PAGELENS_AUTO_CONNECT", value_parser = BoolishValueParser::new())]
    #[arg(conflicts_with_all = ["cdp_url", "headed", "profile"])]
    auto_connect: bool,
    /// The user data folder of the browser that --auto-connect is to find [default: the usual ones]
    #[arg(long, global = true, value_name = "DIR", env = "PAGELENS_USER_DATA_DIR", requires = "auto_connect")]
    user_data_dir: Option<PathBuf>,
    /// Attach to a running browser by its http(s) or ws(s) address. It is never closed
    #[arg(long, global = true, value_name = "URL", env = "PAGELENS_CDP_URL", hide_env_values = true)]
    #[arg(conflicts_with = "headed")]
    cdp_url: Option<String>,
    /// A header for --cdp-url, as 'Name: value'. Repeatable
    #[arg(long, global = true, value_name = "HEADER", env = "PAGELENS_CDP_HEADER", hide_env_values = true)]
    #[arg(requires = "cdp_url", value_delimiter = '\n', value_parser = Quietly(CdpHeader::from_str))]
    cdp_header: Vec<CdpHeader>,
}

impl AttachFlags {
    /// The flag by which pagelens attaches, if it does.
    pub fn given(&self) -> Option<&'static str> {
        self.cdp_url.as_ref().map(|_| "--cdp-url").or(self.auto_connect.then_some("--auto-connect"))
    }

    pub fn options(&self) -> BrowserOptions {
        BrowserOptions {
            auto_connect: self.auto_connect,
            user_data_dir: self.user_data_dir.clone(),
            cdp_url: self.cdp_url.clone(),
            cdp_headers: self.cdp_header.clone(),
            ..BrowserOptions::default()
        }
    }
}
