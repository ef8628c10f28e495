//! The downloads of one session, and what became of each.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};

use super::folder::Folder;
use crate::browser::protocol::{BROWSER, Connection, items, text};

/// A page can start downloads without end. Past this many that no answer has told of, they are stopped.
const MAX_UNTOLD: usize = 100;
/// A `data:` address holds the whole file.
const MAX_URL_BYTES: usize = 4096;
const RENAMING_TIME: Duration = Duration::from_secs(1);
const NO_FOLDER: &str = "there is no download folder. Name one with --download-dir";

#[derive(Debug, Clone, PartialEq)]
pub enum Stage {
    Running,
    Saved(PathBuf),
    /// An attached browser saves it as its owner has set.
    InBrowser,
    Failed(String),
}

#[derive(Debug, Clone)]
pub struct Download {
    pub name: String,
    pub url: String,
    /// How much has come.
    pub bytes: u64,
    pub stage: Stage,
}

/// Whose downloads a context has.
#[derive(Clone, Copy, PartialEq)]
pub enum Charge {
    /// Those of our tabs.
    Own,
    /// It is the profile of an attached browser, whose owner says how it treats downloads.
    Foreign,
    /// It stands for all contexts of a browser that is lent to a guest, whose tabs we do not follow.
    Lent,
}

/// The browser context that a download runs in.
pub(super) struct Carrier {
    pub connection: Connection,
    pub context: Option<String>,
    pub charge: Charge,
}

impl Carrier {
    pub fn is_foreign(&self) -> bool {
        self.charge == Charge::Foreign
    }

    pub fn call(
        &self,
        method: &'static str,
        mut params: Value,
    ) -> impl Future<Output = crate::browser::Result<Value>> + use<> {
        if let Some(context) = &self.context {
            params["browserContextId"] = context.as_str().into();
        }
        self.connection.call(BROWSER, method, params)
    }

    pub fn cancel(&self, id: &str) {
        drop(self.call("Browser.cancelDownload", json!({"guid": id})));
        if let (Charge::Lent, Ok(runtime)) = (self.charge, Handle::try_current()) {
            // No event says which context has it.
            let (connection, id) = (self.connection.clone(), id.to_owned());
            runtime.spawn(async move {
                let made = connection.call(BROWSER, "Target.getBrowserContexts", json!({})).await.unwrap_or_default();
                for context in items(&made["browserContextIds"]) {
                    connection.send(
                        BROWSER,
                        "Browser.cancelDownload",
                        json!({"guid": id, "browserContextId": context}),
                    );
                }
            });
        }
    }
}

struct Entry {
    download: Download,
    id: String,
    tab: String,
    carrier: Arc<Carrier>,
    /// The length that the server announced, or 0.
    announced: u64,
    /// An answer has told of it at all, and as it stands now.
    is_known: bool,
    is_told: bool,
}

impl Entry {
    fn is_running(&self) -> bool {
        self.download.stage == Stage::Running
    }

    fn tell(&mut self) -> Download {
        (self.is_known, self.is_told) = (true, true);
        self.download.clone()
    }

    fn size(&self) -> u64 {
        self.download.bytes.max(self.announced)
    }
}

#[derive(Default)]
struct Ledger {
    folder: Option<Folder>,
    entries: Vec<Entry>,
    /// The files that we made ourselves, such as screenshots.
    made: Vec<PathBuf>,
    /// The bytes that count against the folder's limit, apart from running downloads.
    used: u64,
    /// How many entries [`Downloads::finish`] has given.
    finished: usize,
}

impl Ledger {
    fn running(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| entry.is_running())
    }

    /// What `used` is now. The user may have moved files away.
    fn count(&self, folder: &Folder) -> u64 {
        let saved = self.entries.iter().filter_map(|entry| match &entry.download.stage {
            Stage::Saved(path) => Some(path),
            _ => None,
        });
        // The part of one that was stopped may lie there for a moment more.
        let parts = self.entries.iter().filter(|entry| !matches!(entry.download.stage, Stage::Saved(_)));
        let parts: Vec<_> = parts.map(|entry| &*entry.id).filter(|id| !id.is_empty()).collect();
        folder.used(saved.chain(&self.made), &parts)
    }

    /// Gives the new entry's place, unless it is refused.
    fn add(&mut self, carrier: &Arc<Carrier>, tab: &str, id: &str, name: &str, url: &str) -> Option<usize> {
        // A guest hears of its downloads from the browser.
        let counts = |entry: &&Entry| !entry.is_known && (carrier.charge != Charge::Lent || entry.is_running());
        let untold = self.entries.iter().filter(counts).count();
        let stage = match &self.folder {
            _ if untold > MAX_UNTOLD => return None,
            _ if carrier.is_foreign() => Stage::InBrowser,
            _ if untold == MAX_UNTOLD => Stage::Failed(format!(
                "the page started more than {MAX_UNTOLD} at once, so this and later ones are stopped"
            )),
            None => Stage::Failed(NO_FOLDER.into()),
            Some(folder) => {
                self.used = self.count(folder);
                Stage::Running
            }
        };
        let is_running = stage == Stage::Running;
        let download =
            Download { name: name.into(), url: url[..url.floor_char_boundary(MAX_URL_BYTES)].into(), bytes: 0, stage };
        let (id, tab, carrier) = (id.into(), tab.into(), carrier.clone());
        self.entries.push(Entry { download, id, tab, carrier, announced: 0, is_known: false, is_told: false });
        is_running.then_some(self.entries.len() - 1)
    }

    fn is_over(&self, folder: &Folder) -> bool {
        self.running().map(Entry::size).fold(self.used, u64::saturating_add) > folder.max_bytes
    }

    fn end(&mut self, at: usize, outcome: Result<PathBuf, String>) {
        let entry = &mut self.entries[at];
        self.used += if outcome.is_ok() { entry.download.bytes } else { 0 };
        (entry.download.stage, entry.is_told) = (outcome.map_or_else(Stage::Failed, Stage::Saved), false);
    }

    fn stop(&mut self, at: usize, why: String) {
        let Entry { carrier, id, .. } = &self.entries[at];
        carrier.cancel(id);
        if let Some(folder) = self.folder.clone() {
            folder.discard(id);
            // Chromium leaves a file behind if it was just renaming it.
            if let (Ok(runtime), id) = (Handle::try_current(), id.clone()) {
                runtime.spawn(async move {
                    sleep(RENAMING_TIME).await;
                    folder.discard(&id);
                });
            }
        }
        self.end(at, Err(why));
    }

    fn advance(&mut self, at: usize, progress: &Value) {
        let (entry, state) = (&mut self.entries[at], text(&progress["state"]));
        let count = |key: &str| progress[key].as_f64().unwrap_or_default() as u64;
        if entry.download.stage == Stage::InBrowser && state == "canceled" {
            return self.end(at, Err("the attached browser cancelled it, or the transfer was cut".into()));
        }
        let Some(folder) = self.folder.clone() else { return };
        if !entry.is_running() {
            // It was stopped too late.
            if state == "completed" && matches!(entry.download.stage, Stage::Failed(_)) {
                folder.discard(&entry.id);
            }
            return;
        }
        // Both counts fall to 0 when Chromium tries again or gives up.
        let received = count("receivedBytes");
        if state == "completed" || received > entry.download.bytes {
            (entry.download.bytes, entry.is_told) = (received, false);
        }
        if entry.announced == 0 || (state == "inProgress" && received == 0) {
            entry.announced = count("totalBytes");
        }
        let (id, name, size) = (entry.id.clone(), entry.download.name.clone(), entry.size());
        // Some versions take a body that is shorter than announced for a whole one.
        let is_cut = state == "canceled" || (state == "completed" && received < entry.announced);
        if self.is_over(&folder) {
            self.stop(at, folder.over_limit());
        } else if is_cut {
            let cut = || "the transfer was cut short, or the server refused it. Try again".into();
            self.stop(at, folder.obstacle(size).unwrap_or_else(cut));
        } else if state == "completed" {
            self.end(at, folder.publish(&id, &name));
        }
    }
}

/// Clones share one list.
#[derive(Clone)]
pub struct Downloads(watch::Sender<Ledger>);

impl Downloads {
    /// Without a folder, each download fails.
    pub fn new(folder: Option<Folder>) -> Self {
        Self(watch::Sender::new(Ledger { folder, ..Ledger::default() }))
    }

    fn change<T: Default>(&self, change: impl FnOnce(&mut Ledger) -> T) -> T {
        let mut result = T::default();
        self.0.send_modify(|ledger| result = change(ledger));
        result
    }

    pub(super) fn folder(&self) -> Option<Folder> {
        self.0.borrow().folder.clone()
    }

    pub(super) fn knows(&self, id: &str) -> bool {
        self.0.borrow().entries.iter().any(|entry| entry.id == id)
    }

    pub(super) fn begin(&self, carrier: &Arc<Carrier>, tab: &str, begun: &Value) {
        let [id, name, url] = ["guid", "suggestedFilename", "url"].map(|key| text(&begun[key]));
        // The id becomes a path, and each of a tab's sessions may announce it.
        if id.is_empty() || !id.chars().all(|letter| letter.is_ascii_hexdigit() || letter == '-') || self.knows(id) {
            return;
        }
        if self.change(|ledger| ledger.add(carrier, tab, id, name, url)).is_none() && !carrier.is_foreign() {
            carrier.cancel(id);
        }
    }

    pub(super) fn advance(&self, progress: &Value) {
        self.0.send_if_modified(|ledger| {
            let at = ledger.entries.iter().rposition(|entry| progress["guid"] == entry.id);
            at.inspect(|at| ledger.advance(*at, progress)).is_some()
        });
    }

    /// Saves a file that we have read in the browser's place.
    pub(super) fn keep(&self, carrier: &Arc<Carrier>, name: &str, url: &str, body: Result<&[u8], String>) {
        self.change(|ledger| {
            let (Some(at), Some(folder)) = (ledger.add(carrier, "", "", name, url), ledger.folder.clone()) else {
                return;
            };
            let outcome = body.and_then(|body| {
                ledger.entries[at].download.bytes = body.len() as u64;
                if ledger.is_over(&folder) { Err(folder.over_limit()) } else { folder.write(name, body) }
            });
            ledger.end(at, outcome);
        });
    }

    /// Saves a file that we made, within the folder's limit and under a name that is free. It blocks.
    pub fn save(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, String> {
        let folder = self.folder().ok_or(NO_FOLDER)?;
        let is_over = self.change(|ledger| {
            ledger.used = ledger.count(&folder) + bytes.len() as u64;
            let is_over = ledger.is_over(&folder);
            ledger.used -= if is_over { bytes.len() as u64 } else { 0 };
            is_over
        });
        let path = if is_over { Err(folder.over_limit()) } else { folder.write(name, bytes) }?;
        self.change(|ledger| ledger.made.push(path.clone()));
        Ok(path)
    }

    /// Stops the running downloads of one context, or of all.
    pub(super) fn stop(&self, carrier: Option<&Arc<Carrier>>, why: &str) {
        self.change(|ledger| {
            for at in 0..ledger.entries.len() {
                let entry = &ledger.entries[at];
                if entry.is_running() && carrier.is_none_or(|carrier| Arc::ptr_eq(carrier, &entry.carrier)) {
                    ledger.stop(at, why.into());
                }
            }
        });
    }

    pub fn is_busy(&self) -> bool {
        self.0.borrow().running().next().is_some()
    }

    /// Gives the downloads that no answer has told of yet a while to end.
    pub async fn await_new(&self, limit: Duration) {
        let mut changes = self.0.subscribe();
        let _ = timeout(limit, changes.wait_for(|ledger| ledger.running().all(|entry| entry.is_known))).await;
    }

    /// Up to `most` downloads that have changed since they were last told, failures first, and how many more there are.
    pub fn take_news(&self, tab: Option<&str>, most: usize) -> (Vec<Download>, usize) {
        self.change(|ledger| {
            let is_due = |entry: &&mut Entry| !entry.is_told && tab.is_none_or(|tab| tab == entry.tab);
            let mut due: Vec<_> = ledger.entries.iter_mut().filter(is_due).collect();
            due.sort_by_key(|entry| !matches!(entry.download.stage, Stage::Failed(_)));
            let more = due.len().saturating_sub(most);
            (due.into_iter().take(most).map(Entry::tell).collect(), more)
        })
    }

    /// Waits for every download to end, or to be silent for `silence`.
    pub async fn await_all(&self, silence: Duration) {
        let state = |ledger: &Ledger| ledger.running().map(|entry| entry.download.bytes).collect::<Vec<_>>();
        let mut changes = self.0.subscribe();
        loop {
            let before = state(&changes.borrow_and_update());
            if before.is_empty() {
                break;
            }
            let is_silent = timeout(silence, changes.wait_for(|ledger| state(ledger) != before)).await.is_err();
            if is_silent {
                self.stop(None, &format!("nothing came for {} s. Try again, or raise --timeout", silence.as_secs()));
            }
        }
    }

    /// Waits likewise, and gives the downloads that no earlier call of this gave.
    pub async fn finish(&self, silence: Duration) -> Vec<Download> {
        self.await_all(silence).await;
        self.change(|ledger| {
            let ended = ledger.entries[ledger.finished..].iter_mut().take_while(|entry| !entry.is_running());
            let ended: Vec<_> = ended.map(Entry::tell).collect();
            ledger.finished += ended.len();
            ended
        })
    }
}
