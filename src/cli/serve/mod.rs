//! `pagelens serve`: the MCP server, until its client leaves or a signal comes.

mod allocator;

use std::time::Duration;

use rmcp::service::ServerInitializeError;
use tokio_util::sync::CancellationToken;

use super::{Failure, Settings};
use crate::{Browser, BrowserOptions, Server, Toolset};

/// How long a cancelled call may take to let go of the session.
const LETTING_GO: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub struct Arguments {
    /// The sets of tools to offer, separated by commas
    #[arg(long, value_enum, value_delimiter = ',', default_value = "core", env = "PAGELENS_TOOLS")]
    tools: Vec<Toolset>,
    /// Let the inspect toolset run scripts that the client wrote
    #[cfg(feature = "inspect")]
    #[arg(long, env = "PAGELENS_ALLOW_EVALUATE", value_parser = clap::builder::BoolishValueParser::new())]
    allow_evaluate: bool,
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

#[cfg(feature = "inspect")]
impl Arguments {
    fn inspecting(&self, mut options: BrowserOptions) -> BrowserOptions {
        if self.tools.contains(&Toolset::Inspect) {
            // Chromium keeps WebMCP from pages unless it is asked for. The user's own flags come later, and win.
            options.chrome_args.insert(0, "--enable-features=WebMCP".into());
        }
        BrowserOptions { allow_evaluate: self.allow_evaluate, ..options }
    }
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    allocator::return_memory_at_once();
    let recycling = match arguments.transport {
        Transport::Stdio => None,
        #[cfg(feature = "http")]
        Transport::Http => Some(arguments.http.recycling()),
    };
    let options = BrowserOptions { recycling, ..settings.browser_options() };
    #[cfg(feature = "inspect")]
    let options = arguments.inspecting(options);
    let browser = Browser::new(settings.pack_plan().watch()?, options);
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if matches!(arguments.transport, Transport::Stdio) {
        // Pages are read on other threads, and each of these has memory of its own.
        runtime.worker_threads(1);
    }
    let runtime = runtime.enable_all().on_thread_park(allocator::sweep_if_due).build();
    let runtime = runtime.map_err(|cause| Failure::Job(format!("cannot start threads: {cause}")))?;
    let outcome = runtime.block_on(async {
        let outcome = match arguments.transport {
            Transport::Stdio => over_stdio(&browser, arguments, stop_on_signal()?).await,
            #[cfg(feature = "http")]
            Transport::Http => over_http(&browser, arguments, stop_on_signal()?).await,
        };
        browser.close().await;
        outcome
    });
    // A thread may still be blocked reading standard input.
    runtime.shutdown_background();
    outcome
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

/// A token that is cancelled when the process is asked to end.
pub fn stop_on_signal() -> Result<CancellationToken, Failure> {
    let stop = CancellationToken::new();
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        for kind in [SignalKind::terminate(), SignalKind::interrupt(), SignalKind::hangup()] {
            let mut signals =
                signal(kind).map_err(|cause| Failure::Job(format!("cannot listen for signals: {cause}")))?;
            let stop = stop.clone();
            tokio::spawn(async move { signals.recv().await.inspect(|()| stop.cancel()) });
        }
    }
    #[cfg(not(unix))]
    {
        let stop = stop.clone();
        tokio::spawn(async move { tokio::signal::ctrl_c().await.inspect(|()| stop.cancel()) });
    }
    Ok(stop)
}
