//! Finds and opens the page of a test. A pack is untrusted, so it can name only saved pages near itself.

use std::path::{Path, PathBuf};

use crate::author::shared::workspace::{Entry, root_of, shown, whole};
use crate::diagnostic::Diagnostic;
use crate::loader::read_saved;
use crate::pack::written::Test;
use crate::pack::{Origin, PackFile};
use crate::page::{Arrival, Limits, Snapshot};

/// A page is looked for in this many folders above the pack's own, which reaches the top from `rules/platforms`.
const FOLDERS_ABOVE: usize = 2;
const ENDINGS: [&str; 6] = [".html", ".htm", ".xhtml", ".mhtml", ".mht", ".json"];

pub fn open(entry: &Entry, file: &PackFile, test: &Test, at: &Origin) -> Result<Snapshot, Diagnostic> {
    let url = test.url.as_deref();
    let (page, key) = match (&test.page, &test.html) {
        (None, Some(html)) => (Snapshot::from_html(html, url).map_err(|cause| cause.to_string()), "html"),
        (Some(name), None) => (find(entry, name).and_then(|path| read(&path, url)), "page"),
        _ => return Err(at.error("a test has one page").help("give either `page:` or `html:`".to_owned())),
    };
    let mut page = page.map_err(|cause| Diagnostic::error(cause).at(at.join(key).value_place()))?;
    if page.address().is_none()
        && let Some(host) = file.written.hosts.first()
        && let Ok(address) = format!("https://{}/", host.replace(".*", ".com")).parse()
    {
        page.set_address(address);
    }
    Ok(page)
}

/// The file that a test's `page:` names.
pub fn find(entry: &Entry, name: &str) -> Result<PathBuf, String> {
    let pack = entry.path.as_deref().ok_or("the pages of a built-in pack are not built in")?;
    if ending(Path::new(name)).is_none() {
        return Err(format!("a test's page is a saved page, whose name ends in {}", ENDINGS.join(", ")));
    }
    let outside = "a pack cannot read files outside its own folders; copy the page there with `rules record`";
    if Path::new(name).has_root() {
        return Err(outside.to_owned());
    }
    let mut folders = pack.ancestors().skip(1).take(1 + FOLDERS_ABOVE).filter(|folder| folder.parent().is_some());
    let Some(folder) = folders.find(|folder| folder.join(name).is_file()) else {
        return Err(format!("there is no {name} beside the pack or in the folders above it"));
    };
    let path = whole(&folder.join(name));
    let here = Some(whole(Path::new("."))).filter(|here| pack.starts_with(here));
    // A pack in a folder of any other name than `sites` has its pages beside that folder.
    let above = pack.ancestors().nth(2).filter(|above| above.parent().is_some()).map(Path::to_owned);
    let mut bounds = [root_of(pack)].into_iter().chain(here).chain(above);
    if ending(&path).is_some() && bounds.any(|bound| path.starts_with(bound)) {
        Ok(path)
    } else {
        Err(outside.to_owned())
    }
}

fn ending(path: &Path) -> Option<&'static str> {
    let name = path.to_string_lossy().to_ascii_lowercase();
    ENDINGS.into_iter().find(|ending| name.trim_end_matches(".gz").ends_with(ending))
}

/// Whether a file is a saved page.
pub fn is_page(path: &Path) -> bool {
    ending(path)
        .is_some_and(|ending| ending != ".json" || std::fs::read(path).is_ok_and(|bytes| Snapshot::is_saved(&bytes)))
}

fn read(path: &Path, url: Option<&str>) -> Result<Snapshot, String> {
    let name = shown(path).display().to_string();
    let bytes = std::fs::read(path).map_err(|cause| format!("cannot read {name}: {cause}"))?;
    // Any text reads as HTML, and a JSON file that is no snapshot may be anybody's settings.
    if ending(path) == Some(".json") && !Snapshot::is_saved(&bytes) {
        return Err(format!("{name} is not a snapshot; save pages with `rules record`"));
    }
    read_saved(path, &bytes, &Arrival { url, ..Arrival::default() }, &Limits::default())
        .map_err(|cause| format!("{name}: {cause}"))
}
