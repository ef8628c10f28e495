//! Runs our own methods: in turn for one page, and beside those of other pages and the client's other commands.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;

use super::domains::Reader;
use super::outbox::Outbox;
use super::wire::{Command, Fault};
use crate::driver::Guest;

/// Dropping it cancels the work.
pub struct Pages {
    guest: Arc<Guest>,
    outbox: Outbox,
    /// By target id, so that refs hold on every session of a page.
    queues: HashMap<String, UnboundedSender<Command>>,
    workers: JoinSet<()>,
}

impl Pages {
    pub fn new(guest: Arc<Guest>, outbox: Outbox) -> Self {
        Self { guest, outbox, queues: HashMap::new(), workers: JoinSet::new() }
    }

    pub fn run(&mut self, target: &str, command: Command) {
        let Self { guest, outbox, queues, workers } = self;
        queues.retain(|page, queue| !queue.is_closed() && !guest.loan.target(page).is_null());
        while workers.try_join_next().is_some() {}
        if guest.loan.target(target)["type"] != "page" {
            let why =
                format!("{} works on the session of a page. Attach to one, and give its `sessionId`.", command.method);
            return outbox.answer(&command.asker, Err(Fault::refusal(why)));
        }
        let queue = queues.entry(target.to_owned()).or_insert_with(|| {
            let (queue, mut commands) = unbounded_channel::<Command>();
            let (mut reader, outbox) = (Reader::new(guest.clone(), target.to_owned()), outbox.clone());
            workers.spawn(async move {
                while let Some(command) = commands.recv().await {
                    let outcome = reader.run(&command).await;
                    outbox.answer(&command.asker, outcome);
                }
            });
            queue
        });
        // Its worker ends only when the queue is dropped.
        let _ = queue.send(command);
    }
}
