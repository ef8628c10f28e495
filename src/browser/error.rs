//! The ways in which a browser fails.

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("could not start Chromium: {0}. `pagelens doctor` says what is missing")]
    Launch(String),
    #[error("could not attach to a browser: {0}")]
    Attach(String),
    #[error("the browser has gone")]
    Disconnected,
    #[error("the tab crashed")]
    Crashed,
    #[error("the tab was closed")]
    Closed,
    #[error("the page does not respond")]
    Unresponsive,
    #[error("a dialog is open and blocks the page; answer it first")]
    Dialog,
    #[error("the page is paused in the debugger; resume it first")]
    Paused,
    #[error("the page replaced the element or its document; try again")]
    Detached,
    #[error("could not load {url}: {reason}. {}", certificate_advice(.reason).unwrap_or("Check the address and the network"))]
    Load { url: String, reason: String },
    #[error("the browser refused {method} ({message}); try again")]
    Protocol { method: &'static str, message: String },
}

/// What to do if Chromium's reason for a failed load is about the server's certificate.
pub(super) fn certificate_advice(reason: &str) -> Option<&'static str> {
    reason.contains("ERR_CERT_").then_some(
        "A certificate must be in date, name its host, and come from an authority of the system or of --ca-cert FILE. \
         An attached browser knows only its own authorities",
    )
}

impl Error {
    /// Whether the page merely moved on under a command, so that a second look may work.
    pub fn is_transient(&self) -> bool {
        matches!(self, Self::Detached | Self::Protocol { .. })
    }
}
