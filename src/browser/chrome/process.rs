//! Starts Chromium, and sees to it that no process or profile outlives us.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;
use tokio::process::{Child, Command};
use tokio::time::{sleep, timeout};

use super::confinement::confine;
use super::log::Log;
use super::trust::Trust;
use crate::browser::protocol::Pipe;
use crate::browser::{Error, Result};
use crate::net::CaCert;

/// Long enough for a browser to write a kept profile's cookies to disk.
const EXIT_LIMIT: Duration = Duration::from_secs(8);

/// Chromium puts a socket under `TMPDIR`, and a socket's whole path must fit in about 100 bytes.
const MAX_TMPDIR_BYTES: usize = 50;

const FLAGS: &[&str] = &[
    "--no-startup-window",
    "--no-first-run",
    "--no-default-browser-check",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-component-extensions-with-background-pages",
    "--disable-default-apps",
    "--disable-sync",
    "--disable-quic",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--disable-hang-monitor",
    // An error page would ask for its address again and again, unbidden.
    "--disable-auto-reload",
    "--disable-search-engine-choice-screen",
    "--disable-smooth-scrolling",
    // Tabs that nobody looks at must run at full speed.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // Without this, input that comes before a page's first paint is dropped.
    "--allow-pre-commit-input",
    // A spare renderer is started and thrown away at each step within a site, which costs a tenth of the step.
    "--disable-features=Translate,MediaRouter,OptimizationHints,AutofillServerCommunication,PaintHolding,\
     WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess",
    // On Windows, Chrome in an elevated shell and Edge under a compatibility layer would start themselves anew and
    // exit, which loses the pipe.
    "--do-not-de-elevate",
    "--edge-skip-compat-layer-relaunch",
    "--password-store=basic",
    "--use-mock-keychain",
    "--mute-audio",
    "--window-size=1280,940",
];

/// How to start a browser.
#[derive(Debug, Clone)]
pub struct Launch {
    pub executable: PathBuf,
    pub headed: bool,
    /// A profile to keep. Without one, a fresh profile is made and removed.
    pub profile: Option<PathBuf>,
    pub flags: Vec<String>,
    pub ca_certs: Vec<CaCert>,
    /// A guest will drive it. It then has no `profile`.
    pub is_lent: bool,
}

impl Launch {
    /// Whether the user's own flags ask for a debugging port.
    pub(super) fn opens_port(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("--remote-debugging-port="))
    }

    fn user_data(&self, scratch: &Path) -> PathBuf {
        self.profile.clone().unwrap_or_else(|| scratch.join("profile"))
    }

    pub(super) fn exited(&self, last_words: &str) -> Error {
        let hint = if self.profile.is_some() { " (is another browser using the profile?)" } else { "" };
        Error::Launch(format!("{} exited{hint}: {last_words}", self.executable.display()))
    }
}

pub struct Process {
    child: Child,
    log: Log,
    sweeper: Option<Sweeper>,
    _trust: Option<Trust>,
    scratch: TempDir,
}

impl Process {
    pub fn start(launch: &Launch) -> Result<(Self, Pipe, Log)> {
        let failed = |error: std::io::Error| Error::Launch(format!("{}: {error}", launch.executable.display()));
        let scratch = tempfile::Builder::new().prefix("pagelens-").tempdir().map_err(failed)?;
        if launch.is_lent {
            confine(&launch.user_data(scratch.path()), &launch.flags).map_err(failed)?;
        }
        let _trust = Trust::lend(&launch.user_data(scratch.path()), &launch.flags, &launch.ca_certs)
            .map_err(|error| Error::Launch(format!("its profile does not take --ca-cert: {error}")))?;
        let (mut child, pipe) = Pipe::spawn(command(launch, scratch.path())).map_err(failed)?;
        let log = Log::follow(child.stderr.take().ok_or_else(|| Error::Launch("its output is closed".into()))?);
        let sweeper = Sweeper::start(&child, scratch.path());
        Ok((Self { child, log: log.clone(), sweeper, _trust, scratch }, pipe, log))
    }

    /// Waits until the program fails. A process that it left behind may keep the pipe open.
    pub async fn failed(&mut self) {
        if self.child.wait().await.is_ok_and(|status| status.success()) {
            std::future::pending().await
        }
    }

    /// Waits for a browser that was asked to close.
    pub async fn exited(&mut self) {
        let _ = timeout(EXIT_LIMIT, self.child.wait()).await;
    }

    pub async fn kill(mut self) {
        let _ = self.child.start_kill();
        if let Some(sweeper) = self.sweeper.take() {
            sweeper.sweep().await;
        }
        self.exited().await;
        // The crash handler leaves the process group, and ends by itself once the browser has.
        self.log.ended().await;
        // A dying helper process may still write a file or hold one open.
        for _ in 0..20 {
            if !self.scratch.path().exists() || std::fs::remove_dir_all(self.scratch.path()).is_ok() {
                break;
            }
            sleep(Duration::from_millis(50)).await;
        }
    }
}

fn command(launch: &Launch, scratch: &Path) -> Command {
    let mut command = Command::new(&launch.executable);
    let mut profile = std::ffi::OsString::from("--user-data-dir=");
    profile.push(launch.user_data(scratch));
    command.args(FLAGS).arg(profile).args(&launch.flags);
    if !launch.headed {
        command.args(["--headless", "--hide-scrollbars"]);
        // Pages hide their hover menus from a device that has no mouse.
        command.arg(
            "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
        );
    }
    if scratch.as_os_str().len() <= MAX_TMPDIR_BYTES {
        command.env("TMPDIR", scratch);
    }
    command.env("BREAKPAD_DUMP_LOCATION", scratch.join("crashes"));
    #[cfg(unix)]
    {
        command.process_group(0);
        // Chromium's sandbox refuses to run as root.
        if rustix::process::geteuid().is_root() {
            command.arg("--no-sandbox");
        }
    }
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true);
    command
}

/// A shell that cleans up when its input closes, which also happens if we are killed outright.
#[cfg(unix)]
pub struct Sweeper(Child);

#[cfg(unix)]
impl Sweeper {
    pub fn start(browser: &Child, scratch: &Path) -> Option<Self> {
        const SWEEP: &str = r#"read -r _; kill -s KILL -- "-$1"; rm -rf -- "$2" || { sleep 1; rm -rf -- "$2"; }"#;
        let mut command = Command::new("/bin/sh");
        command.args(["-c", SWEEP, "pagelens-sweeper", &browser.id()?.to_string()]).arg(scratch).process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok().map(Self)
    }

    pub async fn sweep(mut self) {
        // Waiting closes its input.
        let _ = timeout(EXIT_LIMIT, self.0.wait()).await;
    }
}

/// A job whose processes Windows ends when its handle closes, which also happens if we are killed outright.
#[cfg(windows)]
pub struct Sweeper(win32job::Job);

#[cfg(windows)]
impl Sweeper {
    pub fn start(browser: &Child, _: &Path) -> Option<Self> {
        let job =
            win32job::Job::create_with_limit_info(win32job::ExtendedLimitInfo::new().limit_kill_on_job_close()).ok()?;
        job.assign_process(browser.raw_handle()? as isize).ok()?;
        Some(Self(job))
    }

    pub async fn sweep(self) {
        drop(self.0);
    }
}
