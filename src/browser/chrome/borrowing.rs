//! The tabs that the person has open in an attached browser.

use serde_json::json;

use super::context::Context;
use crate::browser::Result;
use crate::browser::page::{Page, Tenure};
use crate::browser::protocol::{BROWSER, text};

/// A tab of the person's, as the browser tells of it. Its page knows nothing of that.
pub struct PersonsTab {
    pub id: String,
    pub url: String,
    pub title: String,
}

impl Context {
    /// The profile's tabs that no session has. Those of private windows and of other clients' contexts are not among them.
    pub async fn persons_tabs(&self) -> Result<Vec<PersonsTab>> {
        let ask = |method| self.host.connection.call(BROWSER, method, json!({}));
        let (contexts, targets) = tokio::try_join!(ask("Target.getBrowserContexts"), ask("Target.getTargets"))?;
        let is_profile = |context| match contexts.get("defaultBrowserContextId") {
            Some(own) => own == context,
            // An older browser names only those that its clients made.
            None => !contexts["browserContextIds"].as_array().is_some_and(|made| made.contains(context)),
        };
        let pages = targets["targetInfos"].as_array().into_iter().flatten().filter(|target| {
            // A page with a subtype is being prerendered.
            target["type"] == "page" && target["subtype"].is_null() && is_profile(&target["browserContextId"])
        });
        let tabs = pages.map(|page| {
            let [id, url, title] = ["targetId", "url", "title"].map(|key| text(&page[key]).to_owned());
            PersonsTab { id, url, title }
        });
        Ok(tabs.filter(|tab| !self.host.follows(&tab.id)).collect())
    }

    /// Takes over one of them as it is. To drop the page hands it back.
    pub async fn borrow_page(&self, id: &str) -> Result<Page> {
        let page = Page::of(self.host.take_over(id, Tenure::Borrowed).await?, self.host.clone());
        page.save_downloads_by(self.saver.clone());
        // This also wakes a tab that the browser has frozen.
        page.bring_to_front();
        Ok(page)
    }
}
