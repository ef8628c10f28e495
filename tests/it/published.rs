//! Other makers' published programs, which `.ci/install-clients` puts under `target/` on first need.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// A folder whose `node_modules` has `puppeteer-core` and `playwright-core`.
pub static NODE: LazyLock<PathBuf> = LazyLock::new(|| installed("node"));
/// A virtual environment with `plasmate`, `shadow-web` and `lightpanda`.
pub static PYTHON: LazyLock<PathBuf> = LazyLock::new(|| installed("python"));

fn installed(kind: &str) -> PathBuf {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let status = Command::new(project.join(".ci/install-clients")).arg(kind).status();
    assert!(status.is_ok_and(|status| status.success()), "`.ci/install-clients {kind}` failed");
    project.join("target/clients").join(kind)
}
