//! Reads an address as people write it.

use url::Url;

use crate::driver::answer::{LiveError, Result};

/// One with no scheme is taken as https.
pub fn address(written: &str) -> Result<Url> {
    let written = written.trim();
    let host = written.split(['/', '?', '#']).next().unwrap_or_default();
    let is_bare = match host.split_once(':') {
        Some((_, port)) => port.parse::<u16>().is_ok(),
        None => host.contains('.') && !host.starts_with('.'),
    };
    Url::parse(&if is_bare { format!("https://{written}") } else { written.to_owned() }).map_err(|error| {
        LiveError::invalid(format!("That is no web address ({error}). Give one such as https://example.com/."))
    })
}
