//! Where a session's socket, process id and log are kept: in a folder that only its user can enter.

use std::fs::{self, File};
use std::io;
#[cfg(unix)]
pub use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};

#[cfg(windows)]
pub use uds_windows::{UnixListener, UnixStream};

/// A socket's whole path may have about 100 bytes.
const MAX_NAME: usize = 40;
const SOCKET: &str = "sock";

/// Why a session cannot be started or reached. It names the next step.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct SessionError(pub(super) String);

/// The files of one session, which may not be running.
#[derive(Clone)]
pub struct Place {
    folder: PathBuf,
    name: String,
}

impl Place {
    /// Checks a session's name, which becomes part of a file's.
    pub fn parse_name(name: &str) -> Result<String, String> {
        let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter));
        if is_plain && (1..=MAX_NAME).contains(&name.len()) && !name.starts_with(['.', '-']) {
            return Ok(name.into());
        }
        Err(format!("give up to {MAX_NAME} letters, digits, `-`, `_` and `.`, starting with a letter or digit"))
    }

    pub fn of(name: &str) -> Result<Self, SessionError> {
        Ok(Self { folder: own_folder()?, name: name.into() })
    }

    /// Every session that has a socket, by name.
    pub fn all() -> Result<Vec<Self>, SessionError> {
        let folder = own_folder()?;
        let files = folder.read_dir().map_err(|cause| unusable(&folder, &cause))?.flatten().map(|file| file.path());
        let sockets = files.filter(|path| path.extension().is_some_and(|ending| ending == SOCKET));
        let mut names: Vec<_> = sockets.filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned())).collect();
        names.sort();
        Ok(names.into_iter().map(|name| Self { folder: folder.clone(), name }).collect())
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn socket(&self) -> PathBuf {
        self.file(SOCKET)
    }

    pub fn log(&self) -> PathBuf {
        self.file("log")
    }

    /// The daemon that last listened here.
    pub(super) fn process(&self) -> Option<u32> {
        fs::read_to_string(self.file("pid")).ok()?.parse().ok()
    }

    fn file(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("{}.{ending}", self.name))
    }

    /// Waits until no other command is starting a daemon. None will while the file is open.
    pub fn lock(&self) -> Result<File, SessionError> {
        let lock = File::create(self.folder.join("starting")).and_then(|file| file.lock().map(|()| file));
        lock.map_err(|cause| unusable(&self.folder, &cause))
    }

    /// Takes the place of any stale socket. The command that starts the daemon holds [`Self::lock`].
    pub(super) fn listen(&self) -> Result<UnixListener, SessionError> {
        let socket = self.socket();
        fs::remove_file(&socket).ok();
        let listening = UnixListener::bind(&socket).and_then(|listener| {
            #[cfg(unix)]
            fs::set_permissions(&socket, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            fs::write(self.file("pid"), std::process::id().to_string()).map(|()| listener)
        });
        listening.map_err(|cause| unusable(&self.folder, &cause))
    }

    /// Removes this daemon's files, unless a cleaner has taken them and another daemon has the name by now.
    pub(super) fn vacate(&self) {
        if self.process() == Some(std::process::id()) {
            // The socket goes last, since a new daemon may start from then on.
            for file in [self.log(), self.file("pid"), self.socket()] {
                fs::remove_file(file).ok();
            }
        }
    }

    pub(super) fn unreachable(&self, cause: &io::Error) -> SessionError {
        match cause.kind() {
            io::ErrorKind::PermissionDenied => SessionError(format!(
                "cannot reach session {:?} at {}: {cause}. In a sandbox, allow that socket or run pagelens outside",
                self.name,
                self.socket().display()
            )),
            _ => unusable(&self.folder, cause),
        }
    }
}

fn unusable(folder: &Path, cause: &io::Error) -> SessionError {
    let next = if cfg!(unix) { "; set XDG_RUNTIME_DIR to a folder of your own with a short path" } else { "" };
    SessionError(format!("cannot keep sessions in {}: {cause}{next}", folder.display()))
}

#[cfg(unix)]
fn own_folder() -> Result<PathBuf, SessionError> {
    use std::os::unix::fs::{DirBuilderExt, MetadataExt};
    let user = rustix::process::geteuid().as_raw();
    // After `su`, the variable may still name the first user's.
    let is_own = |folder: &PathBuf| folder.is_absolute() && folder.metadata().is_ok_and(|found| found.uid() == user);
    let runtime = std::env::var_os("XDG_RUNTIME_DIR").map(PathBuf::from).filter(is_own);
    let folder = runtime.unwrap_or_else(std::env::temp_dir).join(format!("pagelens-{user}"));
    let made = fs::DirBuilder::new().recursive(true).mode(0o700).create(&folder);
    let found = made.and_then(|()| folder.symlink_metadata()).map_err(|cause| unusable(&folder, &cause))?;
    // Anyone may have made a folder of that name in /tmp, to pose as a daemon or to listen in.
    if !found.is_dir() || found.uid() != user || found.mode() & 0o077 != 0 {
        return Err(unusable(&folder, &io::Error::other("it is not yours alone")));
    }
    Ok(folder)
}

/// A user's profile is closed to other users.
#[cfg(windows)]
fn own_folder() -> Result<PathBuf, SessionError> {
    let profile = dirs::data_local_dir().ok_or_else(|| SessionError("this user has no LocalAppData folder".into()))?;
    let folder = profile.join("pagelens").join("sessions");
    fs::create_dir_all(&folder).map_err(|cause| unusable(&folder, &cause))?;
    Ok(folder)
}
