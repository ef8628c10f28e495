//! Keeps calls in the order in which they came. rmcp gives each a task of its own, and tasks start in any order.

use std::collections::VecDeque;

use tokio::sync::watch;

/// Clones are the same line.
#[derive(Clone, Default)]
pub struct Line(watch::Sender<Waiting>);

#[derive(Default)]
struct Waiting {
    tickets: VecDeque<u64>,
    issued: u64,
}

/// A place in a line. Dropping it lets the next go ahead, whether or not its own turn has come.
pub struct Turn {
    line: Line,
    ticket: u64,
}

impl Line {
    pub fn join(&self) -> Turn {
        let mut ticket = 0;
        self.0.send_modify(|waiting| {
            waiting.issued += 1;
            ticket = waiting.issued;
            waiting.tickets.push_back(ticket);
        });
        Turn { line: self.clone(), ticket }
    }
}

impl Turn {
    /// Waits until all that joined before have left.
    pub async fn come(&self) {
        // The sender is ours, so it cannot be gone.
        let _ = self.line.0.subscribe().wait_for(|waiting| waiting.tickets.front() == Some(&self.ticket)).await;
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.line.0.send_modify(|waiting| waiting.tickets.retain(|ticket| *ticket != self.ticket));
    }
}
