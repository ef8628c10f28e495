//! A command's connection to a daemon. It blocks, so that a command starts no runtime.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;

use super::daemon::{CLOSE, Greeting, PAGE};
use super::exchange::Order;
use super::lines::write_line;
use super::place::{Place, SessionError, UnixStream};

/// A daemon greets at once, unless it is closing its browser.
const GREETING_LIMIT: Duration = Duration::from_secs(15);
/// How often the log is looked at during a long call.
const GLANCE: Duration = Duration::from_millis(200);

pub struct Link {
    pub greeting: Greeting,
    place: Place,
    stream: BufReader<UnixStream>,
    log: Option<File>,
}

impl Link {
    /// Gives none if no daemon listens there.
    pub fn open(place: &Place) -> Result<Option<Self>, SessionError> {
        let deadline = Instant::now() + GREETING_LIMIT;
        while Instant::now() < deadline {
            let stream = match UnixStream::connect(place.socket()) {
                Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused) => {
                    return Ok(None);
                }
                connected => connected.and_then(|stream| stream.set_read_timeout(Some(GLANCE)).map(|()| stream)),
            };
            let stream = BufReader::new(stream.map_err(|cause| place.unreachable(&cause))?);
            let mut link = Self { greeting: Greeting::default(), place: place.clone(), stream, log: None };
            // One that ends without a greeting was closing, and its name may be free now.
            match link.receive(Some(deadline)).and_then(|greeting| serde_json::from_value(greeting).ok()) {
                Some(greeting) => return Ok(Some(Self { greeting, log: from_its_end(place), ..link })),
                None => std::thread::sleep(GLANCE / 10),
            }
        }
        let process = place.process().map_or_else(|| "its process".into(), |pid| format!("process {pid}"));
        Err(SessionError(format!(
            "session {:?} does not answer. Try again, end {process}, or name another --session",
            place.name()
        )))
    }

    /// Passes on all that the daemon has logged, and not only what it logs from now on.
    pub fn with_whole_log(self) -> Self {
        Self { log: File::open(self.place.log()).ok(), ..self }
    }

    /// Gives the [`super::Reply`].
    pub fn call(&mut self, order: &Order) -> Result<Value, SessionError> {
        self.exchange(order)
    }

    /// A [`super::Reply`] whose result has the open page's `snapshot` and its `cautions`.
    pub fn page(&mut self) -> Result<Value, SessionError> {
        self.exchange(&PAGE)
    }

    /// Returns once the browser has gone.
    pub fn close(mut self) -> Result<Value, SessionError> {
        self.exchange(&CLOSE)
    }

    fn exchange(&mut self, message: &impl Serialize) -> Result<Value, SessionError> {
        write_line(self.stream.get_ref(), message).ok().and_then(|()| self.receive(None)).ok_or_else(|| {
            SessionError(format!(
                "session {:?} ended before it answered, and the command may have taken effect. \
                 `pagelens open URL` starts a new one",
                self.place.name()
            ))
        })
    }

    /// The next message. What the daemon logs meanwhile, such as what it waits for, goes to standard error.
    fn receive(&mut self, deadline: Option<Instant>) -> Option<Value> {
        let mut line = Vec::new();
        loop {
            let read = self.stream.read_until(b'\n', &mut line);
            if let Some(log) = &mut self.log {
                io::copy(log, &mut io::stderr()).ok();
            }
            match read.map_err(|cause| cause.kind()) {
                Ok(_) => return serde_json::from_slice(&line).ok(),
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) if deadline.is_none_or(|end| Instant::now() < end) => {
                }
                Err(_) => return None,
            }
        }
    }
}

fn from_its_end(place: &Place) -> Option<File> {
    let mut log = File::open(place.log()).ok()?;
    log.seek(SeekFrom::End(0)).ok().map(|_| log)
}
