//! Reads a PDF in a process of its own, so that a crash, a loop or a flood of memory costs only that PDF.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::extract::{self, Fault, Pdf};
use crate::page::parse::error::PageError;
use crate::page::parse::limits::Limits;

/// The first argument of a program that is started to read one PDF. The limits of pages and bytes follow.
const ARGUMENT: &str = "--read-one-pdf";
/// Less than a call to a browser has, so that the answer can name the cause.
const TIME: Duration = Duration::from_secs(20);
const MEMORY: usize = 1 << 30;
const STACK: usize = 64 << 20;
const POLL: Duration = Duration::from_millis(10);

static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// Has each PDF read by another process of this program, within limits of time and memory. Call it first in `main`: in
/// such a process it does the work and never returns.
///
/// Without it a PDF is read on a thread. That contains a panic and ends the wait for a loop, but a stack overflow or a
/// flood of memory ends your program.
pub fn isolate_pdfs() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == ARGUMENT) {
        let mut number = || arguments.next()?.to_str()?.parse().ok();
        let limits = number().zip(number()).map(|(pages, bytes)| Limits { pages, bytes, ..Limits::default() });
        std::process::exit(limits.and_then(serve).map_or(1, |()| 0));
    }
    // On Linux this path outlasts an upgrade that replaces the file.
    let program = if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() };
    if let Ok(program) = program {
        PROGRAM.get_or_init(|| program);
    }
}

fn serve(limits: Limits) -> Option<()> {
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).ok()?;
    let answer = watched(TIME, Some(MEMORY), move || extract::extract(&bytes, &limits));
    let mut output = std::io::stdout().lock();
    output.write_all(&serde_json::to_vec(&answer).ok()?).and_then(|()| output.flush()).ok()
}

pub fn extract(bytes: &[u8], limits: &Limits) -> Result<Pdf, PageError> {
    let answer = if let Some(program) = PROGRAM.get() {
        ask(Command::new(program).args([ARGUMENT, &limits.pages.to_string(), &limits.bytes.to_string()]), bytes)
    } else {
        let (bytes, limits) = (bytes.to_vec(), *limits);
        watched(TIME, None, move || extract::extract(&bytes, &limits))
    };
    answer.map_err(|fault| match fault {
        Fault::Encrypted => PageError::EncryptedPdf,
        Fault::Damaged(cause) => PageError::DamagedPdf(cause),
        Fault::TooLarge => PageError::TooLarge(limits.bytes),
        Fault::TooSlow => PageError::CostlyPdf(format!("{} s", TIME.as_secs())),
        Fault::TooHungry => PageError::CostlyPdf(format!("{} MiB of memory", MEMORY >> 20)),
        Fault::NotStarted(cause) => PageError::NoPdfReader(cause),
    })
}

fn crash() -> Fault {
    Fault::Damaged("its reader crashed".into())
}

fn ask(command: &mut Command, bytes: &[u8]) -> Result<Pdf, Fault> {
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = started.map_err(|cause| Fault::NotStarted(cause.to_string()))?;
    // It takes all of its input before it answers. If it dies first, the lack of an answer tells.
    let _ = child.stdin.take().map(|mut input| input.write_all(bytes));
    let output = child.wait_with_output().map_err(|_| crash())?;
    serde_json::from_slice(&output.stdout).map_err(|_| crash())?
}

/// Does work on a thread, and gives up on it when the time is over or the process holds more than `memory`.
fn watched(
    time: Duration,
    memory: Option<usize>,
    work: impl FnOnce() -> Result<Pdf, Fault> + Send + 'static,
) -> Result<Pdf, Fault> {
    let (start, (done, answer)) = (Instant::now(), mpsc::channel());
    let thread = std::thread::Builder::new().stack_size(STACK).spawn(move || drop(done.send(work())));
    thread.map_err(|cause| Fault::NotStarted(cause.to_string()))?;
    let is_over = |memory| memory_stats::memory_stats().is_some_and(|held| held.physical_mem > memory);
    loop {
        match answer.recv_timeout(POLL) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Disconnected) => return Err(crash()),
            Err(RecvTimeoutError::Timeout) if start.elapsed() > time => return Err(Fault::TooSlow),
            Err(RecvTimeoutError::Timeout) if memory.is_some_and(is_over) => return Err(Fault::TooHungry),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endless() -> Result<Pdf, Fault> {
        loop {
            std::thread::park();
        }
    }

    #[test]
    fn a_panic_a_loop_and_a_flood_of_memory_are_faults_of_the_pdf() {
        assert_eq!(watched(TIME, None, || panic!("in the crate")).err(), Some(crash()));
        assert_eq!(watched(POLL, None, endless).err(), Some(Fault::TooSlow));
        assert_eq!(watched(TIME, Some(1), endless).err(), Some(Fault::TooHungry));
    }

    #[cfg(unix)]
    #[test]
    fn so_is_a_reader_that_dies_before_it_has_its_input() {
        let answer = ask(Command::new("sh").args(["-c", "kill -s KILL $$"]), &vec![0; 1 << 20]);
        assert_eq!(answer.err(), Some(crash()));
    }
}
