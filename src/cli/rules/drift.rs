//! `rules drift`: feeds it the pages, one at a time.

use std::path::{Path, PathBuf};

use super::pages::{Fetching, saved_in};
use super::{Failure, Settings, print, verdict};
use crate::author::{Drift, Workspace};
use crate::net::Visit;
use crate::pack::files::is_pack;

#[derive(clap::Args)]
pub struct Arguments {
    /// Saved pages, folders of them, or addresses. A pack file among them is laid over the other packs
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<String>,
    /// The address that the files came from, where they do not say
    #[arg(long)]
    url: Option<String>,
    #[command(flatten)]
    fetching: Fetching,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let is_pack_file = |path: &&String| is_pack(Path::new(path)) && Path::new(path).is_file();
    let (packs, named): (Vec<&String>, Vec<_>) = arguments.paths.iter().partition(is_pack_file);
    let (packs, plan) = (packs.into_iter().map(PathBuf::from).collect::<Vec<_>>(), settings.pack_plan());
    let set = if packs.is_empty() { Workspace::around(&plan) } else { Workspace::open(&packs, &plan) }.compile()?;
    let expand = |name: &String| match Path::new(name) {
        folder if folder.is_dir() => saved_in(folder, 0).iter().map(|page| page.display().to_string()).collect(),
        _ => vec![name.clone()],
    };
    let pages: Vec<String> = named.into_iter().flat_map(expand).collect();
    if pages.is_empty() {
        return Err(Failure::Job("there is no saved page there; give pages, folders of them, or addresses".into()));
    }
    let (mut drift, mut reader, mut all_opened) =
        (Drift::new(&set), arguments.fetching.reader(settings, Visit::Crawl), true);
    for name in &pages {
        let mut page = reader.open(name, None);
        if let Some(url) = arguments.url.as_deref().filter(|_| page.as_ref().is_ok_and(|page| page.url().is_none())) {
            page = reader.open(name, Some(url));
        }
        match page {
            Ok(page) => drift.add(name, page),
            Err(failure) => {
                failure.tell();
                all_opened = false;
            }
        }
    }
    print(&drift.to_string())?;
    verdict(drift.passed() && all_opened)
}
