//! Where the records go: a file that only grows, or a stream.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::error::{CrawlError, Result};
use crate::text::printable;

pub struct Sink {
    pub name: String,
    target: Target,
}

enum Target {
    File(File),
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write>),
}

impl Sink {
    /// A file is locked for as long as this lasts.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else {
            return Ok(Self { name: "standard output".into(), target: Target::Stream(Box::new(io::stdout())) });
        };
        let name = path.display().to_string();
        let is_stream = path.metadata().is_ok_and(|own| !own.is_file());
        let file = File::options().read(!is_stream).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|cause| CrawlError::Refused(format!("cannot open {name}: {cause}; check --out")))?;
        if is_stream {
            return Ok(Self { name, target: Target::Stream(Box::new(file)) });
        }
        // Where a file system has no locks, that of the state is all there is.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(CrawlError::Refused(format!("another crawl is writing {name} now")));
        }
        Ok(Self { name, target: Target::File(file) })
    }

    /// None for a stream.
    pub fn length(&mut self) -> Result<Option<u64>> {
        self.with_file(|file| Ok(file.metadata()?.len()))
    }

    /// At most `length` bytes.
    pub fn read(&mut self, from: u64, length: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with_file(|file| {
            file.seek(SeekFrom::Start(from))?;
            file.take(length as u64).read_to_end(&mut bytes)
        })?;
        Ok(bytes)
    }

    pub fn empty(&mut self) -> Result<()> {
        self.with_file(|file| file.set_len(0)).map(drop)
    }

    /// Once it returns, a file holds the text from `at` on, also through a loss of power.
    pub fn put(&mut self, at: u64, text: &str) -> Result<()> {
        let outcome = match &mut self.target {
            Target::Stream(stream) => stream.write_all(printable(text).as_bytes()).and_then(|()| stream.flush()),
            Target::File(file) => {
                let written = file.seek(SeekFrom::Start(at)).and_then(|_| file.write_all(text.as_bytes()));
                // A full disk leaves no half record behind. The state has the text.
                written.and_then(|()| file.sync_data()).inspect_err(|_| drop(file.set_len(at)))
            }
        };
        outcome.map_err(|cause| self.fault(cause))
    }

    fn with_file<T>(&mut self, work: impl FnOnce(&mut File) -> io::Result<T>) -> Result<Option<T>> {
        let Target::File(file) = &mut self.target else { return Ok(None) };
        work(file).map(Some).map_err(|cause| self.fault(cause))
    }

    fn fault(&self, cause: io::Error) -> CrawlError {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => CrawlError::OutputClosed,
            _ => CrawlError::Write { name: self.name.clone(), cause },
        }
    }
}
