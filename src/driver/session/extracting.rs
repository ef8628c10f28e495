//! The data of the open page.

use super::calls::Session;
use super::deadline::prepare;
use super::doing::{self, Setting};
use super::looking;
use crate::action::Action;
use crate::driver::answer::{Advice, Cause, LiveError, News, Result, Texts, Worded};
use crate::driver::privacy::mask_values;
use crate::driver::tab::loading_sign;
use crate::driver::tabs::downloads::only_a_download;
use crate::driver::tabs::{Tabs, catch_up};
use crate::driver::view::off_thread;
use crate::extract::{ExtractError, Extraction, Extractor};
use crate::page::Snapshot;
use crate::render::PageAnalysis;

impl Session {
    /// Opens `url`, or without one stays on the page that is open, and takes its data.
    ///
    /// The values of passwords, cards and tokens are masked. The map's cautions are among the notes.
    pub async fn extract(&mut self, url: Option<&str>, extractor: &Extractor) -> Result<Extraction> {
        let extractor = extractor.clone();
        self.extract_by(url, move |page| extractor.extract(page)).await
    }

    pub(crate) async fn extract_by(
        &mut self,
        url: Option<&str>,
        work: impl FnOnce(&PageAnalysis) -> std::result::Result<Extraction, ExtractError> + Send + 'static,
    ) -> Result<Extraction> {
        if let Some(url) = url {
            prepare(&mut self.tabs, url).await?;
        }
        self.within_deadline(async |tabs| {
            let (page, cautions) = masked_page(tabs, url).await?;
            let (packs, options) = (tabs.browser.packs().clone(), tabs.active()?.options.clone());
            let mut extraction = off_thread(move || work(&PageAnalysis::new(&page, &packs, &options))).await??;
            extraction.notes.extend(cautions);
            Ok(extraction)
        })
        .await
    }

    /// The open page as [`Self::extract`] reads it, and its cautions.
    #[cfg(feature = "cli")]
    pub(crate) async fn page_to_extract(&mut self) -> Result<(Snapshot, Vec<String>)> {
        self.within_deadline(async |tabs| masked_page(tabs, None).await).await
    }
}

async fn masked_page(tabs: &mut Tabs, url: Option<&str>) -> Result<(Snapshot, Vec<String>)> {
    let left = tabs.active().ok().and_then(|tab| Some(tab.stamp()?.document()));
    if let Some(url) = url {
        doing::take(tabs, None, &Action::Open(url.into()), Setting::default()).await?;
    }
    catch_up(tabs).await?;
    let tab = tabs.active()?;
    let view = looking::settled(tab, true).await?;
    // A download leaves the old page in place, and so does a move to a fragment of it.
    if url.is_some_and(|url| !url.contains('#')) && left == Some(view.document) {
        return Err(only_a_download(tab).await);
    }
    let mut cautions = view.cautions();
    cautions.extend(loading_sign(tab, &view).map(|sign| News::StillLoading { sign }.worded(Advice::plain)));
    let mut page = looking::with_headers(tab, &view);
    let private = view.controls().iter().filter(|control| control.state.is_masked());
    mask_values(&mut page, private.map(|control| control.node));
    Ok((page, cautions))
}

impl From<ExtractError> for LiveError {
    fn from(error: ExtractError) -> Self {
        match error {
            // It may quote the page.
            ExtractError::Request(why) => Cause::Argument.says("The request does not fit this page.").about(why),
            ExtractError::Page(why) => {
                Cause::Absent.says(format!("Nothing was extracted: {why}.")).advising(Advice::SeePage)
            }
        }
        .into()
    }
}

impl Texts for Extraction {
    fn texts(&mut self, visit: &mut dyn FnMut(&mut String)) {
        let Self { data, sources, missing, notes } = self;
        data.texts(visit);
        sources.values_mut().chain(missing).chain(notes).for_each(visit);
    }
}
