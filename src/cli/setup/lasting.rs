//! A path of this program that settings can name, also when a package runner started it from its cache.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::disk::{self, Access};

/// This program, or a copy of it in the user's data folder if it lies where it may be cleaned away.
pub fn program() -> Result<PathBuf, Failure> {
    let program = std::env::current_exe()
        .map_err(|cause| Failure::Job(format!("cannot tell where this program is installed: {cause}")))?;
    let Some(runner) = runner(&program) else { return Ok(program) };
    let copy = keep(&program).map_err(|cause| {
        Failure::Job(format!(
            "this program is in the cache of {runner}, and cannot be copied out of it: {cause}; \
             install it with `uv tool install` or `npm install --global`"
        ))
    })?;
    eprintln!("The cache of {runner} may be cleaned, so a copy of this program is named: {}", copy.display());
    Ok(copy)
}

/// Whether a shell finds `pagelens`, and still will once a package runner has ended.
pub fn is_on_search_path() -> bool {
    which::which(env!("CARGO_PKG_NAME")).is_ok_and(|found| runner(&found).is_none())
}

/// By the folders within a cache, since the cache itself can be anywhere.
fn runner(program: &Path) -> Option<&'static str> {
    program.iter().filter_map(|folder| folder.to_str()).find_map(|folder| match folder.rsplit_once("-v") {
        Some(("archive" | "environments" | "builds", layout)) if layout.parse::<u8>().is_ok() => Some("uvx"),
        _ => (folder == "_npx").then_some("npx"),
    })
}

fn keep(program: &Path) -> std::io::Result<PathBuf> {
    let data = dirs::data_local_dir().ok_or_else(|| std::io::Error::other("this user has no data folder"))?;
    let name = format!("pagelens{}", std::env::consts::EXE_SUFFIX);
    let copy = data.join("pagelens").join("programs").join(env!("CARGO_PKG_VERSION")).join(name);
    let bytes = fs::read(program)?;
    // Windows replaces no program that is running, as an earlier copy may be.
    if !fs::read(&copy).is_ok_and(|kept| kept == bytes) {
        disk::replace(&copy, &bytes, Access::Usual)?;
    }
    #[cfg(unix)]
    fs::set_permissions(&copy, <fs::Permissions as std::os::unix::fs::PermissionsExt>::from_mode(0o755))?;
    Ok(copy)
}
