//! The one try at reaching a running browser, which every call shares.

use std::sync::{Arc, Mutex};

use futures::FutureExt;
use futures::future::{RemoteHandle, Shared};

use crate::browser::{Chrome, Result, lock};

/// Each try may put a prompt before the person. So it runs as a task, which outlasts a call that is cancelled, and
/// how it ended is kept until a call has heard it.
#[derive(Default)]
pub struct Attaching(Mutex<Option<Attempt>>);

type Attempt = Shared<RemoteHandle<Result<Arc<Chrome>>>>;

impl Attaching {
    /// The attached browser. `attach` runs only if there is none, and no try is under way.
    pub async fn chrome(&self, attach: impl Future<Output = Result<Chrome>> + Send + 'static) -> Result<Arc<Chrome>> {
        let begin = || {
            let (task, outcome) = attach.map(|attached| attached.map(Arc::new)).remote_handle();
            tokio::spawn(task);
            outcome.shared()
        };
        let attempt = {
            let mut latest = lock(&self.0);
            latest
                .take_if(|latest| latest.peek().is_some_and(|end| !end.as_ref().is_ok_and(|chrome| chrome.is_alive())));
            latest.get_or_insert_with(begin).clone()
        };
        attempt.await
    }

    /// Lets go of the browser, or stops waiting for it.
    pub async fn close(&self) {
        let latest = lock(&self.0).take();
        if let Some(Ok(chrome)) = latest.and_then(FutureExt::now_or_never) {
            chrome.close().await;
        }
    }
}
