//! Finds a session's daemon, and starts one where none runs.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::flags::{Flags, Given};
use crate::cli::Failure;
use crate::shell::{Greeting, Link, Place};

/// Seconds after which a browser that was started for one command ends, if that command was killed.
const ORPHANED: &str = "10";

pub fn reach(place: &Place, given: &Given) -> Result<Link, Failure> {
    let link = match Link::open(place)? {
        Some(link) => link,
        None => start(place, given, &given.lasting)?,
    };
    match mismatch(&link.greeting, given) {
        None => Ok(link),
        // As when an address was refused, and the command comes again with the flag that allows it.
        Some(_) if link.greeting.is_empty && link.greeting.build == Greeting::own_build() => {
            let flags = link.greeting.flags.clone().into_iter().chain(given.lasting.clone()).collect();
            link.close()?;
            let link = start(place, given, &flags)?;
            mismatch(&link.greeting, given).map_or(Ok(link), |how| Err(refusal(place, &how)))
        }
        Some(how) => Err(refusal(place, &how)),
    }
}

/// A session for this command alone, which is to close it.
pub fn passing(given: &Given) -> Result<Link, Failure> {
    let mut flags = given.lasting.clone();
    flags.insert("session-idle".into(), vec![ORPHANED.into()]);
    start(&Place::of(&format!("once-{:08x}", fastrand::u32(..)))?, given, &flags)
}

fn mismatch(running: &Greeting, given: &Given) -> Option<String> {
    let own = Greeting::own_build();
    if running.build != own {
        return Some(format!("by another pagelens ({}; this is {own})", running.build));
    }
    given.difference(&running.flags)
}

fn refusal(place: &Place, how: &str) -> Failure {
    let name = place.name();
    Failure::Usage(format!(
        "session {name:?} was started {how}, and nothing was done. End it with `pagelens close --session {name}`, \
         which loses its tabs, or name another --session"
    ))
}

/// Another command may have been quicker, so the daemon need not have these flags.
fn start(place: &Place, given: &Given, flags: &Flags) -> Result<Link, Failure> {
    given.check_files()?;
    let _alone = place.lock()?;
    if let Some(link) = Link::open(place)? {
        return Ok(link);
    }
    let status = spawn(place, flags).map_err(|cause| Failure::Job(format!("cannot start the session: {cause}")))?;
    if let (None, Some(link)) = (status, Link::open(place)?) {
        return Ok(link.with_whole_log());
    }
    let log = std::fs::read_to_string(place.log()).unwrap_or_default();
    std::fs::remove_file(place.log()).ok();
    let why = Some(log.trim().trim_start_matches("error: ")).filter(|why| !why.is_empty());
    let why = why.unwrap_or("the session ended as it started; `pagelens doctor` may say why").to_owned();
    Err(if status == Some(2) { Failure::Usage(why) } else { Failure::Job(why) })
}

/// Returns once the daemon listens, or with its exit status if it has ended instead.
fn spawn(place: &Place, flags: &Flags) -> std::io::Result<Option<i32>> {
    let mut command = Command::new(std::env::current_exe()?);
    // None of this process's streams, or whoever reads them would wait for the daemon to end.
    command.args(["daemon", place.name()]).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(File::create(place.log())?);
    #[cfg(windows)]
    detach(&mut command);
    let mut daemon = command.spawn()?;
    // On its command line, every user could read a proxy's password.
    daemon.stdin.take().map(|input| serde_json::to_writer(input, flags));
    let ready = daemon.stdout.take().and_then(|output| BufReader::new(output).lines().next());
    Ok(if ready.is_some() { None } else { Some(daemon.wait()?.code().unwrap_or(1)) })
}

/// A child inherits every handle that allows it, and ends with the console that it shares.
#[cfg(windows)]
#[allow(unsafe_code)]
fn detach(command: &mut Command) {
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;

    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    const CREATE_NO_WINDOW: u32 = 0x800_0000;
    for stream in
        [std::io::stdin().as_raw_handle(), std::io::stdout().as_raw_handle(), std::io::stderr().as_raw_handle()]
    {
        // SAFETY: it sets a flag of this process's own handle, and fails harmlessly on one that is not open.
        unsafe { SetHandleInformation(stream, HANDLE_FLAG_INHERIT, 0) };
    }
    command.creation_flags(CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW);
}
