//! Reads the packs of a file, a folder or a git repository. Nothing that it holds is run.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use crate::author::shared::workspace::{looks_like_pack, root_of, shown, whole};
use crate::diagnostic::{Diagnostic, Source};
use crate::pack::files::{self, FOLDERS};

/// Git's other transports, such as `ext::`, run programs.
const GIT_PROTOCOLS: &str = "file:git:http:https:ssh";

pub struct Offer {
    /// The absolute path or the address, without credentials.
    pub origin: String,
    /// Each pack under the path that it is to have in the config folder.
    pub packs: Vec<(String, Arc<Source>)>,
    /// The YAML files that are not taken, each with the reason.
    pub skipped: Vec<String>,
}

impl Offer {
    pub fn read(given: &str) -> Result<Self, Diagnostic> {
        let path = Path::new(given);
        let is_bare_repository = path.join("HEAD").is_file() && path.join("objects").is_dir();
        let origin = origin_of(given);
        let mut offer = Self { origin: origin.clone(), packs: Vec::new(), skipped: Vec::new() };
        if path.is_file() && files::is_pack(path) {
            offer.take(&whole(path.parent().unwrap_or(path)).join(path.file_name().unwrap_or_default()), given)?;
        } else if is_bare_repository || (!path.exists() && is_git_address(given)) {
            let copy = clone(if is_bare_repository { &origin } else { given }, &origin)?;
            offer.take_folder(copy.path(), Path::new(""))?;
        } else if path.is_dir() {
            offer.take_folder(path, &shown(path))?;
        } else {
            let fault = Diagnostic::error(format!("`{origin}` is no YAML file, folder or git address"));
            return Err(fault.help("give a path, or an address such as https://example.com/packs.git".to_owned()));
        }
        if offer.packs.is_empty() {
            let help = offer.skipped.iter().map(|file| format!("skipped {file}")).collect::<Vec<_>>().join("\n");
            let fault = Diagnostic::error(format!("there is no pack in {origin}"));
            return Err(fault.help(Some(help).filter(|help| !help.is_empty())));
        }
        Ok(offer)
    }

    /// Faults name the files as if they lay under `label`.
    fn take_folder(&mut self, folder: &Path, label: &Path) -> Result<(), Diagnostic> {
        let folder = whole(folder);
        for path in files::paths_in(&folder)? {
            let name = label.join(path.strip_prefix(&folder).unwrap_or(&path)).display().to_string();
            if !whole(&path).starts_with(&folder) {
                self.skipped.push(format!("{name}, which is a link to a file elsewhere"));
            } else if !looks_like_pack(&path) {
                self.skipped.push(format!("{name}, which has no `format:` line to mark it as a pack"));
            } else {
                self.take(&path, &name)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, path: &Path, name: &str) -> Result<(), Diagnostic> {
        let (key, text) = (key_of(path), files::read(path)?.text.clone());
        if let Some((_, twin)) = self.packs.iter().find(|(own, _)| own.eq_ignore_ascii_case(&key)) {
            let fault = Diagnostic::error(format!("{} and {name} would both be kept as {key}", twin.name));
            return Err(fault.help("rename one of them".to_owned()));
        } else if key.starts_with('.') || key.contains(char::is_control) {
            return Err(Diagnostic::error(format!("{key:?} cannot be the name of a pack")).help("rename it".to_owned()));
        }
        self.packs.push((key, Arc::new(Source { name: name.to_owned(), text })));
        Ok(())
    }
}

/// A pack keeps its place in `sites`, `rules` or `locales`, by which it may replace a built-in one. Any other lies loose.
fn key_of(path: &Path) -> String {
    let inside = path.strip_prefix(root_of(path)).ok().filter(|own| FOLDERS.iter().any(|top| own.starts_with(top)));
    files::key(&files::slashed(inside.unwrap_or(path.file_name().unwrap_or_default().as_ref())))
}

/// How a source is written down, so that it is known again.
pub fn origin_of(given: &str) -> String {
    match url::Url::parse(given) {
        _ if Path::new(given).exists() => whole(Path::new(given)).display().to_string(),
        Ok(mut address) if address.scheme().starts_with("http") || address.password().is_some() => {
            _ = (address.set_username(""), address.set_password(None));
            address.into()
        }
        _ => given.to_owned(),
    }
}

/// `scheme://...`, or `user@host:path`.
fn is_git_address(given: &str) -> bool {
    let is_remote = |(start, rest): (&str, &str)| {
        !start.contains(['/', ' ']) && (rest.starts_with("//") || start.split_once('@').is_some())
    };
    given.starts_with(|c: char| c.is_ascii_alphanumeric()) && given.split_once(':').is_some_and(is_remote)
}

fn clone(address: &str, origin: &str) -> Result<tempfile::TempDir, Diagnostic> {
    let failed = |cause: String| Diagnostic::error(format!("cannot clone {origin}: {cause}"));
    let copy = tempfile::tempdir().map_err(|cause| failed(cause.to_string()))?;
    let ran = Command::new("git")
        // A link then arrives as a file that holds its target's name.
        .args(["clone", "--quiet", "--depth=1", "--config=core.symlinks=false", "--", address])
        .arg(copy.path())
        .env("GIT_ALLOW_PROTOCOL", GIT_PROTOCOLS)
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| failed(format!("git does not run: {cause}")).help("install git".to_owned()))?;
    if ran.status.success() {
        return Ok(copy);
    }
    let said = String::from_utf8_lossy(&ran.stderr).replace(address, origin);
    let help = "give the address of a whole repository; download a single file first";
    Err(failed(said.lines().next().unwrap_or("git failed").to_owned()).help(help.to_owned()))
}
