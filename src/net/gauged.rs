//! Unpacks a gzip body on the side as it passes the guard, for what Chromium does not tell.
//!
//! Chromium takes a gzip stream that breaks off for a whole one, and learns a body's size only by keeping all of it.

use std::collections::VecDeque;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use flate2::{Decompress, FlushDecompress, Status};
use http_body_util::BodyExt;
use hyper::body::{Body, Bytes, Frame, Incoming, SizeHint};
use hyper::{Response, StatusCode, header};

/// What unpacks to a smaller multiple of itself is held back by the network, and may be a large download.
const SUSPECT_RATIO: u64 = 50;
/// Fewer bytes say nothing of a ratio.
const SAMPLE_BYTES: u64 = 64;
/// A server that pauses for longer is not waited for before its headers go on.
const PAUSE: Duration = Duration::from_millis(200);

#[derive(Debug, thiserror::Error)]
pub enum BodyFault {
    #[error(transparent)]
    Transfer(#[from] hyper::Error),
    #[error("its gzip data is broken")]
    Broken,
    #[error("it unpacks past the limit")]
    TooLarge,
}

type Part = Result<Frame<Bytes>, BodyFault>;

pub struct Gauged {
    body: Incoming,
    /// Absent for another encoding, and once the stream has ended.
    gauge: Option<Decompress>,
    limit: u64,
    ahead: VecDeque<Part>,
}

impl Gauged {
    /// Reads ahead while the body looks like a bomb, so that the client gets none of one. None if it is one.
    pub async fn of(response: Response<Incoming>, limit: usize) -> Option<Response<Self>> {
        let encoding = response.headers().get(header::CONTENT_ENCODING);
        let is_gzip = encoding.is_some_and(|name| name.as_bytes().eq_ignore_ascii_case(b"gzip"));
        let gauge = (is_gzip && response.status() != StatusCode::PARTIAL_CONTENT).then(|| Decompress::new_gzip(15));
        let mut response = response.map(|body| Self { body, gauge, limit: limit as u64, ahead: VecDeque::new() });
        let own = response.body_mut();
        while own.gauge.as_ref().is_some_and(|gauge| gauge.total_in() < SAMPLE_BYTES || is_suspect(gauge)) {
            let Ok(next) = tokio::time::timeout(PAUSE, own.body.frame()).await else { break };
            own.pass(next);
        }
        (!matches!(own.ahead.back(), Some(Err(BodyFault::TooLarge)))).then_some(response)
    }

    fn pass(&mut self, next: Option<hyper::Result<Frame<Bytes>>>) {
        let frame = match next {
            Some(Ok(frame)) => frame,
            Some(Err(failure)) => return self.fail(failure.into()),
            None => {
                let is_unfinished = self.gauge.take().is_some_and(|gauge| gauge.total_in() > 0);
                return self.ahead.extend(is_unfinished.then_some(Err(BodyFault::Broken)));
            }
        };
        let Some(mut data) = frame.data_ref().cloned() else { return self.ahead.push_back(Ok(frame)) };
        let mut outcome = self.unpack(&data);
        if outcome.is_ok() && self.gauge.is_some() && self.body.is_end_stream() {
            outcome = Err(BodyFault::Broken);
        }
        // With all the bytes that it was promised, a client hears of no failure.
        data.truncate(data.len().saturating_sub(usize::from(outcome.is_err())));
        self.ahead.push_back(Ok(Frame::data(data)));
        outcome.unwrap_or_else(|fault| self.fail(fault));
    }

    fn fail(&mut self, fault: BodyFault) {
        self.gauge = None;
        self.ahead.push_back(Err(fault));
    }

    fn unpack(&mut self, mut data: &[u8]) -> Result<(), BodyFault> {
        let Some(gauge) = &mut self.gauge else { return Ok(()) };
        let mut scratch = vec![0; 64 << 10];
        loop {
            let (read, written) = (gauge.total_in(), gauge.total_out());
            match gauge.decompress(data, &mut scratch, FlushDecompress::None) {
                Err(_) if gauge.total_out() > 0 => return Err(BodyFault::Broken),
                // What is no gzip at all is the client's to judge.
                Err(_) | Ok(Status::StreamEnd) => break,
                Ok(_) if gauge.total_out() > self.limit && is_suspect(gauge) => return Err(BodyFault::TooLarge),
                Ok(_) if (gauge.total_in(), gauge.total_out()) == (read, written) => return Ok(()),
                Ok(_) => data = &data[(gauge.total_in() - read) as usize..],
            }
        }
        self.gauge = None;
        Ok(())
    }
}

fn is_suspect(gauge: &Decompress) -> bool {
    gauge.total_out() > gauge.total_in() * SUSPECT_RATIO
}

impl Body for Gauged {
    type Data = Bytes;
    type Error = BodyFault;

    fn poll_frame(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Part>> {
        if self.ahead.is_empty() {
            let next = ready!(Pin::new(&mut self.body).poll_frame(context));
            self.pass(next);
        }
        Poll::Ready(self.ahead.pop_front())
    }

    fn is_end_stream(&self) -> bool {
        self.ahead.is_empty() && self.body.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        if self.ahead.is_empty() { self.body.size_hint() } else { SizeHint::default() }
    }
}
