//! Opens the pages that `rules` commands name.

use std::path::{Path, PathBuf};

use super::{Failure, Settings};
use crate::cli::source::{self, Opener};
use crate::loader::Engine;
use crate::net::Visit;
use crate::{Limits, Packs, Snapshot};

/// Folders of pages are searched this deep, which also ends a loop of links.
const MAX_FOLDER_DEPTH: usize = 6;

#[derive(clap::Args)]
pub struct Page {
    /// An HTML, MHTML or snapshot file (gzipped or not), or an http(s) address
    pub page: String,
    /// The address that the file came from, which chooses the site pack
    #[arg(long)]
    url: Option<String>,
    #[command(flatten)]
    fetching: Fetching,
}

#[derive(clap::Args)]
pub struct Fetching {
    /// Fetch addresses over plain HTTP, so that no script runs
    #[arg(long)]
    no_browser: bool,
}

impl Page {
    pub fn open(&self, settings: &Settings) -> Result<Snapshot, Failure> {
        self.fetching.reader(settings, Visit::Single).open(&self.page, self.url.as_deref())
    }

    /// One of the files in the folder that was named in place of a page.
    pub fn open_inside(&self, file: &Path, settings: &Settings) -> Result<Snapshot, Failure> {
        source::from_file(file, self.url.as_deref(), &settings.limits.limits()).map_err(Failure::Job)
    }
}

impl Fetching {
    pub fn reader<'s>(&self, settings: &'s Settings, visit: Visit) -> Reader<'s> {
        let engine = if self.no_browser { Engine::Http } else { Engine::Chromium };
        Reader { settings, limits: settings.limits.limits(), visit, engine, opener: None }
    }
}

/// Opens files and addresses, all of the latter in one browser.
pub struct Reader<'s> {
    settings: &'s Settings,
    limits: Limits,
    visit: Visit,
    engine: Engine,
    opener: Option<Opener>,
}

impl Reader<'_> {
    pub fn open(&mut self, page: &str, url: Option<&str>) -> Result<Snapshot, Failure> {
        if !source::is_address(page) {
            return source::from_file(Path::new(page), url, &self.limits).map_err(Failure::Job);
        }
        let opener = match &mut self.opener {
            Some(opener) => opener,
            none => {
                // The browser needs packs only to answer a cookie banner.
                let packs = self.settings.packs().unwrap_or_else(|_| Packs::embedded());
                none.insert(Opener::new(source::loader(self.settings, packs, self.engine, self.visit)?))
            }
        };
        opener.open(page).map_err(Failure::Job)
    }
}

/// The saved pages under a folder, in order.
pub fn saved_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    entries.sort();
    let pages = |path: PathBuf| match path.is_dir() {
        true if depth < MAX_FOLDER_DEPTH => saved_in(&path, depth + 1),
        _ => Vec::from_iter((path.is_file() && crate::author::test::is_page(&path)).then_some(path)),
    };
    entries.into_iter().flat_map(pages).collect()
}
