//! Gets the snapshot of a page that a command names: a file, standard input or an address.

use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use tokio::runtime::Runtime;

use super::{Failure, Settings};
use crate::loader::{Engine, Loader, read_saved};
use crate::net::Visit;
use crate::page::Arrival;
use crate::{Limits, Packs, Snapshot};

/// Whether a page is named by its address. A Windows drive letter is no scheme.
pub fn is_address(page: &str) -> bool {
    url::Url::parse(page).is_ok_and(|url| url.scheme().len() > 1) && !Path::new(page).exists()
}

/// Reads the value of `--url`.
pub fn whole_address(text: &str) -> Result<String, &'static str> {
    url::Url::parse(text).map(|_| text.to_owned()).map_err(|_| "write it whole, as in https://example.com/page")
}

/// The one page of a command, by its argument and its `--url`.
pub enum Named<'a> {
    Address(&'a str),
    /// A path or `-`, and the address that it came from.
    Saved(&'a str, Option<&'a str>),
}

impl<'a> Named<'a> {
    pub fn new(
        page: Option<&'a str>,
        url: Option<&'a str>,
        engine: &EngineFlags,
        settings: &Settings,
    ) -> Result<Self, Failure> {
        match (page, url) {
            (Some(page), _) if !is_address(page) => {
                settings.har.refuse_with("a saved page")?;
                settings.emulation.warn_of_saved_page();
                engine.warn_of_saved_page();
                Ok(Self::Saved(page, url))
            }
            (Some(address), None) | (None, Some(address)) => Ok(Self::Address(address)),
            _ => Err(Failure::Usage("`--url` names the address that a file came from; give one address only".into())),
        }
    }

    pub fn open(&self, opener: &Opener, limits: &Limits) -> Result<Snapshot, String> {
        match *self {
            Self::Address(address) => opener.open(address),
            Self::Saved(page, url) => from_saved(page, url, limits),
        }
    }
}

/// From a path, or standard input for `-`.
pub fn from_saved(page: &str, url: Option<&str>, limits: &Limits) -> Result<Snapshot, String> {
    match page {
        "-" => from_reader(std::io::stdin(), "standard input", url, limits),
        _ => from_file(Path::new(page), url, limits),
    }
}

pub fn from_file(path: &Path, url: Option<&str>, limits: &Limits) -> Result<Snapshot, String> {
    let name = path.display().to_string();
    let file = std::fs::File::open(path).map_err(|cause| {
        let looks_like_host = path.iter().next().is_some_and(|first| first.to_string_lossy().starts_with("www."))
            || name.ends_with(".com");
        let next_step = if looks_like_host { "for an address, start with https://" } else { "check the path" };
        format!("cannot open {name}: {cause}; {next_step}")
    })?;
    let bytes = bytes_of(file, &name, limits)?;
    let arrival = Arrival {
        url,
        file: path.extension().and(path.file_name()).and_then(|file| file.to_str()),
        ..Arrival::default()
    };
    read_saved(path, &bytes, &arrival, limits).map_err(|cause| format!("{name}: {cause}"))
}

pub fn from_reader(reader: impl Read, name: &str, url: Option<&str>, limits: &Limits) -> Result<Snapshot, String> {
    Snapshot::from_bytes_within(&bytes_of(reader, name, limits)?, url, limits)
        .map_err(|cause| format!("{name}: {cause}"))
}

fn bytes_of(reader: impl Read, name: &str, limits: &Limits) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse it, also for an input without end.
    let read = reader.take(limits.bytes as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|cause| format!("cannot read {name}: {cause}; give the path of one page's file"))?;
    Ok(bytes)
}

#[derive(clap::Args)]
pub struct EngineFlags {
    /// What loads an address [default: chromium]
    #[arg(long, value_enum, ignore_case = true, env = "PAGELENS_ENGINE")]
    engine: Option<Engine>,
    /// The same as --engine http: faster, but no script runs
    #[arg(long, env = "PAGELENS_NO_BROWSER", value_parser = clap::builder::BoolishValueParser::new())]
    no_browser: bool,
}

impl EngineFlags {
    pub fn engine(&self) -> Result<Engine, Failure> {
        match (self.engine, self.no_browser) {
            (None | Some(Engine::Http), true) => Ok(Engine::Http),
            (engine, false) => Ok(engine.unwrap_or(Engine::Chromium)),
            (Some(engine), true) => Err(Failure::Usage(format!(
                "--no-browser means --engine http, not {}; leave out one, or unset PAGELENS_NO_BROWSER or PAGELENS_ENGINE",
                engine.name()
            ))),
        }
    }

    pub fn warn_of_saved_page(&self) {
        if self.engine.is_some_and(|engine| !matches!(engine, Engine::Http | Engine::Auto)) {
            tracing::warn!("--engine has no effect on a saved page, whose scripts never run; give the page's address");
        }
    }
}

/// The loader that the shared flags ask for.
pub fn loader(settings: &Settings, packs: Packs, engine: Engine, visit: Visit) -> Result<Loader, Failure> {
    #[cfg(feature = "lightpanda")]
    check_lightpanda(settings, engine)?;
    if engine == Engine::Http {
        settings.har.refuse_with("--no-browser")?;
        settings.browser.check_plain_fetch().map_err(Failure::Usage)?;
        settings.emulation.warn_of_plain_fetch();
    }
    settings.har.check_writable()?;
    Ok(Loader::new(settings.browser(packs), engine, visit))
}

/// Before the first page, so that a batch or a watch does not fail for each.
#[cfg(feature = "lightpanda")]
fn check_lightpanda(settings: &Settings, engine: Engine) -> Result<(), Failure> {
    use crate::loader::lightpanda::{check_settings, find};
    if engine == Engine::Lightpanda {
        let options = settings.browser_options();
        check_settings(&options).map_err(Failure::Usage)?;
        if !options.chrome_args.is_empty() {
            tracing::warn!("--chrome-arg has no effect with --engine lightpanda");
        }
    }
    if engine == Engine::Lightpanda || engine == Engine::Auto && settings.lightpanda.is_some() {
        find(settings.lightpanda.as_deref()).map_err(Failure::Job)?;
    }
    Ok(())
}

/// A loader for commands that are not async. Its threads start with the first address.
pub struct Opener {
    loader: Loader,
    runtime: OnceLock<Result<Runtime, String>>,
}

impl Opener {
    pub fn new(loader: Loader) -> Self {
        Self { loader, runtime: OnceLock::new() }
    }

    pub fn open(&self, url: &str) -> Result<Snapshot, String> {
        self.runtime()?.block_on(self.loader.load(url)).map_err(|error| error.to_string())
    }

    /// The page at an address or a path.
    pub fn open_any(&self, page: &str) -> Result<Snapshot, String> {
        if is_address(page) { self.open(page) } else { from_saved(page, None, &self.loader.browser.options().limits) }
    }

    /// Ends the browser as dropping does, but fails if its HAR cannot be written.
    pub fn finish(self) -> Result<(), Failure> {
        Ok(self.runtime().map_err(Failure::Job)?.block_on(self.loader.browser.finish())?)
    }

    fn runtime(&self) -> Result<&Runtime, String> {
        let start = || Runtime::new().map_err(|cause| format!("cannot start threads: {cause}"));
        self.runtime.get_or_init(start).as_ref().map_err(String::clone)
    }
}

impl Drop for Opener {
    fn drop(&mut self) {
        if let Some(Ok(runtime)) = self.runtime.take() {
            runtime.block_on(self.loader.browser.close());
            // A lookup that hangs cannot be cancelled, and must not keep the program past its time.
            runtime.shutdown_timeout(Duration::from_secs(1));
        }
    }
}
