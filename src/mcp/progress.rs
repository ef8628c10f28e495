//! Tells a client that asked for it how a call is getting on. Clients give up on one that stays silent for long.

use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::sync::mpsc::unbounded_channel;
use tokio::time::{Instant, timeout};

use crate::tools::Progress;

const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// Does a call's work, with a notification for each part that it reports and for each silence.
pub async fn reporting<W: Future>(context: &RequestContext<RoleServer>, work: impl FnOnce(Progress) -> W) -> W::Output {
    let Some(token) = context.meta.get_progress_token() else { return work(Progress::default()).await };
    let (listener, mut reports) = unbounded_channel();
    let working = work(Progress(Some(listener.clone())));
    let working = async move {
        let outcome = working.await;
        drop(listener);
        outcome
    };
    let telling = async {
        let (start, mut done, mut total, mut silences) = (Instant::now(), 0.0, None, 0.0);
        loop {
            match timeout(LONGEST_SILENCE, reports.recv()).await {
                Ok(Some((parts, of))) => (done, total, silences) = (parts as f64, Some(of as f64), 0.0),
                Ok(None) => break,
                Err(_) if total == Some(done) => continue,
                Err(_) => silences += 1.0,
            }
            // The number must rise each time, and so creeps towards the next part without reaching it.
            let mut news = ProgressNotificationParam::new(token.clone(), done + silences / (silences + 1.0));
            (news.total, news.message) = (total, Some(format!("{} s so far", start.elapsed().as_secs())));
            // A client that has gone needs no news.
            let _ = context.peer.notify_progress(news).await;
        }
    };
    tokio::join!(working, telling).0
}
