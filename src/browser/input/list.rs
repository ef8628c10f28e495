//! Scrolls through a list that draws only the options in sight.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::Instant;

use crate::browser::Result;
use crate::browser::element::{Element, element};

/// A list may be endless.
const READING_LIMIT: Duration = Duration::from_secs(15);

#[derive(Deserialize)]
struct Stretch {
    seen: Vec<(String, f64)>,
    next: Option<f64>,
}

impl<'p> Element<'p> {
    /// The area that scrolls an option.
    pub async fn list_around(&self) -> Result<Option<Element<'p>>> {
        let list = self.invoke("listAround", Vec::new(), false).await?;
        match self.page.handle(&self.document, &list).await {
            Some(list) => element(self.page, list).await.map(Some),
            None => Ok(None),
        }
    }

    pub async fn has_undrawn_rows(&self, drawn_height: f32) -> Result<bool> {
        self.run("hasUndrawnRows", &[drawn_height.into()]).await
    }

    /// Scrolls down from the top until `wanted` shows. Gives each text with the scroll position that drew it, and
    /// whether time ran out first.
    pub async fn read_list(&self, wanted: &str) -> Result<(Vec<(String, f64)>, bool)> {
        let (start, mut all, mut next) = (Instant::now(), Vec::new(), Some(0.0));
        while let Some(top) = next.filter(|_| start.elapsed() < READING_LIMIT) {
            let stretch: Stretch = self.run("readList", &[top.into(), wanted.trim().into()]).await?;
            all.extend(stretch.seen);
            next = stretch.next;
        }
        Ok((all, next.is_some()))
    }

    pub async fn scroll_list(&self, top: f64) -> Result<()> {
        self.run("scrollList", &[top.into()]).await
    }
}
