//! Which browser to use, and what it may do.

use std::path::PathBuf;
use std::time::Duration;

use crate::Limits;
use crate::browser::{CdpHeader, Remote};
use crate::driver::answer::{LiveError, Result};
use crate::driver::privacy::Secrets;
use crate::emulation::Emulation;
use crate::net::NetOptions;

/// Which browser to use, and what it may do.
#[derive(Debug, Clone)]
pub struct BrowserOptions {
    /// Where the browser may go.
    pub net: NetOptions,
    /// The program to start. By default one is looked for, or else downloaded.
    pub chrome: Option<PathBuf>,
    /// More flags for that program.
    pub chrome_args: Vec<String>,
    /// The program of `--engine lightpanda`. By default it is looked for on the `PATH`.
    #[cfg(feature = "lightpanda")]
    pub lightpanda: Option<PathBuf>,
    /// A running browser to attach to in place of starting one. It is never closed.
    pub cdp_url: Option<String>,
    /// Sent to `cdp_url`'s origin, and to no other.
    pub cdp_headers: Vec<CdpHeader>,
    /// Without `cdp_url`, attaches to the browser that the person has open, and waits while they approve.
    pub auto_connect: bool,
    /// The user data folder of that browser. By default the usual ones are searched.
    pub user_data_dir: Option<PathBuf>,
    /// Shows the window.
    pub headed: bool,
    /// The device, language, place and so on that each session starts with.
    pub emulation: Emulation,
    /// A profile folder to keep, with its logins. By default the profile is thrown away.
    pub profile: Option<PathBuf>,
    /// By default, banners are rejected in a throwaway profile and left alone in the user's own.
    pub consent: Option<Consent>,
    /// The only folder whose files may be uploaded.
    pub upload_dir: Option<PathBuf>,
    /// Where downloads are saved. With it, a file whose address is opened is saved and not read, unless it is a PDF.
    pub download_dir: Option<PathBuf>,
    /// Where they are saved without that: by default `pagelens` in the user's Downloads. With neither, they fail.
    pub default_download_dir: Option<PathBuf>,
    /// Bytes in `default_download_dir`, or of what one session has saved in `download_dir`.
    pub max_download_bytes: u64,
    /// The only folder where tools keep files by name: storage states and plans.
    #[cfg(any(feature = "storage", feature = "plans"))]
    pub save_dir: Option<PathBuf>,
    /// What each session starts from, in place of a kept profile's or an attached browser's cookies.
    #[cfg(feature = "storage")]
    pub storage_state: Option<crate::browser::StorageState>,
    /// A file for the requests of all sessions, as a HAR with credentials blanked. [`Browser::finish`](crate::Browser::finish) writes it.
    #[cfg(feature = "inspect")]
    pub har: Option<PathBuf>,
    /// How long one call may take.
    pub timeout: Duration,
    /// What `{{secret:NAME}}` stands for when it is typed.
    pub secrets: Secrets,
    /// Lets the `inspect` toolset run scripts that a client wrote.
    pub allow_evaluate: bool,
    /// How large a page may be.
    pub limits: Limits,
    /// Tabs in a session. Each may cost a browser process.
    pub max_tabs: usize,
    /// Characters in a value to type or select.
    pub max_value_chars: usize,
    /// Bytes of text in the answer to one call.
    pub max_answer_bytes: usize,
    /// When tabs move to a fresh browser context. By default they never do.
    pub recycling: Option<Recycling>,
}

impl Default for BrowserOptions {
    fn default() -> Self {
        Self {
            net: NetOptions::default(),
            chrome: None,
            chrome_args: Vec::new(),
            #[cfg(feature = "lightpanda")]
            lightpanda: None,
            cdp_url: None,
            cdp_headers: Vec::new(),
            auto_connect: false,
            user_data_dir: None,
            headed: false,
            emulation: Emulation::default(),
            profile: None,
            consent: None,
            upload_dir: None,
            download_dir: None,
            default_download_dir: users_downloads().map(|folder| folder.join(env!("CARGO_PKG_NAME"))),
            max_download_bytes: 2 << 30,
            #[cfg(any(feature = "storage", feature = "plans"))]
            save_dir: None,
            #[cfg(feature = "storage")]
            storage_state: None,
            #[cfg(feature = "inspect")]
            har: None,
            timeout: Duration::from_secs(30),
            secrets: Secrets::default(),
            allow_evaluate: false,
            limits: Limits::default(),
            max_tabs: 16,
            max_value_chars: 100_000,
            max_answer_bytes: 8 << 20,
            recycling: None,
        }
    }
}

fn users_downloads() -> Option<PathBuf> {
    // A Linux server has no desktop to name one.
    dirs::download_dir().or_else(|| Some(dirs::home_dir()?.join("Downloads")))
}

impl BrowserOptions {
    pub(in crate::driver) fn check_value(&self, value: &str) -> Result<()> {
        let limit = self.max_value_chars;
        match value.chars().nth(limit) {
            Some(_) => Err(LiveError::invalid(format!(
                "The value is longer than the limit of {limit} characters (--max-value-chars). Give a shorter one."
            ))),
            None => Ok(()),
        }
    }

    pub(in crate::driver) fn has_own_profile(&self) -> bool {
        #[cfg(feature = "storage")]
        if self.storage_state.is_some() {
            return false;
        }
        self.profile.is_some() || self.attaches()
    }

    /// Whether the browser is one that runs already.
    pub(crate) fn attaches(&self) -> bool {
        self.cdp_url.is_some() || self.auto_connect
    }

    pub(super) fn remote(&self) -> Option<Remote> {
        match self.cdp_url.clone() {
            Some(address) => Some(Remote::At { address, headers: self.cdp_headers.clone() }),
            None => self.auto_connect.then(|| Remote::Open { folder: self.user_data_dir.clone() }),
        }
    }
}

/// What to do about a cookie banner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Consent {
    /// Refuse all that can be refused.
    Reject,
    /// Accept all.
    Accept,
    /// Leave the banner to the caller.
    Leave,
}

/// When a session's tab moves to a fresh browser context, taking its cookies and web storage along.
#[derive(Debug, Clone, Copy)]
pub struct Recycling {
    /// After this many pages.
    pub navigations: usize,
    /// Or after this long.
    pub age: Duration,
}
