//! A client's requests travel on separate connections, so one may overtake another. Their ids show when it has.

use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::mcp::sessions::MAX_WAITING_CALLS;

/// How long a request waits for one that seems to have been sent before it, and may never come.
const GRACE: Duration = Duration::from_millis(200);
/// Added for each further one that is missing, so that those who wait give up in the order of their ids.
const GRACE_STEP: Duration = Duration::from_millis(25);

/// The highest id that a session has passed on. The official clients all count their requests up by one.
#[derive(Clone, Default)]
pub struct Passed(watch::Sender<i64>);

impl Passed {
    pub fn note(&self, id: &Value) {
        if let Some(id) = id.as_i64() {
            self.0.send_modify(|highest| *highest = id.max(*highest));
        }
    }

    /// How many requests up to this id are yet to come. An id far ahead belongs to a client that does not count.
    fn missing(&self, id: i64) -> u32 {
        let ahead = u32::try_from(id.saturating_sub(*self.0.borrow())).unwrap_or(0);
        if ahead as usize <= MAX_WAITING_CALLS { ahead } else { 0 }
    }

    pub fn lacks(&self, id: i64) -> bool {
        self.missing(id) > 0
    }

    pub async fn wait_for(&self, id: i64) {
        let limit = GRACE + GRACE_STEP * self.missing(id).saturating_sub(1);
        let _ = timeout(limit, self.0.subscribe().wait_for(|highest| *highest >= id)).await;
    }
}
