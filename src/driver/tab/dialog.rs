//! Gives an open dialog refs of its own, since it blocks those of the page.

use crate::browser::Dialog;
use crate::driver::answer::{Question, quote};
use crate::driver::privacy::Secrets;
use crate::driver::view::Counter;

const MAX_MESSAGE_CHARS: usize = 400;

pub struct OpenDialog {
    pub serial: u64,
    pub question: Question,
    /// The text of a prompt is the caller's, and no longer what the page offered.
    pub has_reply: bool,
}

impl OpenDialog {
    pub fn numbered(dialog: Dialog, counter: &Counter, secrets: &Secrets) -> Self {
        let question = Question {
            message: quote(&secrets.conceal(&dialog.message), MAX_MESSAGE_CHARS),
            field: dialog.offered.map(|text| (counter.next(), text)),
            accept: counter.next(),
            dismiss: counter.next(),
        };
        Self { serial: dialog.serial, question, has_reply: false }
    }
}
