//! Where a session's downloads go, and how an answer tells of them.

use std::path::absolute;
use std::time::Duration;

use super::list::Tabs;
use crate::browser::downloads::{Download, Downloads, Folder, Stage};
use crate::driver::answer::{Cause, DownloadState, LiveError, News, quote};
use crate::driver::launch::BrowserOptions;
use crate::driver::tab::Tab;

/// How long an answer waits for a download that has just begun. Most end within it.
const PATIENCE: Duration = Duration::from_secs(3);
/// An answer asks twice, and more would not fit it.
const TOLD_AT_ONCE: usize = 4;

/// The list of a new session. In our own folder, one that shares nothing with others gets a folder that they cannot guess.
pub fn start(options: &BrowserOptions, is_isolated: bool) -> Downloads {
    let own = options.default_download_dir.as_deref().and_then(|root| absolute(root).ok()).map(|root| {
        let path = if is_isolated { root.join(format!("session-{:016x}", fastrand::u64(..))) } else { root.clone() };
        Folder { path, counted: Some(root), max_bytes: options.max_download_bytes }
    });
    Downloads::new(if options.download_dir.is_some() { named_folder(options) } else { own })
}

/// The folder that the user named.
pub fn named_folder(options: &BrowserOptions) -> Option<Folder> {
    let path = absolute(options.download_dir.as_deref()?).ok()?;
    Some(Folder { path, counted: None, max_bytes: options.max_download_bytes })
}

/// What became of downloads since the last answer, even of those whose tab has closed.
pub async fn note(tabs: &mut Tabs) {
    tabs.downloads.await_new(patience(tabs.browser.options())).await;
    let (told, more) = tabs.downloads.take_news(None, TOLD_AT_ONCE);
    let news: Vec<_> = told.into_iter().map(|download| tabs.download_news(download)).collect();
    tabs.news.extend(news.into_iter().chain((more > 0).then_some(News::MoreDownloads { count: more })));
}

/// The same of those that one tab began, which need not be in a session's list.
pub async fn news_of(tab: &Tab) -> Vec<News> {
    let (downloads, options) = (tab.context.downloads(), tab.browser.options());
    downloads.await_new(patience(options)).await;
    let (told, _) = downloads.take_news(Some(tab.page.id()), TOLD_AT_ONCE);
    told.into_iter().map(|download| as_news(download, |text| tab.conceal(text))).collect()
}

/// The error for an address that gave no page, once its download has ended.
pub async fn only_a_download(tab: &Tab) -> LiveError {
    let ended = tab.context.downloads().finish(tab.browser.options().timeout).await;
    let fate = match ended.last().map(|download| &download.stage) {
        Some(Stage::Saved(_)) => " It is saved in the download folder.".into(),
        Some(Stage::Failed(why)) => format!(" It is not saved: {why}."),
        _ => String::new(),
    };
    let lines = ended.into_iter().map(|download| as_news(download, |text| tab.conceal(text)).to_string());
    Cause::Argument.says(format!("That address gives a download, not a page.{fate}")).listing(lines).into()
}

fn patience(options: &BrowserOptions) -> Duration {
    PATIENCE.min(options.timeout / 4)
}

impl Tabs {
    pub fn download_news(&self, download: Download) -> News {
        as_news(download, |text| self.conceal(text))
    }
}

fn as_news(Download { name, url, bytes, stage }: Download, concealed: impl Fn(&str) -> String) -> News {
    // Concealed first, since a secret that is cut would not be recognised.
    let shown = |text: &str, limit| quote(&concealed(text), limit);
    let state = match stage {
        Stage::Running => DownloadState::Running { bytes },
        Stage::Saved(path) => DownloadState::Saved { path: concealed(&path.to_string_lossy()), bytes },
        Stage::InBrowser => DownloadState::InBrowser,
        Stage::Failed(why) => DownloadState::Failed { why },
    };
    News::Download { name: shown(&name, 160), url: shown(&url, 120), state }
}
