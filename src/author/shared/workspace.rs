//! The packs that an author's command works with: the built-in ones under those on disk, and which were asked about.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::pack::files::{self, FOLDERS};
use crate::pack::screen::screen;
use crate::pack::{PackError, PackFile, Plan, RuleSet};

/// A pack's text, and where it lies.
#[derive(Clone)]
pub struct Entry {
    /// Its path below its root, such as `sites/shop.yaml`.
    pub key: String,
    pub source: Arc<Source>,
    /// Absent for a built-in pack.
    pub path: Option<PathBuf>,
    built_in: bool,
}

impl Entry {
    pub fn read(&self) -> Result<PackFile, Diagnostic> {
        let mut file = PackFile::read(self.source.clone())?;
        file.built_in = self.built_in;
        Ok(file)
    }

    /// The compiled form of this pack, unless the plan left it out.
    pub fn file<'s>(&self, set: &'s RuleSet) -> Option<&'s PackFile> {
        set.all_units().flat_map(|unit| &unit.files).find(|file| file.origin.pack() == self.source.name)
    }
}

pub struct Workspace {
    entries: IndexMap<String, Entry>,
    /// The key of each file that has been read, so that one reached in two ways counts once.
    keys: FxHashMap<PathBuf, String>,
    chosen: Vec<String>,
    /// Files and folders that could not be read.
    pub faults: Vec<Diagnostic>,
    plan: Plan,
}

impl Workspace {
    /// The built-in packs, under the user's, under those in the pack folders of the current folder, under `--packs`.
    pub fn around(plan: &Plan) -> Self {
        Self::with_roots(&[], plan)
    }

    /// Also takes in the packs at `paths` with their neighbours, and chooses them.
    /// With no path, all packs on disk are chosen, or if there are none the built-in ones.
    pub fn open(paths: &[PathBuf], plan: &Plan) -> Self {
        let listed: Vec<_> = paths.iter().map(|path| packs_at(path)).collect();
        let mut roots: Vec<PathBuf> = listed.iter().flatten().flatten().map(|path| root_of(path)).collect();
        roots.sort();
        roots.dedup();
        let mut space = Self::with_roots(&roots, plan);
        for (path, listed) in paths.iter().zip(listed) {
            space.choose(path, listed);
        }
        if paths.is_empty() {
            space.choose_all();
        }
        space.chosen = space.entries.keys().filter(|key| space.chosen.contains(key)).cloned().collect();
        space
    }

    /// The packs of a running server under a draft, which is the one chosen. Nothing is read from disk.
    pub fn with_draft(set: &RuleSet, draft: Arc<Source>) -> Self {
        Self::with_drafts(set, &[draft])
    }

    /// A draft replaces the pack whose name it has.
    pub fn with_drafts(set: &RuleSet, drafts: &[Arc<Source>]) -> Self {
        let files = set.all_units().flat_map(|unit| &unit.files);
        let sources = files.map(|file| (file.origin.source(), file.built_in));
        let entry = |(source, built_in): (&Arc<Source>, bool)| {
            (source.name.clone(), Entry { key: source.name.clone(), source: source.clone(), path: None, built_in })
        };
        Self {
            entries: sources.chain(drafts.iter().map(|draft| (draft, false))).map(entry).collect(),
            keys: FxHashMap::default(),
            chosen: drafts.iter().map(|draft| draft.name.clone()).collect(),
            faults: drafts.iter().flat_map(screen).collect(),
            plan: Plan::default(),
        }
    }

    fn with_roots(roots: &[PathBuf], plan: &Plan) -> Self {
        let built_in = |(key, source): (String, _)| (key.clone(), Entry { key, source, path: None, built_in: true });
        let mut space = Self {
            entries: files::embedded().into_iter().map(built_in).collect(),
            keys: FxHashMap::default(),
            chosen: Vec::new(),
            faults: Vec::new(),
            plan: plan.clone(),
        };
        if let Some(folder) = plan.user_folder.as_ref().filter(|folder| folder.is_dir()) {
            let loaded = plan.user_packs();
            loaded.log_refusals();
            loaded.in_force.iter().for_each(|file| drop(space.add(&file.path, folder)));
        }
        for root in [whole(Path::new("."))].iter().chain(roots) {
            let paths = FOLDERS.iter().flat_map(|folder| files::paths_in(&root.join(folder)).unwrap_or_default());
            for path in paths.filter(|path| looks_like_pack(path)) {
                space.add(&path, root);
            }
        }
        for folder in &plan.folders {
            for path in files::paths_in(folder).map_err(|fault| space.faults.push(fault)).unwrap_or_default() {
                space.add(&path, folder);
            }
        }
        space
    }

    fn choose(&mut self, given: &Path, listed: Result<Vec<PathBuf>, Diagnostic>) {
        match listed {
            Ok(paths) => {
                let keys: Vec<String> = paths.iter().filter_map(|path| self.add(path, &root_of(path))).collect();
                self.chosen.extend(keys);
            }
            Err(fault) => {
                let named = self.entries.values().filter(|entry| {
                    [&entry.key, &entry.source.name].iter().any(|name| Path::new(name).starts_with(given))
                });
                match named.map(|entry| entry.key.clone()).collect::<Vec<_>>() {
                    keys if keys.is_empty() => self.faults.push(fault),
                    keys => self.chosen.extend(keys),
                }
            }
        }
    }

    fn choose_all(&mut self) {
        let here = whole(Path::new("."));
        let mut loose: Vec<_> = here.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        loose.sort();
        for path in loose.iter().filter(|path| files::is_pack(path) && looks_like_pack(path)) {
            self.add(path, &here);
        }
        let chosen = self.entries.values().filter(|entry| entry.path.is_some() || self.keys.is_empty());
        self.chosen = chosen.map(|entry| entry.key.clone()).collect();
    }

    fn add(&mut self, path: &Path, root: &Path) -> Option<String> {
        if let Some(key) = self.keys.get(&whole(path)) {
            return Some(key.clone());
        }
        let mut key = files::key(&files::slashed(path.strip_prefix(root).unwrap_or(path)));
        // Two named files may share a name, and neither should vanish.
        if self.chosen.contains(&key) {
            key = files::slashed(&shown(path));
        }
        self.keys.insert(whole(path), key.clone());
        let source = files::read(&shown(path)).map_err(|fault| self.faults.push(fault)).ok()?;
        self.entries.insert(key.clone(), Entry { key: key.clone(), source, path: Some(whole(path)), built_in: false });
        Some(key)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The packs that were asked about.
    pub fn chosen(&self) -> impl Iterator<Item = &Entry> {
        self.chosen.iter().map(|key| &self.entries[key])
    }

    pub fn compile(&self) -> Result<RuleSet, PackError> {
        let on_disk = self.entries().filter(|entry| entry.path.is_some());
        let mut faults: Vec<_> =
            self.faults.iter().cloned().chain(on_disk.flat_map(|entry| screen(&entry.source))).collect();
        if !faults.is_empty() {
            return Err(PackError(Diagnostics(faults)));
        }
        let read = |entry: &Entry| entry.read().map_err(|fault| faults.push(fault)).ok();
        let mut packs: Vec<_> = self.entries().filter_map(read).collect();
        if !faults.is_empty() {
            return Err(PackError(Diagnostics(faults)));
        }
        packs.retain(|pack| self.plan.admits(pack));
        RuleSet::new(packs).map_err(PackError)
    }
}

fn packs_at(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let paths = if path.is_file() { vec![path.to_owned()] } else { files::paths_in(path)? };
    if paths.is_empty() {
        let fault = Diagnostic::error(format!("there is no pack in {}", path.display()));
        return Err(fault.help("start one with `rules new site HOST`".to_owned()));
    }
    Ok(paths.iter().map(|path| whole(path)).collect())
}

/// Other tools keep YAML in folders called `rules` and `locales` too, so a file that nobody named must show what it is.
pub fn looks_like_pack(path: &Path) -> bool {
    let is_mark = |line: &str| {
        line.ends_with("schemas/pack.json")
            || ["format:", "site:", "platform:", "locale:"].iter().any(|key| line.starts_with(key))
    };
    path.is_file() && files::read(path).map_or(true, |source| source.text.lines().any(is_mark))
}

/// The folder that holds a pack's `sites`, `rules` or `locales` folder; for a loose file, its own folder.
pub fn root_of(pack: &Path) -> PathBuf {
    let pack = whole(pack);
    let pack_folder = pack.ancestors().skip(1).take(2).find(|folder| FOLDERS.iter().any(|name| folder.ends_with(name)));
    pack_folder.unwrap_or(&pack).parent().unwrap_or(&pack).to_owned()
}

/// The absolute path, with links followed as far as it exists.
pub fn whole(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if parent.as_os_str().is_empty() => whole(Path::new(".")).join(name),
        (Some(parent), Some(name)) => whole(parent).join(name),
        _ => path.to_owned(),
    })
}

/// A path as short as it can be written from the current folder.
pub fn shown(path: &Path) -> PathBuf {
    let path = whole(path);
    path.strip_prefix(whole(Path::new("."))).unwrap_or(&path).to_owned()
}
