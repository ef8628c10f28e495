//! Starts Chromium, and sees to it that no process or profile outlives us.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};
use tokio::time::{sleep, timeout};

use crate::browser::{Error, Result};

/// Long enough for a browser to write a kept profile's cookies to disk.
const EXIT_LIMIT: Duration = Duration::from_secs(8);

/// Chromium puts a socket under `TMPDIR`, and a socket's whole path must fit in about 100 bytes.
const MAX_TMPDIR_BYTES: usize = 50;

const FLAGS: &[&str] = &[
    "--remote-debugging-port=0",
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
}

pub struct Process {
    child: Child,
    /// Cleans up when its input closes, which also happens if we are killed outright.
    sweeper: Option<Child>,
    scratch: TempDir,
}

impl Process {
    /// Gives the process and the address of its DevTools socket.
    pub async fn start(launch: &Launch) -> Result<(Self, String)> {
        let failed = |error: std::io::Error| Error::Launch(format!("{}: {error}", launch.executable.display()));
        let scratch = tempfile::Builder::new().prefix("pagelens-").tempdir().map_err(failed)?;
        let mut child = command(launch, scratch.path()).spawn().map_err(failed)?;
        let log = child.stderr.take().ok_or_else(|| Error::Launch("its output is closed".into()))?;
        let process = Self { sweeper: sweeper(&child, scratch.path()), child, scratch };
        match socket_address(log).await {
            Ok(address) => Ok((process, address)),
            Err(last_words) => {
                process.kill().await;
                let hint = if launch.profile.is_some() { " (is another browser using the profile?)" } else { "" };
                Err(Error::Launch(format!("{} exited{hint}: {last_words}", launch.executable.display())))
            }
        }
    }

    /// Waits for a browser that was asked to close.
    pub async fn exited(&mut self) {
        let _ = timeout(EXIT_LIMIT, self.child.wait()).await;
    }

    pub async fn kill(mut self) {
        let _ = self.child.start_kill();
        if let Some(sweeper) = &mut self.sweeper {
            // Waiting closes its input.
            let _ = timeout(EXIT_LIMIT, sweeper.wait()).await;
        }
        self.exited().await;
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
    profile.push(launch.profile.clone().unwrap_or_else(|| scratch.join("profile")));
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

#[cfg(unix)]
fn sweeper(browser: &Child, scratch: &Path) -> Option<Child> {
    const SWEEP: &str = r#"read -r _; kill -s KILL -- "-$1"; rm -rf -- "$2" || { sleep 1; rm -rf -- "$2"; }"#;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", SWEEP, "pagelens-sweeper", &browser.id()?.to_string()]).arg(scratch).process_group(0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
}

/// On Windows, Chromium's helper processes end with their parent.
#[cfg(not(unix))]
fn sweeper(_: &Child, _: &Path) -> Option<Child> {
    None
}

/// Reads the log up to the socket's address, or else gives the log's last lines.
async fn socket_address(log: ChildStderr) -> std::result::Result<String, String> {
    let mut log = BufReader::new(log);
    let (mut line, mut lines) = (Vec::new(), Vec::new());
    while log.read_until(b'\n', &mut line).await.is_ok_and(|read| read > 0) {
        let text = String::from_utf8_lossy(&std::mem::take(&mut line)).trim().to_owned();
        if let Some(address) = text.strip_prefix("DevTools listening on ") {
            // A full pipe would stop the browser.
            tokio::spawn(async move { tokio::io::copy(&mut log, &mut tokio::io::sink()).await });
            return Ok(address.to_owned());
        }
        lines.push(text);
    }
    Err(if lines.is_empty() { "it printed nothing".into() } else { lines[lines.len().saturating_sub(3)..].join(" ") })
}
