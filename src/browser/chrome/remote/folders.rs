//! Where browsers keep their user data, and whether one is using such a folder.

use std::path::{Path, PathBuf};

/// Under the configuration folder of Linux, Application Support on macOS, and the local application data of Windows.
const FOLDERS: [[&str; 3]; 13] = [
    ["google-chrome", "Google/Chrome", "Google/Chrome"],
    ["google-chrome-beta", "Google/Chrome Beta", "Google/Chrome Beta"],
    ["google-chrome-unstable", "Google/Chrome Dev", "Google/Chrome Dev"],
    ["google-chrome-canary", "Google/Chrome Canary", "Google/Chrome SxS"],
    ["google-chrome-for-testing", "Google/Chrome for Testing", "Google/Chrome for Testing"],
    ["chromium", "Chromium", "Chromium"],
    ["microsoft-edge", "Microsoft Edge", "Microsoft/Edge"],
    ["microsoft-edge-beta", "Microsoft Edge Beta", "Microsoft/Edge Beta"],
    ["microsoft-edge-dev", "Microsoft Edge Dev", "Microsoft/Edge Dev"],
    ["microsoft-edge-canary", "Microsoft Edge Canary", "Microsoft/Edge SxS"],
    ["BraveSoftware/Brave-Browser"; 3],
    ["BraveSoftware/Brave-Browser-Beta"; 3],
    ["BraveSoftware/Brave-Browser-Nightly"; 3],
];

/// What Snap and Flatpak packages take for the configuration folder, under the home folder.
const PACKAGED: [&str; 6] = [
    "snap/chromium/common",
    "snap/brave/current/.config",
    ".var/app/com.google.Chrome/config",
    ".var/app/org.chromium.Chromium/config",
    ".var/app/com.microsoft.Edge/config",
    ".var/app/com.brave.Browser/config",
];

/// Those that exist, each once.
pub fn usual() -> Vec<PathBuf> {
    let (roots, column): (Vec<_>, _) = match std::env::consts::OS {
        "windows" => (dirs::data_local_dir().into_iter().collect(), 2),
        "macos" => (dirs::config_dir().into_iter().collect(), 1),
        _ => {
            // An MCP client may start us without the variables that the browser has, or with others.
            let in_home = PACKAGED.iter().chain(&[".config"]).filter_map(|root| Some(dirs::home_dir()?.join(root)));
            let named = std::env::var_os("CHROME_CONFIG_HOME").map(PathBuf::from);
            (named.into_iter().chain(dirs::config_dir()).chain(in_home).collect(), 0)
        }
    };
    let folders = roots.iter().flat_map(|root| FOLDERS.map(|names| root.join(names[column])));
    let folders = folders.map(|folder| if cfg!(windows) { folder.join("User Data") } else { folder });
    let mut found: Vec<_> = folders.filter(|folder| folder.is_dir()).collect();
    let mut seen = std::collections::HashSet::new();
    found.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));
    found
}

/// Whether a browser has used this folder, and has ended. The headless shell leaves no sign of either.
pub fn is_left(folder: &Path) -> bool {
    folder.join("Local State").exists() && !is_locked(folder)
}

/// The lock is a link to `host-pid`, which outlasts a crash.
#[cfg(unix)]
fn is_locked(folder: &Path) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let Ok(owner) = folder.join("SingletonLock").read_link() else { return false };
    let pid = owner.to_str().and_then(|owner| Pid::from_raw(owner.rsplit('-').next()?.parse().ok()?));
    pid.is_none_or(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH))
}

/// The system deletes the lock with the process.
#[cfg(windows)]
fn is_locked(folder: &Path) -> bool {
    folder.join("lockfile").exists()
}
