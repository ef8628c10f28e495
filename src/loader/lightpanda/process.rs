//! Starts Lightpanda with no way out but the guard, and sees to it that it does not outlive us.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use tempfile::TempDir;
use tokio::io::AsyncReadExt;
use tokio::process::{Child, ChildStderr, Command};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::wire::{Stream, connect};
use crate::browser::Sweeper;
use crate::net::Network;
use crate::text::{clip, tidy};
use crate::{BrowserOptions, CaCert};

pub const NO_TELEMETRY: (&str, &str) = ("LIGHTPANDA_DISABLE_TELEMETRY", "true");
const FLAGS: &str = "--disable-metrics --log-level fatal --load-resources iframe --load-resources worker \
    --v8-max-heap-mb 1024 --watchdog-ms 0";
/// It gets no others: they may hold credentials, or name hosts to reach without a proxy.
const VARIABLES: [&str; 6] = ["PATH", "HOME", "LANG", "TZ", "SSL_CERT_FILE", "SSL_CERT_DIR"];
/// Where systems keep the authorities that they trust.
const SYSTEM_AUTHORITIES: [&str; 4] = [
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/ca-bundle.pem",
    "/etc/ssl/cert.pem",
];
const SOCKET: &str = "cdp";
/// A socket's whole path must fit in about 100 bytes.
const MAX_TEMP_BYTES: usize = 70;
const LOG_BYTES: u64 = 4096;
const EXIT_LIMIT: Duration = Duration::from_millis(500);

pub struct Process {
    child: Child,
    log: JoinHandle<Option<String>>,
    sweeper: Option<Sweeper>,
    /// Only its owner may enter it, and so reach the socket. No page can, as it could a port.
    scratch: TempDir,
}

impl Process {
    pub fn start(program: &Path, options: &BrowserOptions, network: &Network, time: Duration) -> io::Result<Self> {
        let temp = Some(std::env::temp_dir()).filter(|temp| temp.as_os_str().len() <= MAX_TEMP_BYTES);
        let scratch = tempfile::Builder::new().prefix("pagelens-").tempdir_in(temp.unwrap_or("/tmp".into()))?;
        let mut command = Command::new(program);
        command.arg("serve").args(FLAGS.split_whitespace()).arg("--unix-socket").arg(scratch.path().join(SOCKET));
        command.args(["--http-proxy", &network.guard().url()]);
        command.args(["--http-max-response-size", &options.limits.bytes.to_string()]);
        command.args(["--cdp-max-message-size", &super::wire::longest_message(&options.limits).to_string()]);
        // It answers nothing while it waits for a script, so one that stalls must fail in time.
        command.args(["--http-timeout", &(time / 2).as_millis().to_string()]);
        let emulation = &options.emulation;
        let own_name = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
        for (flag, value) in [
            ("--locale", emulation.locale.as_ref().map(ToString::to_string)),
            ("--timezone", emulation.timezone.as_ref().map(ToString::to_string)),
            ("--user-agent", emulation.user_agent.as_ref().map(ToString::to_string)),
            ("--user-agent-suffix", options.net.bot_ua.then(|| own_name.to_owned())),
        ] {
            command.args(value.iter().flat_map(|value| [flag, value.as_str()]));
        }
        for file in authorities(&options.net.ca_certs, scratch.path())? {
            command.arg("--ca-cert").arg(file);
        }
        command.env_clear().envs(VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        command.envs([NO_TELEMETRY]).env("XDG_DATA_HOME", scratch.path());
        #[cfg(unix)]
        command.process_group(0);
        let mut child =
            command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true).spawn()?;
        let (log, sweeper) = (tokio::spawn(opening_of(child.stderr.take())), Sweeper::start(&child, scratch.path()));
        Ok(Self { child, log, sweeper, scratch })
    }

    /// Waits until it listens. None if it ends first.
    pub async fn connect(&mut self) -> Option<Stream> {
        loop {
            if let Ok(stream) = connect(&self.scratch.path().join(SOCKET)).await {
                return Some(stream);
            } else if !matches!(self.child.try_wait(), Ok(None)) {
                return None;
            }
            sleep(Duration::from_millis(1)).await;
        }
    }

    /// What became of a program that no longer answers.
    pub async fn fate(&mut self) -> String {
        let Ok(Ok(status)) = timeout(EXIT_LIMIT, self.child.wait()).await else { return "it hung up".into() };
        match timeout(EXIT_LIMIT, &mut self.log).await {
            Ok(Ok(Some(log))) if !log.is_empty() => format!("{status}: {}", clip(&log, 300)),
            _ => status.to_string(),
        }
    }

    pub async fn kill(mut self) {
        let _ = self.child.start_kill();
        if let Some(sweeper) = self.sweeper.take() {
            sweeper.sweep().await;
        }
        let _ = timeout(EXIT_LIMIT, self.child.wait()).await;
    }
}

/// Reads to the end, since a full pipe would stop the program.
async fn opening_of(log: Option<ChildStderr>) -> Option<String> {
    let (mut log, mut opening) = (log?, Vec::new());
    (&mut log).take(LOG_BYTES).read_to_end(&mut opening).await.ok()?;
    tokio::io::copy(&mut log, &mut tokio::io::sink()).await.ok()?;
    let opening = String::from_utf8_lossy(&opening);
    let news: Vec<_> = opening.lines().filter(|line| !line.contains("$level=note")).collect();
    Some(tidy(&news.join(" ")).to_string())
}

/// The files of all authorities to trust, if the user has any: to Lightpanda, one of them replaces the system's.
fn authorities(own: &[CaCert], scratch: &Path) -> io::Result<Vec<PathBuf>> {
    if own.is_empty() {
        return Ok(Vec::new());
    }
    let pem = |own: &CaCert| {
        let lines: Vec<_> = own.der().chunks(48).map(|line| BASE64_STANDARD.encode(line)).collect();
        format!("-----BEGIN CERTIFICATE-----\n{}\n-----END CERTIFICATE-----\n", lines.join("\n"))
    };
    let file = scratch.join("authorities.pem");
    std::fs::write(&file, own.iter().map(pem).collect::<String>())?;
    let named = std::env::var_os("SSL_CERT_FILE").map(PathBuf::from);
    let system = named.into_iter().chain(SYSTEM_AUTHORITIES.map(PathBuf::from)).find(|path| path.is_file());
    Ok(system.into_iter().chain([file]).collect())
}
