//! The handle on the rules in force, which can follow the files as they change.

use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::files;
use super::folders::{Found, Reader};
use super::triage::{self, Loaded, Refused};
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::pack::file::PackFile;
use crate::pack::origin::Tier;
use crate::pack::screen;
use crate::pack::set::RuleSet;

/// Files are looked at with this pace. Unlike change events, that works on mounted and networked
/// folders, for folders that do not exist yet, and however an editor saves.
const POLL: Duration = Duration::from_millis(250);
/// A change counts once it has stood this long, since a file is empty or absent for a moment while it is saved.
const SETTLE: Duration = Duration::from_millis(40);

/// Why packs did not load: every fault, each with its file, line and column.
#[derive(Debug, Clone, thiserror::Error)]
#[error(transparent)]
pub struct PackError(pub(crate) Diagnostics);

impl From<Diagnostic> for PackError {
    fn from(only: Diagnostic) -> Self {
        Self(only.into())
    }
}

/// The rule packs in force. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Packs(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    plan: Plan,
    /// Absent until the embedded packs are first needed.
    loaded: Mutex<Option<Loaded>>,
}

/// Which packs to load over the embedded ones.
#[derive(Debug, Clone, Default)]
pub struct Plan {
    /// A folder that need not exist. It goes under the others, and a pack in it that does not load is left out.
    pub user_folder: Option<PathBuf>,
    pub folders: Vec<PathBuf>,
    pub no_sites: bool,
}

impl Plan {
    fn of<P: AsRef<Path>>(folders: &[P]) -> Self {
        Self { folders: folders.iter().map(|folder| folder.as_ref().to_owned()).collect(), ..Self::default() }
    }

    /// The folders to read now, in order.
    pub fn folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.user_folder.iter().filter(|folder| folder.is_dir()).chain(&self.folders)
    }

    /// Takes over from `earlier` all that has not changed.
    fn compile(&self, on_disk: &[Found], earlier: &RuleSet) -> Result<Arc<RuleSet>, Diagnostics> {
        let known = earlier.all_units().flat_map(|unit| &unit.files);
        let known: FxHashMap<_, _> = known.map(|file| ((file.origin.pack(), file.built_in), file)).collect();
        let known = |source: &Arc<Source>, built_in| {
            known.get(&(source.name.as_str(), built_in)).filter(|file| file.origin.source() == source).copied()
        };
        let embedded = files::embedded().into_iter().map(|(key, source)| (key, (source, true)));
        let (mut sources, mut faults): (indexmap::IndexMap<_, _>, Vec<Diagnostic>) = (embedded.collect(), Vec::new());
        for file in on_disk {
            match &file.read {
                Ok((key, source)) => {
                    if known(source, false).is_none() {
                        faults.extend(screen::screen(source));
                    }
                    sources.insert(key.clone(), (source.clone(), false));
                }
                Err(fault) => faults.push(fault.clone()),
            }
        }
        let mut packs = Vec::new();
        // What fails the screen is not safe to read.
        let sources: Vec<_> = if faults.is_empty() { sources.into_values().collect() } else { Vec::new() };
        let read = |(source, built_in): &(Arc<Source>, bool)| {
            let pack = known(source, *built_in).cloned().map_or_else(|| PackFile::read(source.clone()), Ok);
            pack.map(|pack| PackFile { built_in: *built_in, ..pack })
        };
        for pack in on_two_threads(&sources, read) {
            match pack {
                Ok(pack) => packs.extend(Some(pack).filter(|pack| self.admits(pack))),
                Err(fault) => faults.push(fault),
            }
        }
        if !faults.is_empty() {
            return Err(Diagnostics(faults));
        }
        earlier.revised(packs).map(Arc::new)
    }

    /// Goes from the files that are `loaded` to those that are `seen`, as far as these load.
    pub fn revise(&self, loaded: &Loaded, seen: &[Found]) -> Loaded {
        let revised = triage::load(seen, &loaded.in_force, |files| self.compile(files, &loaded.rules));
        revised.unwrap_or_else(|_| loaded.clone())
    }

    fn embedded(&self) -> Loaded {
        let rules = self.compile(&[], &RuleSet::default()).expect("the tests check the embedded packs");
        Loaded { rules, in_force: Vec::new(), refused: Vec::new() }
    }

    /// The embedded packs and those of the user's folder alone.
    #[cfg(feature = "cli")]
    pub fn user_packs(&self) -> Loaded {
        let seen = Reader::default().read(self.user_folder.iter().filter(|folder| folder.is_dir()));
        self.revise(&self.embedded(), &seen)
    }

    /// With nothing on disk there can be no fault to report, so the work waits until the rules are needed.
    fn first(&self, on_disk: &[Found]) -> Result<Packs, PackError> {
        // Whoever names a folder wants its packs, so these must load.
        let is_named = |file: &&Found| self.folders.iter().any(|folder| file.path.starts_with(folder));
        let named: Vec<Found> = on_disk.iter().filter(is_named).cloned().collect();
        let load = || triage::load(on_disk, &named, |files| self.compile(files, &RuleSet::default()));
        let loaded = (!on_disk.is_empty()).then(load).transpose().map_err(PackError)?;
        loaded.iter().for_each(Loaded::log_refusals);
        Ok(Packs(Arc::new(Shared { plan: self.clone(), loaded: Mutex::new(loaded) })))
    }

    pub fn admits(&self, pack: &PackFile) -> bool {
        !(self.no_sites && pack.origin.tier() == Tier::Site)
    }

    pub fn load(&self) -> Result<Packs, PackError> {
        self.first(&Reader::default().read(self.folders()))
    }

    /// Loads the packs, and keeps them up to date for as long as a handle on them lives.
    pub fn watch(self) -> Result<Packs, PackError> {
        let mut reader = Reader::default();
        let on_disk = reader.read(self.folders());
        let packs = self.first(&on_disk)?;
        let shared = Arc::downgrade(&packs.0);
        let follow = move || self.follow(reader, on_disk, &shared);
        if let Err(cause) = std::thread::Builder::new().name("packs".into()).spawn(follow) {
            tracing::warn!("changes to packs will not be noticed: {cause}");
        }
        Ok(packs)
    }

    fn follow(&self, mut reader: Reader, mut known: Vec<Found>, shared: &Weak<Shared>) {
        loop {
            std::thread::sleep(POLL);
            let Some(packs) = shared.upgrade().map(Packs) else { return };
            let seen = reader.read(self.folders());
            if seen != known && {
                std::thread::sleep(SETTLE);
                seen == reader.read(self.folders())
            } {
                packs.reload(&seen);
                known = seen;
            }
        }
    }
}

impl Packs {
    /// The packs that are built into the library.
    pub fn embedded() -> Self {
        Self(Arc::new(Shared { plan: Plan::default(), loaded: Mutex::new(None) }))
    }

    /// The embedded packs with those in `folders` laid over them, in order.
    ///
    /// A file at the same relative path as an earlier one, such as `sites/zara.yaml`, replaces it. Any other is merged by name.
    pub fn load<P: AsRef<Path>>(folders: &[P]) -> Result<Self, PackError> {
        Plan::of(folders).load()
    }

    /// Like [`Self::load`], and then follows the folders: a saved change is in force within a second.
    ///
    /// Of a file that does not load the last good version stays in force, and [`Self::fault`] tells why.
    pub fn watch<P: AsRef<Path>>(folders: &[P]) -> Result<Self, PackError> {
        Plan::of(folders).watch()
    }

    /// Why the files as they are now are not the rules in force.
    pub fn fault(&self) -> Option<PackError> {
        let faults: Vec<_> = self.refused().iter().flat_map(|file| file.account().0).collect();
        (!faults.is_empty()).then_some(PackError(Diagnostics(faults)))
    }

    /// The files that are not in force as they are now.
    pub(crate) fn refused(&self) -> Vec<Refused> {
        self.loaded().iter().flat_map(|loaded| loaded.refused.clone()).collect()
    }

    /// The rules for one call to work with from start to end.
    pub(crate) fn current(&self) -> Arc<RuleSet> {
        self.loaded().get_or_insert_with(|| self.0.plan.embedded()).rules.clone()
    }

    /// Compiles on another thread what every page needs, while the browser starts.
    #[cfg(feature = "browser")]
    pub(crate) fn preload(&self) {
        let packs = self.clone();
        // Where no thread can start, the first page does it instead.
        drop(std::thread::Builder::new().spawn(move || packs.current().layer(&Default::default())));
    }

    fn loaded(&self) -> MutexGuard<'_, Option<Loaded>> {
        self.0.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reload(&self, on_disk: &[Found]) {
        let (plan, start) = (&self.0.plan, Instant::now());
        let earlier = self.loaded().get_or_insert_with(|| plan.embedded()).clone();
        let loaded = plan.revise(&earlier, on_disk);
        loaded.log_refusals();
        let (renewed, ms) = (loaded.rules.units_not_in(&earlier.rules), start.elapsed().as_millis() as u64);
        *self.loaded() = Some(loaded);
        tracing::info!(renewed, ms, "reloaded the packs");
    }
}

/// Reading YAML is a quarter of a short command's time. The results keep their order.
fn on_two_threads<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        places.map_while(|place| Some((place, work(items.get(place)?)))).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        // Where no thread can start, this one does it all.
        let helper = std::thread::Builder::new().spawn_scoped(scope, take);
        let mut done = take();
        done.extend(helper.into_iter().flat_map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic))));
        done
    });
    done.sort_by_key(|(place, _)| *place);
    done.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reload_compiles_only_what_changed() {
        let (folder, mut reader) = (tempfile::tempdir().unwrap(), Reader::default());
        let plan = Plan::of(&[folder.path()]);
        let mut renewed_by = |name: &str, text: &str, rules: &mut Arc<RuleSet>| {
            std::fs::write(folder.path().join(name), text).unwrap();
            let revised = plan.compile(&reader.read(plan.folders()), rules).unwrap();
            let earlier = std::mem::replace(rules, revised);
            rules.units_not_in(&earlier)
        };
        let rules = &mut Packs::embedded().current();
        assert_eq!(renewed_by("a.yaml", "{site: a, hosts: [a.example]}", rules), 1);
        assert_eq!(renewed_by("b.yaml", "{site: b, hosts: [b.example]}", rules), 1);
        assert_eq!(renewed_by("a.yaml", "{site: a, hosts: [c.example]}", rules), 1);
        assert_eq!((rules.site_for("a.example"), rules.site_for("c.example").is_some()), (None, true));
        assert_eq!(renewed_by("generic.yaml", "let: {one: '1'}", rules), rules.all_units().count());
    }

    #[test]
    fn a_broken_file_keeps_its_last_good_version_and_holds_up_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let plan = Plan { user_folder: Some(folder.path().into()), ..Plan::default() };
        let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
        write("a.yaml", "{site: a, hosts: [a.example], fields: {own.key: {from: {own: title()}}}}");
        write("b.yaml", "{site: b, hosts: [b.example], feilds: {}}");
        write("group.yaml", "groups: {own: {heading: Own}}");
        let packs = plan.load().unwrap();
        let reloaded = || {
            packs.reload(&Reader::default().read(plan.folders()));
            let sites = ["a", "b", "c"].map(|name| packs.current().site_for(&format!("{name}.example")).is_some());
            let refused =
                packs.refused().into_iter().map(|file| files::slashed(file.path.file_name().unwrap().as_ref()));
            (sites, refused.collect::<Vec<_>>().join(" "))
        };
        assert!(packs.fault().unwrap().to_string().contains("b.yaml does not load, so it is left out"));

        write("c.yaml", "{site: c, hosts: [c.example]}");
        assert_eq!(reloaded(), ([true, false, true], "b.yaml".into()));
        write("b.yaml", "{site: b, hosts: [b.example]}");
        write("c.yaml", "{site: c, hosts: [");
        assert_eq!(reloaded(), ([true, true, true], "c.yaml".into()));
        // The fault shows in a file that has not changed.
        std::fs::remove_file(folder.path().join("c.yaml")).unwrap();
        std::fs::remove_file(folder.path().join("group.yaml")).unwrap();
        assert_eq!(reloaded(), ([true, true, false], "group.yaml".into()));
        std::fs::remove_file(folder.path().join("a.yaml")).unwrap();
        assert_eq!(reloaded(), ([false, true, false], String::new()));
    }
}
