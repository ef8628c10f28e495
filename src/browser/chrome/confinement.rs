//! Keeps a browser that a guest drives to the web, whatever the guest finds to ask of it.
//!
//! These are the preferences behind Chromium's policies, so the browser itself holds each tab and frame to them.

use std::io;
use std::path::Path;

use serde_json::json;

use super::trust::preferences_file;

/// Writes them into a fresh profile.
pub fn confine(user_data: &Path, flags: &[String]) -> io::Result<()> {
    // `*` leaves out the browser's own pages.
    let blocked = ["*", "file://*", "chrome://*", "chrome-untrusted://*", "devtools://*", "view-source:*"];
    let allowed = ["http://*", "https://*", "data:*", "blob:*", "about:blank"];
    let preferences = json!({
        "policy": {"url_blocklist": blocked, "url_allowlist": allowed},
        // The warning about a certificate has no way past it.
        "ssl": {"error_override_allowed": false},
        // The viewer is an extension, in which a script would have more rights than in a page.
        "plugins": {"always_open_pdf_externally": true},
        // For a context that has not been told its folder yet.
        "download": {"default_directory": user_data.join("downloads").to_string_lossy()},
    });
    let file = preferences_file(user_data, flags);
    file.parent().map(std::fs::create_dir_all).transpose()?;
    std::fs::write(file, preferences.to_string())
}
