//! The sessions that `open_page` has opened.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::OwnedMutexGuard;

use crate::browser::lock;
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::{Session, SomRefs};
use crate::render::som::Som;

pub struct Page {
    pub session: Session,
    refs: SomRefs,
}

impl Page {
    pub async fn som(&mut self) -> Result<Som> {
        self.session.som().await.inspect(|som| self.refs.remember(som))
    }

    pub fn control(&self, id: &str) -> Result<u32> {
        let unknown =
            "No control of this session has that element_id. Take the id of an element with actions from its SOM.";
        self.refs.reference(id).ok_or_else(|| LiveError::invalid(unknown))
    }
}

pub struct Pages {
    open: Mutex<HashMap<String, Arc<tokio::sync::Mutex<Page>>>>,
    most: usize,
}

/// A place for a session. Unless it is kept, the session ends with it, also if the call is cancelled.
pub struct Opening<'p> {
    pages: &'p Pages,
    id: Option<String>,
}

impl Pages {
    pub fn up_to(most: usize) -> Self {
        Self { open: Mutex::default(), most }
    }

    pub async fn open(&self, session: Session) -> Result<(Opening<'_>, OwnedMutexGuard<Page>)> {
        let page = Arc::new(tokio::sync::Mutex::new(Page { session, refs: SomRefs::default() }));
        let (id, held) = (format!("sess-{:016x}", fastrand::u64(..)), page.clone().lock_owned().await);
        let mut open = lock(&self.open);
        if open.len() >= self.most {
            let what = format!(
                "{} sessions are open, which is the limit (PAGELENS_MAX_SESSIONS). Call close_page for one.",
                self.most
            );
            return Err(Cause::Limit.says(what).into());
        }
        open.insert(id.clone(), page);
        Ok((Opening { pages: self, id: Some(id) }, held))
    }

    /// Waits until the session's earlier calls have ended.
    pub async fn get(&self, id: &str) -> Result<OwnedMutexGuard<Page>> {
        let page = lock(&self.open).get(id).cloned();
        Ok(page.ok_or_else(not_found)?.lock_owned().await)
    }

    pub async fn close(&self, id: &str) -> Result<()> {
        let page = lock(&self.open).remove(id);
        page.ok_or_else(not_found)?.lock().await.session.close();
        Ok(())
    }

    pub async fn close_all(&self) {
        let open = std::mem::take(&mut *lock(&self.open));
        for page in open.into_values() {
            page.lock().await.session.close();
        }
    }
}

impl Opening<'_> {
    /// Gives the session's id.
    pub fn keep(mut self) -> String {
        self.id.take().unwrap_or_default()
    }
}

impl Drop for Opening<'_> {
    fn drop(&mut self) {
        if let Some(id) = &self.id {
            lock(&self.pages.open).remove(id);
        }
    }
}

fn not_found() -> LiveError {
    LiveError::invalid("Session not found: it was closed, or never opened. Take a session_id from open_page.")
}
