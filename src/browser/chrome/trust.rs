//! Has one run of a profile trust the user's authorities.
//!
//! They go in the preference behind the policy `CACertificates`, so Chromium builds and checks each path as for any
//! root. `--ignore-certificate-errors-spki-list` would waive every check for a chain that merely includes the key.

use std::io;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::disk::{self, Access};
use crate::net::CaCert;

const SECTION: &str = "certificates";
const AUTHORITIES: &str = "ca_certificates";
/// Says that the list is ours to take away.
const MARK: &str = "set_by_pagelens";

/// Takes the authorities out of the profile again when it is dropped.
pub struct Trust(PathBuf);

impl Trust {
    /// Also takes out what a run that was killed has left.
    pub fn lend(user_data: &Path, flags: &[String], ca_certs: &[CaCert]) -> io::Result<Option<Self>> {
        let file = preferences_file(user_data, flags);
        set(&file, ca_certs)?;
        Ok((!ca_certs.is_empty()).then(|| Self(file)))
    }
}

impl Drop for Trust {
    fn drop(&mut self) {
        if let Err(error) = set(&self.0, &[]) {
            tracing::warn!("{} still trusts the authorities of --ca-cert: {error}", self.0.display());
        }
    }
}

/// Of the profile that a browser with these flags will open.
pub fn preferences_file(user_data: &Path, flags: &[String]) -> PathBuf {
    let named = flags.iter().rev().find_map(|flag| flag.strip_prefix("--profile-directory="));
    let state = read(&user_data.join("Local State"));
    let folder = named.or(state["profile"]["last_used"].as_str()).unwrap_or("Default");
    user_data.join(folder).join("Preferences")
}

/// Chromium too starts afresh from a file that it cannot read.
fn read(file: &Path) -> Value {
    let value = std::fs::read(file).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    value.filter(Value::is_object).unwrap_or_else(|| json!({}))
}

fn set(file: &Path, ca_certs: &[CaCert]) -> io::Result<()> {
    let mut preferences = read(file);
    let mut section = preferences[SECTION].as_object().cloned().unwrap_or_default();
    if !ca_certs.is_empty() {
        section.insert(AUTHORITIES.into(), ca_certs.iter().map(|own| BASE64_STANDARD.encode(own.der())).collect());
        section.insert(MARK.into(), true.into());
    } else if section.remove(MARK).is_some() {
        section.remove(AUTHORITIES);
    } else {
        return Ok(());
    }
    preferences[SECTION] = section.into();
    file.parent().map(std::fs::create_dir_all).transpose()?;
    disk::replace(file, preferences.to_string().as_bytes(), Access::Personal)
}
