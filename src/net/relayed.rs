//! A server's body on its way through the guard.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use hyper::body::{Body, Bytes, Frame, SizeHint};

use super::gauged::{BodyFault, Gauged};

/// Holds a failure back for one turn. hyper drops what it has not yet written when a body fails, and a client that
/// gets no byte of a page that was cut short takes its server to be out of reach.
pub struct Relayed {
    body: Gauged,
    failure: Option<BodyFault>,
}

impl Relayed {
    pub fn new(body: Gauged) -> Self {
        Self { body, failure: None }
    }
}

impl Body for Relayed {
    type Data = Bytes;
    type Error = BodyFault;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Result<Frame<Bytes>, BodyFault>>> {
        if let Some(failure) = self.failure.take() {
            return Poll::Ready(Some(Err(failure)));
        }
        match ready!(Pin::new(&mut self.body).poll_frame(context)) {
            Some(Err(failure)) => {
                self.failure = Some(failure);
                context.waker().wake_by_ref();
                Poll::Pending
            }
            frame => Poll::Ready(frame),
        }
    }

    fn is_end_stream(&self) -> bool {
        self.failure.is_none() && self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.body.size_hint()
    }
}
