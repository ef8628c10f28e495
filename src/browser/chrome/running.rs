//! One browser, started or attached to.

use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::json;
use tokio::time::timeout;

use super::context::Context;
use super::process::{Launch, Process};
use super::remote::Remote;
use crate::browser::downloads::{Charge, Downloads};
use crate::browser::page::{FilePolicy, Host};
use crate::browser::protocol::{BROWSER, Connection, text};
use crate::browser::{Error, Result, lock};
use crate::net::NetOptions;

const SAVING_LIMIT: Duration = Duration::from_secs(10);

/// How long a kept profile holds on to a session cookie.
const KEPT_LOGIN: Duration = Duration::from_secs(30 * 24 * 3600);

pub struct Chrome {
    host: Arc<Host>,
    process: Mutex<Option<Process>>,
    keeps_profile: bool,
    /// A guest drives it.
    pub is_lent: bool,
    /// The debugging port of a browser that we started, if the user's own flags opened one.
    pub port: Option<u16>,
}

impl Chrome {
    /// Starts a browser. Its user agent is `user_agent`, or else the one that Chrome sends with a window.
    pub async fn launch(launch: &Launch, user_agent: Option<&str>, files: FilePolicy) -> Result<Self> {
        let (mut process, pipe, mut log) = Process::start(launch)?;
        let host = tokio::select! {
            host = Host::start(Connection::over(pipe), user_agent, !launch.headed, files) => host,
            () = process.failed() => Err(Error::Disconnected),
        };
        let host = match host {
            Err(Error::Disconnected) => {
                process.kill().await;
                return Err(launch.exited(&log.last_words()));
            }
            host => host?,
        };
        if !launch.is_lent {
            host.hold_new_pages().await?;
        }
        let port = if launch.opens_port() { log.port().await } else { None };
        if launch.profile.is_some() {
            // Chromium drops a profile's session cookies when its last window closes, so one stays open.
            let window = json!({"url": "about:blank", "newWindow": true, "windowState": "minimized"});
            host.connection.call(BROWSER, "Target.createTarget", window).await?;
        }
        let (keeps_profile, is_lent) = (launch.profile.is_some(), launch.is_lent);
        Ok(Self { host, process: Mutex::new(Some(process)), keeps_profile, is_lent, port })
    }

    /// Attaches to a running browser, and to none of its tabs.
    pub async fn attach(
        remote: &Remote,
        net: &NetOptions,
        user_agent: Option<&str>,
        files: FilePolicy,
    ) -> Result<Self> {
        let connection = remote.connect(net).await?;
        let host = Host::start(connection, user_agent, false, files).await?;
        host.watch_for_popups().await?;
        Ok(Self { host, process: Mutex::default(), keeps_profile: true, is_lent: false, port: None })
    }

    /// Has our tabs send their hosts' headers and credentials. Call it before the first is opened.
    pub async fn present(&self, access: &crate::net::Access) -> Result<()> {
        let is_attached = lock(&self.process).is_none();
        self.host.present(access, is_attached).await
    }

    pub fn is_alive(&self) -> bool {
        self.host.connection.is_open()
    }

    /// Whether the browser process still answers.
    pub async fn responds(&self) -> bool {
        let answer = self.host.connection.call(BROWSER, "Browser.getVersion", json!({}));
        matches!(timeout(Duration::from_secs(3), answer).await, Ok(Ok(_)))
    }

    /// The profile's own cookies and storage.
    pub async fn profile_context(&self, downloads: &Downloads) -> Result<Context> {
        let charge = match (lock(&self.process).is_none(), self.is_lent) {
            (true, _) => Charge::Foreign,
            (false, true) => Charge::Lent,
            (false, false) => Charge::Own,
        };
        Context::start(self.host.clone(), None, charge, downloads).await
    }

    /// Fresh cookies and storage, which go when the context is dropped.
    pub async fn new_context(&self, downloads: &Downloads) -> Result<Context> {
        let params = json!({"disposeOnDetach": true});
        let created = self.host.connection.call(BROWSER, "Target.createBrowserContext", params).await?;
        let id = Some(text(&created["browserContextId"]).to_owned());
        Context::start(self.host.clone(), id, Charge::Own, downloads).await
    }

    /// Ends a browser that we started, and only lets go of one that we attached to.
    pub async fn close(&self) {
        let process = lock(&self.process).take();
        // Its answer also shows that the commands which closed our tabs have arrived.
        let keeps_profile = self.keeps_profile && self.responds().await;
        if let Some(mut process) = process {
            if keeps_profile {
                let _ = timeout(SAVING_LIMIT, self.keep_session_cookies()).await;
                self.host.connection.send(BROWSER, "Browser.close", json!({}));
                process.exited().await;
            }
            process.kill().await;
        }
        self.host.connection.close();
    }

    /// Many logins are session cookies, which Chromium drops when it ends. With an expiry they stay.
    async fn keep_session_cookies(&self) -> Result<()> {
        let expiry = (SystemTime::now() + KEPT_LOGIN).duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let answer = self.host.connection.call(BROWSER, "Storage.getCookies", json!({})).await?;
        for cookie in answer["cookies"].as_array().into_iter().flatten().filter(|cookie| cookie["session"] == true) {
            let mut cookie = cookie.clone();
            cookie["expires"] = expiry.into();
            // One that is refused must not cost the others.
            let _ = self.host.connection.call(BROWSER, "Storage.setCookies", json!({"cookies": [cookie]})).await;
        }
        Ok(())
    }
}

impl Drop for Chrome {
    fn drop(&mut self) {
        self.host.connection.close();
    }
}
