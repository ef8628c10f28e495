//! Facts of the open page that no SOM holds: which document it is, how it came, and what sums it shows.

use std::sync::Arc;

use super::calls::Session;
use crate::driver::answer::{Result, texts};
use crate::driver::tab::Tab;
use crate::driver::view::{View, off_thread};
use crate::page::amounts;

/// Where the current tab is.
pub struct Landing {
    tab: String,
    document: Option<u32>,
    pub url: String,
    pub status: Option<u16>,
    pub content_type: Option<String>,
}

texts!(Landing { tab, document, url, status, content_type });

impl Landing {
    pub fn is_same_page(&self, other: &Self) -> bool {
        (&self.tab, self.document, &self.url) == (&other.tab, other.document, &other.url)
    }
}

impl Session {
    pub(crate) async fn landing(&mut self) -> Result<Landing> {
        self.within_deadline(async |tabs| {
            let tab = tabs.active()?;
            let view = latest_view(tab).await?;
            let content_type = tab.page.headers().into_iter().find(|(name, _)| name == "content-type");
            Ok(Landing {
                tab: tab.name.clone(),
                document: view.as_ref().map(|view| view.document),
                url: tab.heading().await?.url,
                status: view.and_then(|view| view.snapshot.status()),
                content_type: content_type.map(|(_, value)| value),
            })
        })
        .await
    }

    /// The texts of the page's sums of money, in its order.
    pub(crate) async fn amounts(&mut self) -> Result<Vec<String>> {
        self.within_deadline(async |tabs| {
            let Some(view) = latest_view(tabs.active()?).await? else { return Ok(Vec::new()) };
            off_thread(move || {
                view.analyse(None, |analysis| {
                    let document = analysis.document();
                    let nodes = amounts(document, analysis.page.money_reader());
                    nodes.into_iter().map(|node| document.readable(node).to_string()).collect()
                })
            })
            .await
        })
        .await
    }
}

/// A page that a dialog blocks cannot be read, and is as it was last told.
async fn latest_view(tab: &mut Tab) -> Result<Option<Arc<View>>> {
    if tab.question().is_some() { Ok(tab.told.clone()) } else { tab.glance().await.map(Some) }
}
