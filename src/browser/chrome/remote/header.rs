//! A header for the server in front of a browser.

use std::str::FromStr;

use reqwest::header::{HeaderName, HeaderValue};

/// A header to send to `cdp_url`, parsed from `Name: value`. Neither `Debug` nor an error shows its value.
#[derive(Debug, Clone)]
pub struct CdpHeader(pub(super) HeaderName, pub(super) HeaderValue);

impl FromStr for CdpHeader {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        const FORM: &str = "write a header as 'Name: value'";
        let (name, value) = written.split_once(':').ok_or(FORM)?;
        let name = HeaderName::from_str(name.trim()).map_err(|_| FORM)?;
        if matches!(name.as_str(), "connection" | "upgrade" | "sec-websocket-key" | "sec-websocket-version") {
            return Err(format!("the handshake sets `{name}` by itself; leave it out"));
        }
        let mut value = HeaderValue::from_str(value.trim())
            .map_err(|_| format!("the value of `{name}` holds a control character; write it on one line"))?;
        value.set_sensitive(true);
        Ok(Self(name, value))
    }
}
