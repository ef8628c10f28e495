//! What every process that offers tools needs around them: its browser, its threads, and an end on a signal.

use tokio_util::sync::CancellationToken;

use super::allocator;
use crate::cli::{Failure, Settings};
use crate::{Browser, BrowserOptions, Toolset};

#[derive(clap::Args)]
pub struct ScriptFlags {
    /// Let the inspect toolset run scripts that the client wrote
    #[cfg(feature = "inspect")]
    #[arg(long, env = "PAGELENS_ALLOW_EVALUATE", value_parser = clap::builder::BoolishValueParser::new())]
    allow_evaluate: bool,
}

impl ScriptFlags {
    /// For the browser behind these toolsets.
    #[cfg_attr(not(feature = "inspect"), allow(unused_variables, unused_mut))]
    pub fn options(&self, toolsets: &[Toolset], settings: &Settings) -> BrowserOptions {
        let mut options = settings.browser_options();
        #[cfg(feature = "inspect")]
        if toolsets.contains(&Toolset::Inspect) {
            // Chromium keeps WebMCP from pages unless it is asked for. The user's own flags come later, and win.
            options.chrome_args.insert(0, "--enable-features=WebMCP".into());
            options.allow_evaluate = self.allow_evaluate;
        }
        options
    }
}

/// Runs `work`, and then closes the browser. `is_shared` says that it serves many sessions at once.
pub fn host<T>(
    settings: &Settings,
    options: BrowserOptions,
    is_shared: bool,
    work: impl AsyncFnOnce(&Browser, CancellationToken) -> Result<T, Failure>,
) -> Result<T, Failure> {
    allocator::return_memory_at_once();
    settings.har.check_writable()?;
    let browser = Browser::new(settings.pack_plan().watch()?, options);
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if !is_shared {
        // Pages are read on other threads, and each of these has memory of its own.
        runtime.worker_threads(1);
    }
    let runtime = runtime.enable_all().on_thread_park(allocator::sweep_if_due).build();
    let runtime = runtime.map_err(|cause| Failure::Job(format!("cannot start threads: {cause}")))?;
    let outcome = runtime.block_on(async {
        let outcome = work(&browser, stop_on_signal()?).await;
        browser.finish().await?;
        outcome
    });
    // A thread may still be blocked reading standard input.
    runtime.shutdown_background();
    outcome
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
