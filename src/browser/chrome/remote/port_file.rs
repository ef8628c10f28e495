//! Finds the browser that is open by its `DevToolsActivePort`.
//!
//! No browser deletes that file, and all prefer one port. So it may well lead to another program, or to another
//! browser, and one that asks its person takes any path.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use futures::future::join_all;
use reqwest::{Client, StatusCode};
use url::Url;

use super::folders;
use super::line::{Fault, Line};
use crate::browser::protocol::Connection;

const FILE: &str = "DevToolsActivePort";
const TURN_ON: &str = "Open the browser (Chrome 144 or later), and turn on chrome://inspect/#remote-debugging";

struct PortFile {
    folder: PathBuf,
    socket: Url,
    written: Option<SystemTime>,
}

pub async fn connect(client: Client, named: Option<&Path>) -> Result<Connection, String> {
    let PortFile { folder, socket, .. } = find(&client, named).await?;
    let opened = Line { client, given: &socket, headers: &[] }.open(socket.clone()).await;
    let place = folder.display();
    opened.map_err(|fault| match fault {
        Fault::Declined | Fault::Unapproved => {
            format!("in the browser of {place}, {fault}. If the person agrees, try again, and have them choose Allow")
        }
        Fault::Unreachable(cause) => format!("the browser of {place} hung up ({cause}). {TURN_ON}, and choose Allow"),
        fault => format!("{}. {TURN_ON}", stale(&folder, &on_its_port(&fault))),
    })
}

/// Asks nothing that would bring up a prompt.
async fn find(client: &Client, named: Option<&Path>) -> Result<PortFile, String> {
    let (mut files, mut faults) = (Vec::new(), Vec::new());
    for folder in named.map_or_else(folders::usual, |folder| vec![folder.into()]) {
        match PortFile::read(folder) {
            Ok(file) => files.extend(file),
            Err(fault) => faults.push(fault),
        }
    }
    let checks = join_all(files.iter().map(|file| file.check(client))).await;
    let mut live = Vec::new();
    for (file, check) in files.into_iter().zip(checks) {
        match check {
            Ok(()) => live.push(file),
            Err(why) => faults.push(stale(&file.folder, &why)),
        }
    }
    // Of those that name one port, only the last can have got it.
    live.sort_by_key(|file| (file.socket.port(), Reverse(file.written)));
    live.dedup_by_key(|file| file.socket.port());
    if live.len() > 1 {
        let folders: Vec<_> = live.iter().map(|file| file.folder.display().to_string()).collect();
        return Err(format!("several are open. Name one with --user-data-dir: {}", folders.join(", ")));
    }
    live.pop().ok_or_else(|| match named {
        _ if !faults.is_empty() => format!("{}. {TURN_ON}", faults.join("; ")),
        Some(folder) => format!(
            "{} holds no {FILE}. {TURN_ON}. Its folder is the parent of the profile path in chrome://version",
            folder.display()
        ),
        None => format!(
            "the usual folders of Chrome, Chromium, Edge and Brave hold no {FILE}. {TURN_ON}, \
             or name its folder with --user-data-dir"
        ),
    })
}

impl PortFile {
    fn read(folder: PathBuf) -> Result<Option<Self>, String> {
        let path = folder.join(FILE);
        let text = match std::fs::read_to_string(&path) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(format!("{} cannot be read ({error})", path.display())),
        };
        let socket = socket_in(&text).ok_or_else(|| stale(&folder, "it names no port and path"))?;
        if folders::is_left(&folder) {
            return Err(stale(&folder, "its browser has ended"));
        }
        Ok(Some(Self { folder, socket, written: path.metadata().and_then(|file| file.modified()).ok() }))
    }

    /// A browser that asks its person has no `/json`. Any other names the same socket there.
    async fn check(&self, client: &Client) -> Result<(), String> {
        let mut version = self.socket.clone();
        version.set_path("/json/version");
        match (Line { client: client.clone(), given: &self.socket, headers: &[] }).discover(version).await {
            Ok((_, named)) if named.path() == self.socket.path() => Ok(()),
            Ok(_) => Err("another program has its port".into()),
            Err(Fault::Status(StatusCode::NOT_FOUND)) => Ok(()),
            Err(fault) => Err(on_its_port(&fault)),
        }
    }
}

fn socket_in(text: &str) -> Option<Url> {
    let mut lines = text.split_whitespace();
    let (port, path) = (lines.next()?.parse::<u16>().ok()?, lines.next().filter(|path| path.starts_with('/'))?);
    Url::parse(&format!("http://127.0.0.1:{port}{path}")).ok()
}

fn on_its_port(fault: &Fault) -> String {
    match fault {
        Fault::Unreachable(cause) => format!("no browser answers on its port ({cause})"),
        _ => "another program has its port".into(),
    }
}

fn stale(folder: &Path, why: &str) -> String {
    format!("{} is stale, as {why}", folder.join(FILE).display())
}
