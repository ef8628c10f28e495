//! Finds pack files, in the binary and in folders, and reads them as text.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use indexmap::IndexMap;

use crate::diagnostic::{Diagnostic, Place, Source};
use crate::text::Decoded;

/// The folders that hold packs, in the project and in any folder laid out like it.
pub const FOLDERS: [&str; 3] = ["rules", "locales", "sites"];

/// The subfolder of `rules` whose packs are not generic.
const PLATFORMS: &str = "platforms";

static EMBEDDED: [Dir; 3] = [
    include_dir!("$CARGO_MANIFEST_DIR/rules"),
    include_dir!("$CARGO_MANIFEST_DIR/locales"),
    include_dir!("$CARGO_MANIFEST_DIR/sites"),
];

/// Folders are searched this deep, which also ends a loop of links.
const MAX_FOLDER_DEPTH: usize = 6;
/// Many times the largest built-in pack.
pub(in crate::pack) const MAX_PACK_BYTES: usize = 1 << 20;

/// The embedded files by their [`key`], in the order in which they are laid over one another.
pub fn embedded() -> IndexMap<String, Arc<Source>> {
    let mut sources = IndexMap::new();
    for (top, folder) in FOLDERS.iter().zip(&EMBEDDED) {
        let mut folders = std::collections::VecDeque::from([folder]);
        while let Some(folder) = folders.pop_front() {
            folders.extend(folder.dirs());
            for file in folder.files().filter(|file| is_pack(file.path())) {
                let name = format!("{top}/{}", slashed(file.path()));
                let text = file.contents_utf8().unwrap_or_default().replace("\r\n", "\n");
                sources.insert(key(&name), Arc::new(Source { name, text }));
            }
        }
    }
    sources.sort_by_cached_key(|key, _| {
        (FOLDERS.iter().position(|top| key.starts_with(top)), key.matches('/').count(), key.clone())
    });
    sources
}

/// What tells a pack from others: a later one with the same key replaces it. It is the relative path, except that the
/// subfolder of a built-in generic pack does not count, so that `rules/video.yaml` replaces ours wherever that is kept.
pub fn key(path: &str) -> String {
    let within = path.strip_prefix("rules/").filter(|within| EMBEDDED[0].get_file(within).is_some());
    match within.and_then(|within| within.rsplit_once('/')) {
        Some((folder, name)) if folder != PLATFORMS => format!("rules/{name}"),
        _ => path.to_owned(),
    }
}

pub fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["yaml", "yml"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// A relative path as it is written on every system.
pub fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The pack files under a folder. In one laid out like the project, only the pack folders are entered.
pub fn paths_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    walk(folder, 0).map_err(|cause| {
        Diagnostic::error(format!("cannot read {}: {cause}", folder.display()))
            .help("give a folder of YAML packs".to_owned())
    })
}

fn walk(folder: &Path, depth: usize) -> std::io::Result<Vec<PathBuf>> {
    let mut entries = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    entries.retain(|path| !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")));
    entries.sort();
    let is_pack_folder = |path: &PathBuf| FOLDERS.iter().any(|name| path.ends_with(name));
    let (mut folders, mut paths): (Vec<_>, Vec<_>) = entries.into_iter().partition(|path| path.is_dir());
    // Opening a pipe would wait for ever.
    paths.retain(|path| is_pack(path) && path.is_file());
    if depth == 0 && folders.iter().any(is_pack_folder) {
        folders.retain(is_pack_folder);
    }
    for inner in folders.iter().filter(|_| depth < MAX_FOLDER_DEPTH) {
        paths.extend(walk(inner, depth + 1)?);
    }
    Ok(paths)
}

pub fn read(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(MAX_PACK_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Diagnostic::error(format!("cannot read {name}: {cause}")).help("check the path".to_owned()))?;
    decode(name, &bytes)
}

/// A pack's bytes as text, the same whichever encoding and line ending it was saved with.
pub fn decode(name: String, bytes: &[u8]) -> Result<Arc<Source>, Diagnostic> {
    if bytes.len() > MAX_PACK_BYTES {
        let message = format!("{name} is larger than the limit of {} MB for a pack", MAX_PACK_BYTES >> 20);
        return Err(Diagnostic::error(message).help("split it, and keep test pages in files of their own".to_owned()));
    }
    // YAML lets UTF-16 go without a byte-order mark, since its first character is ASCII.
    let decoded = match bytes {
        [0, _, ..] => Decoded::new(bytes, encoding_rs::UTF_16BE),
        [_, 0, ..] => Decoded::new(bytes, encoding_rs::UTF_16LE),
        _ => crate::text::decode(bytes),
    };
    let source = Arc::new(Source { name, text: decoded.text.replace("\r\n", "\n").replace('\r', "\n") });
    match decoded.damage.zip(source.text.find(char::REPLACEMENT_CHARACTER)) {
        Some((damage, at)) => Err(Diagnostic::error(format!("the file is not valid {}", damage.encoding.name()))
            .at(Place::new(source, at..at + 1))
            .help("save it as UTF-8".to_owned())),
        None => Ok(source),
    }
}
