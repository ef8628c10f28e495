//! The open page in any of the command line's formats.

use serde_json::Value;

use super::calls::Session;
use crate::driver::answer::Result;
use crate::driver::view::off_thread;
use crate::render::{Format, PageAnalysis};

impl Session {
    /// An object for JSON and SOM, and otherwise a string. Maps and SOMs have the refs and ids of this session.
    pub(crate) async fn render(&mut self, format: Format) -> Result<Value> {
        #[cfg(feature = "som")]
        if format == Format::Som {
            return Ok(serde_json::json!(self.som().await?));
        }
        self.within_deadline(async |tabs| {
            let tab = tabs.active()?;
            let (view, packs, options) = (tab.look().await?, tab.browser.packs().clone(), tab.options.clone());
            off_thread(move || match format {
                Format::Text => view.map(options.budget).text().into(),
                Format::Json => view.map(options.budget).json(),
                _ => format.render(&PageAnalysis::new(&view.snapshot, &packs, &options)),
            })
            .await
        })
        .await
    }
}
