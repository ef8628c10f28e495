//! The pack that `rules suggest --write` and `rules record` change.

use std::path::{Path, PathBuf};

use super::{Failure, Settings, create, print, workspace};
use crate::Snapshot;
use crate::author::edit::Draft;
use crate::author::new::{self, Starter};
use crate::pack::RuleSet;

pub struct Target {
    pub pack: Draft,
    /// The pack as it was opened, among those that `rules test` would run it with.
    pub set: RuleSet,
    /// Set if there is no such file yet.
    starter: Option<Starter>,
}

impl Target {
    /// The pack that is named, or else the one for the page's site in this folder, or else a new one.
    pub fn open(named: Option<&Path>, page: &Snapshot, settings: &Settings) -> Result<Self, Failure> {
        if let Some(path) = named {
            let pack = Draft::open(path)?;
            return Ok(Self { pack, set: workspace(&[path.to_owned()], settings).compile()?, starter: None });
        }
        let host = page.address().and_then(url::Url::host_str);
        let host =
            host.ok_or_else(|| Failure::Usage("the page does not say where it is from; give --url or --pack".into()))?;
        let space = workspace(&[], settings);
        let set = space.compile()?;
        let on_disk = |name: &str| space.entries().find(|entry| entry.source.name == name)?.path.clone();
        let files = set.site_for(host).into_iter().flat_map(|site| set.sites[site].files.iter().rev());
        let paths: Vec<PathBuf> = files.filter_map(|file| on_disk(file.origin.pack())).collect();
        if let Some(path) = paths.first() {
            return Ok(Self { pack: Draft::open(path)?, set, starter: None });
        }
        let starter = new::site(host, &set)?;
        create::must_be_free(&starter)?;
        let pack = Draft::new(&starter.path, starter.text.clone());
        Ok(Self { set: pack.over(&set)?, pack, starter: Some(starter) })
    }

    pub fn save(&self) -> Result<(), Failure> {
        if !self.pack.is_changed() {
            return print("nothing was written");
        }
        self.pack.save()?;
        self.announce()
    }

    /// Says that the pack was saved, and adds what goes with a new one.
    pub fn announce(&self) -> Result<(), Failure> {
        print(&format!("wrote {}", self.pack.name()))?;
        self.starter.iter().try_for_each(create::introduce)
    }
}
