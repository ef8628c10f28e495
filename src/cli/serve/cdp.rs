//! `pagelens serve --protocol cdp`, and the flags that it cannot honour.

use std::time::Duration;

use tokio_util::sync::CancellationToken;

use super::Arguments;
use crate::cdp::Endpoint;
use crate::cli::{Failure, Settings};
use crate::http::serve_sockets;
use crate::{Browser, BrowserOptions, Consent, Toolset};

pub async fn serve(browser: &Browser, arguments: &Arguments, stop: CancellationToken) -> Result<(), Failure> {
    let endpoint = Endpoint::new(browser, Duration::from_secs(arguments.http.session_idle.into()));
    Ok(serve_sockets(&arguments.http, browser, endpoint, stop).await?)
}

/// The options as the clients' browsers take them.
pub fn options(options: BrowserOptions, arguments: &Arguments, settings: &Settings) -> Result<BrowserOptions, Failure> {
    settings.har.refuse_with("--protocol cdp")?;
    let attaching = settings.browser.attach.given();
    let has_chrome_arg =
        |start: &str| options.chrome_args.iter().any(|flag| flag.trim_start_matches('-').starts_with(start));
    let refused = [
        (attaching.is_some(), attaching.unwrap_or_default(), "starts a guarded browser for each client"),
        (
            has_chrome_arg("user-data-dir") || has_chrome_arg("remote-debugging"),
            "a --chrome-arg that names a profile or a debugging port",
            "gives each client a browser that no other reaches",
        ),
        (
            !options.secrets.hide_nothing() || !options.secrets.access().is_empty(),
            "--secrets and --header",
            "lets a client read every header and field",
        ),
        (
            !options.emulation.is_none(),
            "--viewport, --device and the other emulation flags",
            "leaves emulation to its clients",
        ),
        (arguments.tools != [Toolset::Core], "--tools", "offers no toolsets"),
    ];
    match refused.into_iter().find(|(is_given, ..)| *is_given) {
        Some((_, flag, why)) => Err(Failure::Usage(format!("--protocol cdp {why}; leave out {flag}"))),
        // To read a page must not press its buttons behind the back of the client's script.
        None => Ok(BrowserOptions { consent: options.consent.or(Some(Consent::Leave)), ..options }),
    }
}
