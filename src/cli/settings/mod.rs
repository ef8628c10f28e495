//! The flags that all commands share. Each is also a `PAGELENS_*` variable.

pub mod again;
mod attach;
mod browser;
mod emulation;
mod har;
pub mod logging;
mod network;
mod quietly;
pub mod secrets;

use std::path::PathBuf;

use clap::builder::FalseyValueParser;

use crate::pack::Plan;
use crate::{Browser, BrowserOptions, PackError, Packs};
use browser::BrowserFlags;
pub use emulation::EMULATION;
use emulation::EmulationFlags;
use logging::LogFormat;
use network::{LimitFlags, NetFlags};

/// Separates the folders of one variable, as in `PATH`.
const FOLDER_SEPARATOR: char = if cfg!(windows) { ';' } else { ':' };

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Settings {
    /// A folder of rule packs to lay over the built-in ones. Repeatable
    #[arg(long, global = true, value_name = "DIR", env = "PAGELENS_PACKS", value_delimiter = FOLDER_SEPARATOR)]
    pub packs: Vec<PathBuf>,
    /// Leave out the packs in the user's config folder, pagelens/packs
    #[arg(long, global = true, env = "PAGELENS_NO_USER_PACKS", value_parser = FalseyValueParser::new())]
    no_user_packs: bool,
    /// Leave out all site packs, to see what the generic and platform rules find
    #[arg(long, global = true, env = "PAGELENS_NO_SITES", value_parser = FalseyValueParser::new())]
    no_sites: bool,
    /// The Chrome or Chromium program. By default one is looked for, or else downloaded
    #[arg(long, global = true, value_name = "PATH", env = "PAGELENS_CHROME")]
    pub chrome: Option<PathBuf>,
    /// The program for --engine lightpanda and auto. By default it is looked for on the PATH
    #[cfg(feature = "lightpanda")]
    #[arg(long, global = true, value_name = "FILE", env = "PAGELENS_LIGHTPANDA")]
    pub lightpanda: Option<PathBuf>,
    /// How log lines are written to standard error. PAGELENS_LOG sets the level
    #[arg(long, global = true, value_enum, env = "PAGELENS_LOG_FORMAT", default_value_t)]
    pub log_format: LogFormat,
    #[command(flatten)]
    pub browser: BrowserFlags,
    #[command(flatten)]
    pub emulation: EmulationFlags,
    #[command(flatten)]
    pub har: har::HarFlag,
    #[command(flatten)]
    pub net: NetFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

impl Settings {
    /// The browser that the flags ask for. It starts on first need.
    pub fn browser(&self, packs: Packs) -> Browser {
        Browser::new(packs, self.browser_options())
    }

    pub fn browser_options(&self) -> BrowserOptions {
        BrowserOptions {
            net: self.net.options(),
            limits: self.limits.limits(),
            chrome: self.chrome.clone(),
            #[cfg(feature = "lightpanda")]
            lightpanda: self.lightpanda.clone(),
            emulation: self.emulation.emulation(),
            #[cfg(feature = "inspect")]
            har: self.har.har.clone(),
            ..self.browser.options()
        }
    }

    pub fn packs(&self) -> Result<Packs, PackError> {
        self.pack_plan().load()
    }

    pub fn pack_plan(&self) -> Plan {
        let user_folder = user_folder().filter(|_| !self.no_user_packs);
        Plan { user_folder, folders: self.packs.clone(), no_sites: self.no_sites }
    }
}

/// Where the user's own packs are kept.
pub fn user_folder() -> Option<PathBuf> {
    dirs::config_dir().map(|config| config.join("pagelens/packs"))
}
