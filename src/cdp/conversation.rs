//! One client, from its first command to its end.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures::StreamExt;
use futures::future::BoxFuture;
use futures::stream::{FuturesUnordered, SplitStream};
use serde_json::json;
use tokio::time::{Instant, interval_at, sleep, timeout};

use super::domains;
use super::outbox::{End, Outbox};
use super::pages::Pages;
use super::relay::Relay;
use super::screening::{Verdict, admit, screen};
use super::wire::{Allowance, Asker, Command, Fault};
use crate::driver::Guest;
use crate::{Browser, LiveError};

/// How long a client gets to read what is left for it.
const LAST_WORDS: Duration = Duration::from_secs(5);
/// So many pings go unanswered before a client counts as gone.
const PINGS: u32 = 3;

type Frames = SplitStream<WebSocket>;

struct Conversation {
    guest: Arc<Guest>,
    outbox: Outbox,
    relay: Relay,
    pages: Pages,
    /// The commands whose address is being judged, which may take a lookup and a robots.txt.
    judging: FuturesUnordered<BoxFuture<'static, (Command, Result<(), Fault>)>>,
    /// The later commands of their sessions, which must not overtake them.
    held: HashMap<Option<String>, Vec<Command>>,
}

/// With `is_for_page`, the client's first session is with a page and not with the browser.
pub async fn hold(browser: &Browser, socket: WebSocket, is_for_page: bool, silence_limit: Duration) {
    let (client, mut frames) = socket.split();
    let (outbox, delivery) = Outbox::to(client);
    let serving = async {
        match Conversation::start(browser, is_for_page, outbox.clone()).await {
            Ok(mut conversation) => {
                conversation.listen(&mut frames, silence_limit).await;
                conversation.end().await;
            }
            Err(error) => turn_away(error, &mut frames, &outbox).await,
        }
        outbox.close();
        sleep(LAST_WORDS).await;
    };
    tokio::select! {
        () = serving => {}
        () = delivery => {}
    }
}

/// Clients show the error of a command, but seldom why a socket closed.
async fn turn_away(error: LiveError, frames: &mut Frames, outbox: &Outbox) {
    tracing::error!("{}", error.in_brief());
    if let Ok(Some(Ok(Message::Text(frame)))) = timeout(LAST_WORDS, frames.next()).await
        && let Ok(command) = Allowance::default().admit(&frame)
    {
        outbox.answer(&command.asker, Err(error.into()));
    }
    outbox.end(End::NoBrowser);
}

impl Conversation {
    async fn start(browser: &Browser, is_for_page: bool, outbox: Outbox) -> Result<Self, LiveError> {
        let guest = Arc::new(Guest::start(browser).await?);
        let target = is_for_page.then_some(&*guest.loan.first_tab);
        let relay = Relay::start(guest.loan.connection(), guest.loan.attach(target).await?, target, outbox.clone());
        let pages = Pages::new(guest.clone(), outbox.clone());
        Ok(Self { guest, outbox, relay, pages, judging: FuturesUnordered::new(), held: HashMap::new() })
    }

    async fn listen(&mut self, frames: &mut Frames, silence_limit: Duration) {
        let (allowance, outbox, gap) = (Allowance::default(), self.outbox.clone(), silence_limit / PINGS);
        let (mut pings, mut heard) = (interval_at(Instant::now() + gap, gap), Instant::now());
        loop {
            tokio::select! {
                biased;
                () = outbox.ended() => return,
                Some((command, verdict)) = self.judging.next() => self.release(command, verdict).await,
                frame = frames.next() => {
                    heard = Instant::now();
                    match frame {
                        Some(Ok(Message::Text(frame))) => match allowance.admit(&frame) {
                            Ok(command) => self.take(command).await,
                            Err(answer) => outbox.send(answer),
                        },
                        Some(Ok(Message::Binary(_))) => {
                            outbox.answer(&Asker::default(), Err(Fault::request("be a text frame")))
                        }
                        Some(Ok(_)) => {}
                        Some(Err(error)) => {
                            tracing::info!(%error, "a client's socket failed");
                            outbox.end(End::Unread)
                        }
                        None => outbox.end(End::Asked),
                    }
                }
                _ = pings.tick() => if heard.elapsed() > silence_limit { outbox.end(End::Silent) } else { outbox.ping() },
            }
        }
    }

    async fn take(&mut self, mut command: Command) {
        if let Some(held) = self.held.get_mut(&command.asker.session) {
            return held.push(command);
        }
        let Some(target) = self.relay.target_of(&command.asker) else {
            return self.outbox.answer(&command.asker, Err(Fault::no_session()));
        };
        if command.method == "Browser.close" {
            self.outbox.answer(&command.asker, Ok(json!({})));
            return self.outbox.end(End::Asked);
        } else if domains::has(&command) {
            return self.pages.run(&target, command);
        }
        let target = self.guest.loan.target(&target);
        let screening =
            timeout(self.guest.browser.options().timeout, screen(&mut command, &target, &self.guest, &self.relay));
        let late = |_| Err(Fault::refusal("The browser did not answer in time. `--timeout` raises the limit."));
        match screening.await.unwrap_or_else(late) {
            Ok(Verdict::Pass) => self.relay.pass(command),
            Ok(Verdict::Done(result)) => self.outbox.answer(&command.asker, Ok(result)),
            Err(fault) => self.outbox.answer(&command.asker, Err(fault)),
            Ok(Verdict::Admit(url)) => {
                self.held.insert(command.asker.session.clone(), Vec::new());
                let guest = self.guest.clone();
                self.judging.push(Box::pin(async move {
                    let verdict = admit(&command, &url, &guest).await;
                    (command, verdict)
                }));
            }
        }
    }

    async fn release(&mut self, command: Command, verdict: Result<(), Fault>) {
        let later = self.held.remove(&command.asker.session).unwrap_or_default();
        match verdict {
            Ok(()) => self.relay.pass(command),
            Err(fault) => self.outbox.answer(&command.asker, Err(fault)),
        }
        for command in later {
            self.take(command).await;
        }
    }

    async fn end(self) {
        drop(self.pages);
        self.guest.close().await;
    }
}
