//! Looks for a Chromium that is already on this machine.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// In order of preference. Edge and Brave speak the same protocol, and come last.
const COMMANDS: [&str; 8] = [
    "chromium",
    "google-chrome-stable",
    "google-chrome",
    "chromium-browser",
    "chrome",
    "microsoft-edge",
    "msedge",
    "brave-browser",
];
const LINUX: [&str; 7] = [
    "/usr/bin/chromium",
    "/usr/bin/chromium-browser",
    "/opt/google/chrome/chrome",
    "/usr/lib/chromium/chromium",
    "/usr/local/bin/chromium",
    "/snap/bin/chromium",
    "/opt/microsoft/msedge/msedge",
];
const MAC_APPS: [&str; 5] = ["Google Chrome", "Chromium", "Google Chrome Canary", "Microsoft Edge", "Brave Browser"];
const WINDOWS: [&str; 4] = [
    r"Google\Chrome\Application\chrome.exe",
    r"Chromium\Application\chrome.exe",
    r"Microsoft\Edge\Application\msedge.exe",
    r"BraveSoftware\Brave-Browser\Application\brave.exe",
];

/// The program that a path, a command name or a macOS `.app` folder stands for.
pub fn named(path: &Path) -> Option<PathBuf> {
    which::which(path).ok().or_else(|| which::which(inside_app(path)?).ok())
}

pub fn search() -> Option<PathBuf> {
    best(COMMANDS.iter().map(PathBuf::from).chain(usual_places(env::consts::OS)).filter_map(|path| named(&path)))
}

/// The first, but a snap only if there is no other: it sees neither our temporary files nor most folders.
pub fn best(programs: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    let mut snap = None;
    for program in programs.filter(|program| !is_snap_stub(program)) {
        // Each program in /snap/bin is a link to `snap`.
        if !program.canonicalize().is_ok_and(|target| target.ends_with("snap")) {
            return Some(program);
        }
        snap.get_or_insert(program);
    }
    snap
}

/// Ubuntu's `chromium-browser` is a script that starts the snap, or says to install it. The snap is found by itself.
fn is_snap_stub(program: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(program).and_then(|file| file.take(4096).read_to_end(&mut start));
    let script = String::from_utf8_lossy(&start);
    script.starts_with("#!")
        && ["/snap/bin/chromium", "snap install", "chromium snap"].iter().any(|mark| script.contains(mark))
}

pub fn usual_places(os: &str) -> Vec<PathBuf> {
    let under = |roots: Vec<PathBuf>, tails: &[String]| {
        tails.iter().flat_map(|tail| roots.iter().map(move |root| root.join(tail))).collect()
    };
    match os {
        "macos" => {
            let homes = [Some("/".into()), dirs::home_dir()].into_iter().flatten().collect();
            under(homes, &MAC_APPS.map(|app| format!("Applications/{app}.app")))
        }
        "windows" => {
            let roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].iter().filter_map(env::var_os);
            under(roots.map(PathBuf::from).collect(), &WINDOWS.map(String::from))
        }
        _ => LINUX.map(PathBuf::from).into(),
    }
}

fn inside_app(app: &Path) -> Option<PathBuf> {
    Some(app.join("Contents/MacOS").join(app.file_stem().filter(|_| app.extension() == Some("app".as_ref()))?))
}
