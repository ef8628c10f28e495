//! A session's downloads, for callers that read no answers.

use super::calls::Session;
use crate::browser::downloads::Downloads;
use crate::driver::answer::Answer;
use crate::driver::tabs::downloads::named_folder;

impl Session {
    /// For one that only reads a page and ends. Nobody would hear of a file that the page pushed at it, so files are
    /// kept only where the user has named a folder.
    pub(crate) fn only_reading(mut self) -> Self {
        self.tabs.downloads = Downloads::new(named_folder(self.browser().options()));
        self
    }

    /// Waits for every download to end, and gives those that no answer has told of.
    pub(crate) async fn last_news(&mut self) -> Answer {
        self.tabs.downloads.await_all(self.browser().options().timeout).await;
        let (untold, _) = self.tabs.downloads.take_news(None, usize::MAX);
        Answer::new(Vec::new(), untold.into_iter().map(|download| self.tabs.download_news(download)).collect(), None)
    }

    /// Where the files that tools make are saved too.
    pub(crate) fn downloads(&self) -> Downloads {
        self.tabs.downloads.clone()
    }

    /// Waits for the downloads since the last such call. Adds their paths to `saved`, and fails if any did.
    #[cfg(feature = "plans")]
    pub(crate) async fn finish_downloads(&mut self, saved: &mut Vec<String>) -> crate::driver::answer::Result<()> {
        use crate::driver::answer::{Cause, DownloadState, News};

        let (options, mut failures) = (self.browser().options(), Vec::new());
        for download in self.tabs.downloads.finish(options.timeout).await {
            match self.tabs.download_news(download) {
                News::Download { state: DownloadState::Saved { path, .. }, .. } => saved.push(path),
                failed @ News::Download { state: DownloadState::Failed { .. }, .. } => {
                    failures.push(failed.to_string())
                }
                _ => {}
            }
        }
        if failures.is_empty() {
            return Ok(());
        }
        Err(Cause::Declined.says("The action was taken, but a download failed.").listing(failures).into())
    }
}
