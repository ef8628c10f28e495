//! Downloads Chrome for Testing. A version's folder appears whole or not at all.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use reqwest::{Client, Proxy, Response};
use serde_json::Value;
use zip::ZipArchive;
use zip::read::ExtractOptions;

use crate::net::{NetOptions, Network, client_builder, root_cause, tls_config};

const INDEX: &str =
    "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions-with-downloads.json";
/// Names a mirror of [`INDEX`].
const INDEX_VARIABLE: &str = "PAGELENS_CHROME_INDEX";
const SILENCE_TIMEOUT: Duration = Duration::from_secs(30);
/// Several times the real size, packed or unpacked.
const MAX_BYTES: u64 = 2 << 30;
const PARTIAL_PREFIX: &str = ".partial-";
/// A partial download this old belongs to a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A folder of downloaded versions, and where more come from.
pub struct Store {
    pub folder: PathBuf,
    pub index: String,
    pub platform: &'static str,
}

impl Store {
    pub fn for_user() -> Result<Self, String> {
        let folder = dirs::cache_dir().ok_or("this user has no cache folder")?.join("pagelens").join("chrome");
        let platform = match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => "linux64",
            ("linux", "aarch64") => "linux-arm64",
            ("macos", "aarch64") => "mac-arm64",
            ("macos", "x86_64") => "mac-x64",
            ("windows", "x86") => "win32",
            ("windows", _) => "win64",
            (os, arch) => return Err(format!("there is no build for {os} on {arch}")),
        };
        Ok(Self { folder, index: std::env::var(INDEX_VARIABLE).unwrap_or_else(|_| INDEX.into()), platform })
    }

    pub fn newest(&self) -> Option<PathBuf> {
        let versions = fs::read_dir(&self.folder)
            .ok()?
            .flatten()
            .filter_map(|entry| Some((version_numbers(entry.file_name().to_str()?)?, self.program_in(&entry.path())?)));
        versions.max().map(|(_, program)| program)
    }

    fn program_in(&self, folder: &Path) -> Option<PathBuf> {
        let program = match &self.platform[..3] {
            "mac" => "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing",
            "win" => "chrome.exe",
            _ => "chrome",
        };
        Some(folder.join(format!("chrome-{}", self.platform)).join(program)).filter(|path| path.is_file())
    }

    pub async fn download(&self, net: &NetOptions) -> Result<PathBuf, String> {
        let client = Way::open(net).await?;
        let (version, url) = self.stable_release(&client).await?;
        let unwritable = |error| format!("cannot write to {} ({error})", self.folder.display());
        fs::create_dir_all(&self.folder).map_err(unwritable)?;
        self.sweep();
        let partial = tempfile::Builder::new().prefix(PARTIAL_PREFIX).tempdir_in(&self.folder).map_err(unwritable)?;
        let mut archive = tempfile::tempfile_in(partial.path()).map_err(unwritable)?;

        eprintln!("No Chromium found: downloading Chrome for Testing {version} to {}", self.folder.display());
        save(client.get(&url).await?, &mut archive).await?;
        let unpacked = partial.path().join("unpacked");
        let target = unpacked.clone();
        tokio::task::spawn_blocking(move || unpack(archive, &target)).await.map_err(|error| error.to_string())??;
        self.program_in(&unpacked).ok_or("the archive holds no Chrome program")?;

        let home = self.folder.join(version);
        if self.program_in(&home).is_none() {
            fs::remove_dir_all(&home).ok();
        }
        // If another process got there first, the rename fails and its copy serves.
        let renamed = fs::rename(&unpacked, &home);
        self.program_in(&home).ok_or_else(|| unwritable(renamed.err().unwrap_or(std::io::ErrorKind::NotFound.into())))
    }

    /// The version and the archive's address.
    async fn stable_release(&self, client: &Way) -> Result<(String, String), String> {
        let index = client.get(&self.index).await?.bytes().await.map_err(|error| root_cause(&error))?;
        let index: Value = serde_json::from_slice(&index).unwrap_or_default();
        let stable = &index["channels"]["Stable"];
        // The version becomes a folder's name, so it may hold nothing but numbers.
        let version = stable["version"].as_str().filter(|version| version_numbers(version).is_some());
        let version = version.ok_or_else(|| format!("{} is not a list of Chrome versions", self.index))?;
        let mut builds = stable["downloads"]["chrome"].as_array().into_iter().flatten();
        let url = builds.find(|build| build["platform"] == self.platform).and_then(|build| build["url"].as_str());
        Ok((version.into(), url.ok_or_else(|| format!("there is no build for {}", self.platform))?.into()))
    }

    fn sweep(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let age = entry.metadata().and_then(|data| data.modified()).ok().and_then(|time| time.elapsed().ok());
            if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) && age > Some(ABANDONED_AFTER) {
                fs::remove_dir_all(entry.path()).ok();
            }
        }
    }
}

fn version_numbers(version: &str) -> Option<Vec<u32>> {
    version.split('.').map(|number| number.parse().ok()).collect()
}

/// The way out, through the same proxy as pages.
struct Way {
    network: Network,
    client: Client,
}

impl Way {
    async fn open(net: &NetOptions) -> Result<Self, String> {
        // The lists of hosts are for pages, and a mirror is often on the user's own network.
        let net = NetOptions { allow_local: true, allow_hosts: Vec::new(), deny_hosts: Vec::new(), ..net.clone() };
        let network = Network::start(&net).await.map_err(|error| error.to_string())?;
        let builder =
            client_builder().tls_backend_preconfigured(tls_config(&net.ca_certs).map_err(|error| error.to_string())?);
        let client = Proxy::all(network.guard().url()).and_then(|guard| {
            builder.proxy(guard).connect_timeout(SILENCE_TIMEOUT).read_timeout(SILENCE_TIMEOUT).build()
        });
        Ok(Self { network, client: client.map_err(|error| root_cause(&error))? })
    }

    async fn get(&self, url: &str) -> Result<Response, String> {
        let response = self.client.get(url).send().await.map_err(|error| {
            let by_guard = error.url().and_then(|url| self.network.guard().why_failed(url));
            by_guard.map_or_else(|| format!("cannot reach {url} ({})", root_cause(&error)), |why| why.to_string())
        })?;
        if response.status().is_success() { Ok(response) } else { Err(format!("{url} answered {}", response.status())) }
    }
}

async fn save(mut response: Response, file: &mut File) -> Result<(), String> {
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta}");
    let bar = response.content_length().map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    while let Some(chunk) = response.chunk().await.map_err(|error| format!("it broke off ({})", root_cause(&error)))? {
        file.write_all(&chunk).map_err(|error| format!("cannot save the archive ({error})"))?;
        bar.inc(chunk.len() as u64);
        if bar.position() > MAX_BYTES {
            return Err(format!("the archive is larger than {MAX_BYTES} bytes"));
        }
    }
    bar.finish_and_clear();
    Ok(())
}

/// The zip crate checks each entry's CRC, and refuses paths and links that lead out of the folder.
fn unpack(archive: File, folder: &Path) -> Result<(), String> {
    ZipArchive::new(archive)
        .and_then(|mut zip| zip.extract_with_options(folder, ExtractOptions::default().with_size_limit(MAX_BYTES)))
        .map_err(|error| format!("cannot unpack the archive ({error})"))
}
