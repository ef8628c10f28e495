//! A clipboard of one session's own. The system's is the user's, and may hold a secret.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::json;

use super::chord::{Chord, Transfer};
use crate::browser::element::Element;
use crate::browser::page::Page;
use crate::browser::{Result, lock};

const PLAIN: &str = "text/plain";

/// Texts by their media type.
type Clip = BTreeMap<String, String>;

/// Clones share what it holds.
#[derive(Clone, Default)]
pub struct Clipboard(Arc<Mutex<Clip>>);

impl Clipboard {
    /// Takes over what the page has copied by itself, as its Copy buttons do.
    pub async fn collect(&self, page: &Page) -> Result<()> {
        self.keep(page.peek::<Option<Clip>>(&page.top_document().await?, "takeCopied").await?.unwrap_or_default());
        Ok(())
    }

    fn keep(&self, clip: Clip) -> bool {
        let has_any = clip.values().any(|text| !text.is_empty());
        if has_any {
            *lock(&self.0) = clip;
        }
        has_any
    }

    /// Does what a key of the clipboard does at the focus. False if there was nothing to copy, or to paste.
    pub async fn transfer(&self, focus: &Element<'_>, chord: Chord, transfer: Transfer) -> Result<bool> {
        let is_handled: bool = focus.run("feignKey", &[chord.described(), "keydown".into()]).await?;
        let clip = lock(&self.0).clone();
        let is_done = match transfer {
            _ if is_handled => true,
            Transfer::Paste => !clip.is_empty() && focus.run("paste", &[json!(clip)]).await?,
            Transfer::Copy => self.keep(focus.run("copy", &["copy".into()]).await?),
            Transfer::Cut => self.keep(focus.run("copy", &["cut".into()]).await?),
        };
        focus.run::<bool>("feignKey", &[chord.described(), "keyup".into()]).await?;
        Ok(is_done)
    }
}

impl Element<'_> {
    /// Pastes a text at the focus of its document, and says whether anything took it. No clipboard is touched.
    pub async fn paste(&self, text: &str) -> Result<bool> {
        self.run("paste", &[json!({PLAIN: text})]).await
    }

    /// The text that copying would give now. No clipboard is touched.
    pub async fn selected_text(&self) -> Result<Option<String>> {
        Ok(self.run::<Clip>("copy", &["copy".into()]).await?.remove(PLAIN))
    }
}
