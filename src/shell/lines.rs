//! JSON Lines over a blocking stream, which is the one kind that standard input and every system's sockets share.

use std::io::{BufRead, BufReader, Read, Write};

use serde::Serialize;
use tokio::sync::mpsc::{self, Receiver};

use super::exchange::{Order, Reply, answer};
use crate::driver::answer::{LiveError, Wording};
use crate::tools::Toolbox;

/// The lines of a stream as they arrive, less the empty ones.
pub fn incoming(input: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let lines = BufReader::new(input).split(b'\n').map_while(Result::ok);
        lines.filter(|line| !line.trim_ascii().is_empty()).try_for_each(|line| sender.blocking_send(line)).ok();
    });
    receiver
}

pub fn write_line(mut output: impl Write, message: &impl Serialize) -> std::io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line).and_then(|()| output.flush())
}

/// Like [`write_line`], without holding up other tasks while the reader is slow.
pub fn send(output: impl Write, message: &impl Serialize) -> std::io::Result<()> {
    tokio::task::block_in_place(|| write_line(output, message))
}

/// The order on a line, or the reply that refuses it.
pub fn order(line: &[u8], wording: Wording) -> Result<Order, Box<Reply>> {
    serde_json::from_slice(line).map_err(|fault| {
        // serde's own message may repeat a value, and that may be a password.
        let message = format!(
            "That line is no call (see column {}). Send {{\"tool\": NAME, \"arguments\": {{...}}}}, perhaps with \
             \"file\" and \"timeout\".",
            fault.column()
        );
        Box::new(Reply::failed("", &LiveError::invalid(message), wording))
    })
}

/// Answers each line of standard input in turn, until that ends or nobody reads.
pub async fn serve_stdio(toolbox: &Toolbox) {
    let mut lines = incoming(std::io::stdin());
    while let Some(line) = lines.recv().await {
        let reply = match order(&line, toolbox.wording()) {
            Ok(order) => answer(toolbox, order).await,
            Err(refusal) => *refusal,
        };
        if send(std::io::stdout(), &reply).is_err() {
            return;
        }
    }
}
