//! The shared flags that say which browser to use and what it may do.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;

use super::attach::AttachFlags;
use super::secrets::SecretFlags;
use crate::{BrowserOptions, Consent};

#[derive(clap::Args)]
#[command(next_help_heading = "Browser options")]
pub struct BrowserFlags {
    #[command(flatten)]
    pub attach: AttachFlags,
    /// One more flag for Chromium, as in --chrome-arg=--lang=de. Repeatable
    #[arg(long, global = true, value_name = "FLAG", env = "PAGELENS_CHROME_ARG", allow_hyphen_values = true)]
    chrome_arg: Vec<String>,
    /// Show the browser's window
    #[arg(long, global = true, env = "PAGELENS_HEADED", value_parser = BoolishValueParser::new())]
    headed: bool,
    /// Keep the browser's profile, with its logins, in this folder
    #[arg(long, global = true, value_name = "DIR", env = "PAGELENS_PROFILE", conflicts_with = "cdp_url")]
    #[cfg_attr(feature = "storage", arg(conflicts_with = "storage_state"))]
    profile: Option<PathBuf>,
    /// What to do about cookie banners [default: reject, but leave with --profile and in an attached browser]
    #[arg(long, global = true, value_enum, env = "PAGELENS_CONSENT")]
    consent: Option<Consent>,
    /// The only folder whose files may be uploaded
    #[arg(long, global = true, value_name = "DIR", env = "PAGELENS_UPLOAD_DIR")]
    upload_dir: Option<PathBuf>,
    /// Save downloads in this folder [default: pagelens in your Downloads]
    #[arg(long, global = true, value_name = "DIR", env = "PAGELENS_DOWNLOAD_DIR")]
    download_dir: Option<PathBuf>,
    /// The only folder where tools keep storage states and plans, by name
    #[cfg(any(feature = "storage", feature = "plans"))]
    #[arg(long, global = true, value_name = "DIR", env = "PAGELENS_SAVE_DIR")]
    save_dir: Option<PathBuf>,
    /// Start from the cookies and local storage in this file, in Playwright's storageState format
    #[cfg(feature = "storage")]
    #[arg(long, global = true, value_name = "FILE", env = "PAGELENS_STORAGE_STATE")]
    #[arg(value_parser = |path: &str| crate::StorageState::load(path.as_ref()))]
    storage_state: Option<crate::StorageState>,
    #[command(flatten)]
    secrets: SecretFlags,
    /// Tabs in a session
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_TABS", help_heading = "Limits", default_value_t = BrowserOptions::default().max_tabs)]
    max_tabs: usize,
    /// Characters in a value to type or select
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_VALUE_CHARS", help_heading = "Limits", default_value_t = BrowserOptions::default().max_value_chars)]
    max_value_chars: usize,
    /// Bytes of text in a server's answer
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_ANSWER_BYTES", help_heading = "Limits", default_value_t = BrowserOptions::default().max_answer_bytes)]
    max_answer_bytes: usize,
    /// Bytes in the default download folder, or of one session's files in --download-dir
    #[arg(long, global = true, value_name = "N", env = "PAGELENS_MAX_DOWNLOAD_BYTES", help_heading = "Limits", default_value_t = BrowserOptions::default().max_download_bytes)]
    max_download_bytes: u64,
    /// How long one call or page may take
    #[arg(long, global = true, value_name = "SECONDS", env = "PAGELENS_TIMEOUT")]
    #[arg(default_value_t = BrowserOptions::default().timeout.as_secs(), value_parser = clap::value_parser!(u64).range(1..=3600))]
    timeout: u64,
}

impl BrowserFlags {
    /// Refuses the flags without which `--no-browser` would get a signed-out page, and warns of the others that it ignores.
    pub fn check_plain_fetch(&self) -> Result<(), String> {
        self.check_without_browser("--no-browser")
            .map_err(|flag| format!("a plain fetch sends no cookies; leave out --no-browser or {flag}"))
    }

    /// Warns of the flags that are idle with `what`, a flag or a command. Fails with one that would have brought cookies.
    pub fn check_without_browser(&self, what: &str) -> Result<(), String> {
        let logins = [
            ("--profile", self.profile.is_some()),
            (self.attach.given().unwrap_or_default(), self.attach.given().is_some()),
            #[cfg(feature = "storage")]
            ("--storage-state", self.storage_state.is_some()),
        ];
        if let Some((flag, _)) = logins.iter().find(|(_, is_given)| *is_given) {
            return Err(flag.to_string());
        }
        let others = [
            ("--chrome-arg", !self.chrome_arg.is_empty()),
            ("--headed", self.headed),
            ("--consent", self.consent.is_some()),
            ("--download-dir", self.download_dir.is_some()),
            ("--secrets", !self.secrets.0.hide_nothing() && self.secrets.0.access().is_empty()),
        ];
        for (flag, _) in others.iter().filter(|(_, is_given)| *is_given) {
            tracing::warn!("{flag} has no effect with {what}");
        }
        Ok(())
    }

    pub fn options(&self) -> BrowserOptions {
        BrowserOptions {
            chrome_args: self.chrome_arg.clone(),
            headed: self.headed,
            profile: self.profile.clone(),
            consent: self.consent,
            upload_dir: self.upload_dir.clone(),
            download_dir: self.download_dir.clone(),
            #[cfg(any(feature = "storage", feature = "plans"))]
            save_dir: self.save_dir.clone(),
            #[cfg(feature = "storage")]
            storage_state: self.storage_state.clone(),
            secrets: self.secrets.0.clone(),
            max_tabs: self.max_tabs,
            max_value_chars: self.max_value_chars,
            max_answer_bytes: self.max_answer_bytes,
            max_download_bytes: self.max_download_bytes,
            timeout: Duration::from_secs(self.timeout),
            ..self.attach.options()
        }
    }
}
