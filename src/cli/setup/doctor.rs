//! `pagelens doctor`: says what is missing, and how to get it.

use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;

use crate::cli::{Failure, Settings, print, runtime};
use crate::{Packs, chromium};

const PROGRAM_TIMEOUT: Duration = Duration::from_secs(20);

const NO_SANDBOX: &str = "Its sandbox needs user namespaces, which Docker and some systems forbid by default.\n\
    Allow them, or give up the sandbox with --chrome-arg=--no-sandbox.";

/// For each script: a language that fontconfig knows it by, its name, and the Debian package that has it.
const SCRIPTS: [(&str, &str, &str); 8] = [
    ("en", "Latin", "fonts-liberation"),
    ("zh-cn", "Chinese", "fonts-noto-cjk"),
    ("ja", "Japanese", "fonts-noto-cjk"),
    ("ko", "Korean", "fonts-noto-cjk"),
    ("ar", "Arabic", "fonts-noto-core"),
    ("hi", "Devanagari", "fonts-noto-core"),
    ("th", "Thai", "fonts-noto-core"),
    ("und-zsye", "emoji", "fonts-noto-color-emoji"),
];

enum Finding {
    Fine(String),
    /// pagelens works, with a loss.
    Warning(String),
    Missing(String),
    /// Only a flag needs it.
    #[cfg(feature = "lightpanda")]
    Optional(String),
}

pub fn run(settings: &Settings) -> Result<(), Failure> {
    let runtime = runtime()?;
    let (browser, fonts) = runtime.block_on(async { tokio::join!(browser(settings), fonts()) });
    let mut missing = Vec::new();
    let findings = [
        ("Chromium", browser),
        ("Fonts", fonts),
        ("Packs", packs(settings)),
        #[cfg(feature = "lightpanda")]
        ("Lightpanda", runtime.block_on(lightpanda(settings))),
    ];
    for (part, finding) in findings {
        missing.extend(matches!(finding, Finding::Missing(_)).then_some(part));
        let (mark, text) = match finding {
            Finding::Fine(text) => ("ok", text),
            Finding::Warning(text) => ("warning", text),
            Finding::Missing(text) => ("missing", text),
            #[cfg(feature = "lightpanda")]
            Finding::Optional(text) => ("optional", text),
        };
        print(&format!("{mark:<8} {part:<9} {}", text.replace('\n', &format!("\n{:19}", ""))))?;
    }
    if missing.is_empty() { Ok(()) } else { Err(Failure::Job(format!("not ready: {}; see above", missing.join(", ")))) }
}

async fn browser(settings: &Settings) -> Finding {
    if let Some(flag) = settings.browser.attach.given() {
        return start(settings).await.map_or_else(Finding::Missing, |()| Finding::Fine(format!("attached by {flag}")));
    }
    let how = match std::env::consts::OS {
        "macos" => "brew install --cask google-chrome",
        "windows" => "winget install Google.Chrome",
        _ => "apt install chromium",
    };
    let program = match chromium::find(settings.chrome.as_deref()) {
        Ok(Some(program)) => program,
        Ok(None) => {
            return Finding::Missing(format!(
                "none found. The first live page downloads Chrome for Testing; files need no browser.\n\
                 Or install one (`{how}`), or name one with --chrome."
            ));
        }
        Err(error) => return Finding::Missing(error.to_string()),
    };
    // On Windows, `--version` opens a window in place of printing.
    let version =
        if cfg!(windows) { Ok("found".into()) } else { output(Command::new(&program).arg("--version")).await };
    match version {
        // A browser that knows its version may still lack a sandbox or a display.
        Ok(version) => match start(settings).await {
            Ok(()) => Finding::Fine(format!("{} ({})", version.trim(), program.display())),
            Err(why) => Finding::Missing(why),
        },
        Err(cause) => Finding::Missing(format!(
            "{} does not run: {cause}\nInstalling a packaged one (`{how}`) brings the libraries that it needs.",
            program.display()
        )),
    }
}

/// Starts the browser, or attaches to it, as a live page would.
async fn start(settings: &Settings) -> Result<(), String> {
    let browser = settings.browser(Packs::embedded());
    let started = browser.start_now().await;
    browser.close().await;
    started.map_err(|error| {
        let why = error.to_string();
        let why = why.split(". `pagelens doctor`").next().unwrap_or_default();
        if why.contains("sandbox") || why.contains("namespace") { format!("{why}\n{NO_SANDBOX}") } else { why.into() }
    })
}

#[cfg(feature = "lightpanda")]
async fn lightpanda(settings: &Settings) -> Finding {
    use crate::loader::lightpanda::{HOW_TO_INSTALL, NO_TELEMETRY, find};
    let program = match find(settings.lightpanda.as_deref()) {
        Ok(program) => program,
        Err(why) => {
            return Finding::Optional(format!(
                "{why}.\nIt runs scripts for --engine lightpanda and auto, without Chromium."
            ));
        }
    };
    match output(Command::new(&program).arg("version").envs([NO_TELEMETRY])).await {
        Ok(version) => Finding::Fine(format!("{} ({})", version.trim(), program.display())),
        Err(cause) => Finding::Warning(format!("{} does not run: {cause}\n{HOW_TO_INSTALL}.", program.display())),
    }
}

async fn fonts() -> Finding {
    if cfg!(any(windows, target_os = "macos")) {
        return Finding::Fine("the system's".into());
    }
    match output(Command::new("fc-list").args(["--format", "%{lang}|"])).await {
        Ok(languages) => judge_fonts(&languages),
        Err(cause) => Finding::Warning(format!(
            "cannot ask fc-list: {cause}\nGet it with `apt install fontconfig fonts-liberation`."
        )),
    }
}

fn judge_fonts(languages: &str) -> Finding {
    let lacking = SCRIPTS.iter().filter(|(language, ..)| !languages.split('|').any(|known| known == *language));
    let (scripts, mut packages): (Vec<_>, Vec<_>) = lacking.map(|&(_, script, package)| (script, package)).unzip();
    packages.dedup();
    if scripts.is_empty() {
        return Finding::Fine(SCRIPTS.map(|(_, script, _)| script).join(", "));
    }
    Finding::Warning(format!(
        "none for {}: screenshots show boxes in their place.\nGet them with `apt install {}`.",
        scripts.join(", "),
        packages.join(" ")
    ))
}

fn packs(settings: &Settings) -> Finding {
    let plan = settings.pack_plan();
    let folders: String = plan.folders().map(|folder| format!(", {}", folder.display())).collect();
    match plan.load().map(|packs| packs.fault()) {
        Ok(None) => Finding::Fine(format!("all load: built-in{folders}")),
        Ok(Some(fault)) => Finding::Warning(format!("some are left out. Mend them, or use `rules remove`.\n{fault}")),
        Err(error) => Finding::Missing(format!("they do not load. Fix these faults, or leave out --packs.\n{error}")),
    }
}

/// What a program prints, or else its last words.
async fn output(command: &mut Command) -> Result<String, String> {
    let running = command.stdin(Stdio::null()).kill_on_drop(true).output();
    let ended = tokio::time::timeout(PROGRAM_TIMEOUT, running).await.map_err(|_| "it does not answer")?;
    let ended = ended.map_err(|cause| cause.to_string())?;
    if ended.status.success() {
        return Ok(String::from_utf8_lossy(&ended.stdout).into_owned());
    }
    Err(String::from_utf8_lossy(&ended.stderr)
        .lines()
        .next_back()
        .map_or_else(|| ended.status.to_string(), String::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_scripts_are_named_with_their_packages() {
        let Finding::Warning(text) = judge_fonts("en|ar|hi|th|jam|") else { panic!("no warning") };
        assert!(text.contains("Chinese, Japanese, Korean, emoji"), "{text}");
        assert!(text.contains("apt install fonts-noto-cjk fonts-noto-color-emoji`"), "{text}");
    }
}
