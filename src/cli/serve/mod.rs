//! `pagelens serve`: the tools, until its client leaves or a signal comes.

mod allocator;
#[cfg(feature = "awp")]
mod awp;
#[cfg(feature = "cdp")]
mod cdp;
mod hosting;

use std::time::Duration;

use rmcp::service::ServerInitializeError;
use tokio_util::sync::CancellationToken;

use super::{Failure, Settings};
use crate::tools::Toolbox;
use crate::{Advice, Browser, Server, Toolset};
pub use hosting::{ScriptFlags, host, stop_on_signal};

/// How long a cancelled call may take to let go of the session.
const LETTING_GO: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// The sets of tools to offer, separated by commas
    #[arg(long, value_enum, value_delimiter = ',', default_value = "core", env = "PAGELENS_TOOLS")]
    tools: Vec<Toolset>,
    #[command(flatten)]
    scripts: ScriptFlags,
    /// What clients speak
    #[arg(long, value_enum, default_value = "mcp", env = "PAGELENS_PROTOCOL")]
    protocol: Protocol,
    /// How clients connect [default: stdio, or http for cdp and awp]
    #[arg(long, value_enum, env = "PAGELENS_TRANSPORT")]
    transport: Option<Transport>,
    #[cfg(feature = "http")]
    #[command(flatten)]
    http: crate::http::HttpOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Transport {
    /// One client, on standard input and output
    Stdio,
    /// Many clients, by Streamable HTTP at /mcp
    #[cfg(feature = "http")]
    Http,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    /// The Model Context Protocol
    Mcp,
    /// For programs: a JSON line for each call, and one for its typed reply
    Json,
    /// Plasmate's Agent Web Protocol
    #[cfg(feature = "awp")]
    Awp,
    /// The Chrome DevTools Protocol, for Puppeteer and Playwright
    #[cfg(feature = "cdp")]
    Cdp,
}

impl Arguments {
    fn transport(&self) -> Result<Transport, Failure> {
        let only = match self.protocol {
            Protocol::Mcp => return Ok(self.transport.unwrap_or(Transport::Stdio)),
            Protocol::Json => (Transport::Stdio, "--protocol json works over stdio only"),
            #[cfg(feature = "awp")]
            Protocol::Awp => (Transport::Http, "--protocol awp works over a WebSocket only"),
            #[cfg(feature = "cdp")]
            Protocol::Cdp => (Transport::Http, "--protocol cdp works over a WebSocket only"),
        };
        match only {
            (only, _) if self.transport.is_none_or(|asked| asked == only) => Ok(only),
            (_, why) => Err(Failure::Usage(format!("{why}; leave out --transport"))),
        }
    }
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let transport = arguments.transport()?;
    let options = arguments.scripts.options(&arguments.tools, settings);
    let options = match (arguments.protocol, transport) {
        #[cfg(feature = "http")]
        (Protocol::Mcp, Transport::Http) => {
            settings.har.refuse_with("--transport http, whose clients would share the file,")?;
            crate::BrowserOptions { recycling: Some(arguments.http.recycling()), ..options }
        }
        #[cfg(feature = "awp")]
        (Protocol::Awp, _) => awp::options(arguments, settings)?,
        #[cfg(feature = "cdp")]
        (Protocol::Cdp, _) => cdp::options(options, arguments, settings)?,
        _ => options,
    };
    let is_shared = transport != Transport::Stdio;
    host(settings, options, is_shared, async |browser, stop| match (arguments.protocol, transport) {
        (Protocol::Mcp, Transport::Stdio) => over_stdio(browser, arguments, stop).await,
        #[cfg(feature = "http")]
        (Protocol::Mcp, Transport::Http) => over_http(browser, arguments, stop).await,
        #[cfg(feature = "cdp")]
        (Protocol::Cdp, _) => cdp::serve(browser, arguments, stop).await,
        #[cfg(feature = "awp")]
        (Protocol::Awp, _) => awp::serve(browser, arguments, stop).await,
        (Protocol::Json, _) => over_json_lines(browser, arguments, stop).await,
    })
}

async fn over_json_lines(browser: &Browser, arguments: &Arguments, stop: CancellationToken) -> Result<(), Failure> {
    let toolbox = Toolbox::new(browser.session(), &arguments.tools, Advice::plain);
    stop.run_until_cancelled(crate::shell::serve_stdio(&toolbox)).await;
    stop.run_until_cancelled(toolbox.finish()).await;
    toolbox.close().await;
    Ok(())
}

async fn over_stdio(browser: &Browser, arguments: &Arguments, stop: CancellationToken) -> Result<(), Failure> {
    let server = Server::new(browser.session(), &arguments.tools);
    #[cfg(feature = "http")]
    let server = server.with_handles(arguments.http.session_handles.then(|| handled_sessions(browser, arguments)));
    match server.clone().serve_with_ct(rmcp::transport::stdio(), stop).await {
        Ok(service) => drop(service.waiting().await),
        Err(ServerInitializeError::ConnectionClosed(_) | ServerInitializeError::Cancelled) => {}
        Err(error) => return Err(Failure::Job(format!("{error}; `pagelens serve` is for an MCP client to start"))),
    }
    let _ = tokio::time::timeout(LETTING_GO, server.close()).await;
    Ok(())
}

/// The sessions that a client over stdio names by handles. They have the quotas of hosted ones.
#[cfg(feature = "http")]
fn handled_sessions(browser: &Browser, arguments: &Arguments) -> crate::mcp::sessions::Sessions {
    let (browser, toolsets) = (browser.clone(), arguments.tools.clone());
    let new_server = move || Server::new(browser.session(), &toolsets);
    let sessions = crate::mcp::sessions::Sessions::new(arguments.http.quotas(), new_server);
    let swept = sessions.clone();
    tokio::spawn(async move {
        loop {
            swept.sweep().await;
        }
    });
    sessions
}

#[cfg(feature = "http")]
async fn over_http(browser: &Browser, arguments: &Arguments, stop: CancellationToken) -> Result<(), Failure> {
    let (shared, toolsets) = (browser.clone(), arguments.tools.clone());
    let new_server = move || Server::new(shared.isolated_session(), &toolsets);
    Ok(crate::http::serve(&arguments.http, browser, new_server, stop).await?)
}

#[cfg(feature = "http")]
impl From<crate::http::StartError> for Failure {
    fn from(error: crate::http::StartError) -> Self {
        match error {
            crate::http::StartError::Usage(why) => Self::Usage(why),
            crate::http::StartError::Listen(why) => Self::Job(why),
        }
    }
}
