//! `pagelens serve --protocol awp`.

use tokio_util::sync::CancellationToken;

use super::Arguments;
use crate::awp::Awp;
use crate::cli::{Failure, Settings};
use crate::{Browser, BrowserOptions, Toolset};

pub async fn serve(browser: &Browser, arguments: &Arguments, stop: CancellationToken) -> Result<(), Failure> {
    Ok(crate::http::serve_sockets(&arguments.http, browser, Awp::new(browser, arguments.http.quotas()), stop).await?)
}

pub fn options(arguments: &Arguments, settings: &Settings) -> Result<BrowserOptions, Failure> {
    settings.har.refuse_with("--protocol awp")?;
    if arguments.tools != [Toolset::Core] {
        return Err(Failure::Usage("--protocol awp offers no toolsets; leave out --tools".into()));
    }
    // Its rules are the routes of that toolset, and a mocked script needs the same leave.
    let options = arguments.scripts.options(&[Toolset::Inspect], settings);
    Ok(BrowserOptions { recycling: Some(arguments.http.recycling()), ..options })
}
