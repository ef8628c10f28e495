//! `pagelens serve`: the tools, until its client leaves or a signal comes.

mod allocator;
mod hosting;

use std::time::Duration;

use rmcp::service::ServerInitializeError;
use tokio_util::sync::CancellationToken;

use super::{Failure, Settings};
use crate::tools::Toolbox;
use crate::{Advice, Browser, BrowserOptions, Server, Toolset};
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
    /// How clients connect
    #[arg(long, value_enum, default_value = "stdio", env = "PAGELENS_TRANSPORT")]
    transport: Transport,
    #[cfg(feature = "http")]
    #[command(flatten)]
    http: crate::http::HttpOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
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
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let recycling = match (arguments.transport, arguments.protocol) {
        (Transport::Stdio, _) => None,
        #[cfg(feature = "http")]
        (Transport::Http, Protocol::Mcp) => Some(arguments.http.recycling()),
        #[cfg(feature = "http")]
        (Transport::Http, Protocol::Json) => {
            return Err(Failure::Usage("--protocol json works over stdio only; leave out --transport".into()));
        }
    };
    let options = BrowserOptions { recycling, ..arguments.scripts.options(&arguments.tools, settings) };
    let is_shared = !matches!(arguments.transport, Transport::Stdio);
    if is_shared {
        settings.har.refuse_with("--transport http, whose clients would share the file,")?;
    }
    host(settings, options, is_shared, async |browser, stop| match (arguments.transport, arguments.protocol) {
        (Transport::Stdio, Protocol::Mcp) => over_stdio(browser, arguments, stop).await,
        (Transport::Stdio, Protocol::Json) => over_json_lines(browser, arguments, stop).await,
        #[cfg(feature = "http")]
        (Transport::Http, _) => over_http(browser, arguments, stop).await,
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
    use crate::http::{StartError, serve};
    let (shared, toolsets) = (browser.clone(), arguments.tools.clone());
    let new_server = move || Server::new(shared.isolated_session(), &toolsets);
    serve(&arguments.http, browser, new_server, stop).await.map_err(|error| match error {
        StartError::Usage(why) => Failure::Usage(why),
        StartError::Listen(why) => Failure::Job(why),
    })
}
