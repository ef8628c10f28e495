//! Reads what Chromium prints: why it would not start, and any port that the user's flags opened.

use std::time::Duration;

use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::ChildStderr;
use tokio::sync::watch;
use tokio::time::timeout;
use url::Url;

const KEPT_LINES: usize = 3;
/// A helper process may hold the log open after the browser has gone.
const END_LIMIT: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Heard {
    port: Option<u16>,
    lines: Vec<String>,
    /// What follows is a stack trace and the crash handler's complaints, which would push the cause out.
    has_crashed: bool,
}

impl Heard {
    fn add(&mut self, line: &str) {
        if let Some(address) = line.strip_prefix("DevTools listening on ") {
            self.port = Url::parse(address).ok().and_then(|url| url.port());
        }
        self.has_crashed |= line.starts_with("#0 ") || line.starts_with("Received signal ");
        if !self.has_crashed && !line.is_empty() {
            self.lines.drain(..self.lines.len().saturating_sub(KEPT_LINES - 1));
            self.lines.push(line.to_owned());
        }
        self.has_crashed |= line.contains(":FATAL:");
    }
}

#[derive(Clone)]
pub struct Log(watch::Receiver<Heard>);

impl Log {
    /// Reads to the end, since a full pipe would stop the browser.
    pub fn follow(output: ChildStderr) -> Self {
        let (writer, heard) = watch::channel(Heard::default());
        tokio::spawn(async move {
            let mut lines = BufReader::new(output).split(b'\n');
            while let Ok(Some(line)) = lines.next_segment().await {
                writer.send_modify(|heard| heard.add(String::from_utf8_lossy(&line).trim()));
            }
        });
        Self(heard)
    }

    /// Waits until the browser names its debugging port.
    pub async fn port(&mut self) -> Option<u16> {
        self.0.wait_for(|heard| heard.port.is_some()).await.ok()?.port
    }

    /// Waits until the browser and all its helpers have gone, since each holds the log open.
    pub async fn ended(&mut self) {
        let _ = timeout(END_LIMIT, async { while self.0.changed().await.is_ok() {} }).await;
    }

    /// Of a browser that was killed.
    pub fn last_words(self) -> String {
        let heard = self.0.borrow();
        if heard.lines.is_empty() { "it printed nothing".into() } else { heard.lines.join(" ") }
    }
}
