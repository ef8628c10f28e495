//! Keeps one emulation in force in a set of tabs, with their popups, frames and workers.
//!
//! Locale and time zone belong to a renderer process, which no two browser contexts share. Of the pages in one
//! process, the first to set them owns them, and they end when it leaves. So the others set them again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures::future::join_all;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use url::Url;

use super::commands::Page;
use super::overrides::{Command, Ground, Kind, LOCALE, TIMEZONE};
use crate::browser::lock;
use crate::browser::protocol::{BROWSER, Connection, Event, text};
use crate::emulation::Emulation;

/// No event tells when a page has let go of its process, so we try for a while after it has closed or moved.
const RECLAIM_GAP: Duration = Duration::from_millis(100);
const RECLAIM_ROUNDS: u32 = 15;

/// A page that shows a dialog answers only once that is gone.
const ANSWER_LIMIT: Duration = Duration::from_secs(2);

/// Clones are the same.
#[derive(Clone)]
pub struct Emulator(Arc<Mutex<Inner>>);

struct Inner {
    emulation: Emulation,
    keeps_identity: bool,
    members: Vec<Member>,
    /// The browser contexts whose pages may read the position. None is the profile's own.
    permitted: HashMap<Option<String>, Connection>,
    /// The session that the locale was last handed to.
    leader: String,
    rounds_left: u32,
}

/// A page, a frame or a worker.
struct Member {
    session: String,
    kind: Kind,
    /// The target id of its tab.
    tab: String,
    family: Arc<Family>,
}

/// What a tab shares with its popups.
struct Family {
    connection: Connection,
    context: Option<String>,
    ground: Ground,
}

impl Family {
    /// Lets the pages of one address's origin read the position, or else all pages.
    fn permit(&self, address: Option<&str>) {
        let mut params = in_context(self.context.as_deref());
        if let Some(address) = address {
            let Some(origin) = Url::parse(address).ok().map(|url| url.origin()).filter(url::Origin::is_tuple) else {
                return;
            };
            params["origin"] = origin.ascii_serialization().into();
        }
        (params["permission"], params["setting"]) = (json!({"name": "geolocation"}), "granted".into());
        self.connection.send(BROWSER, "Browser.setPermission", params);
    }
}

fn in_context(context: Option<&str>) -> Value {
    context.map_or_else(|| json!({}), |id| json!({"browserContextId": id}))
}

impl Member {
    fn changes(&self, from: &Emulation, to: &Emulation) -> Vec<Command> {
        self.family.ground.changes(self.kind, from, to)
    }

    fn send(&self, (method, params): Command) {
        self.family.connection.send(&self.session, method, params);
    }

    /// Sets what belongs to its process.
    fn claim(&self, emulation: &Emulation) {
        let all = self.changes(&Emulation::default(), emulation).into_iter();
        all.filter(|(method, _)| [LOCALE, TIMEZONE].contains(method)).for_each(|command| self.send(command));
    }
}

impl Inner {
    /// Only the owner of a locale takes it along to another process in time for the next page's first script.
    fn hand_locale_to(&mut self, session: &str) {
        let Some(heir) = self.members.iter().find(|member| member.session == session) else { return };
        if self.emulation.locale.is_none() || self.leader == session {
            return;
        }
        let is_kin = |other: &&Member| {
            other.kind == Kind::Page && other.session != session && Arc::ptr_eq(&other.family, &heir.family)
        };
        let kin = || self.members.iter().filter(is_kin);
        kin().for_each(|other| other.send((LOCALE, json!({}))));
        std::iter::once(heir).chain(kin()).for_each(|member| member.claim(&self.emulation));
        self.leader = session.to_owned();
    }
}

impl Emulator {
    /// With `keeps_identity`, tabs go on sending the user agent that their browser was started with.
    pub fn new(emulation: Emulation, keeps_identity: bool) -> Self {
        let (members, permitted, leader) = Default::default();
        Self(Arc::new(Mutex::new(Inner { emulation, keeps_identity, members, permitted, leader, rounds_left: 0 })))
    }

    pub fn emulation(&self) -> Emulation {
        lock(&self.0).emulation.clone()
    }

    pub fn is_offline(&self) -> bool {
        lock(&self.0).emulation.offline
    }

    /// Changes it in every tab at once.
    pub async fn set(&self, emulation: Emulation) {
        let (mut answers, mut pages) = (Vec::new(), Vec::new());
        {
            let inner = &mut *lock(&self.0);
            if emulation.geolocation.is_none() {
                for (context, connection) in inner.permitted.drain() {
                    connection.send(BROWSER, "Browser.resetPermissions", in_context(context.as_deref()));
                }
            }
            for member in &inner.members {
                let call = |(method, params): Command| member.family.connection.call(&member.session, method, params);
                answers.extend(member.changes(&inner.emulation, &emulation).into_iter().map(call));
                pages.extend((member.kind == Kind::Page).then(|| (member.family.clone(), member.tab.clone())));
            }
            (inner.emulation, inner.leader) = (emulation, String::new());
        }
        pages.into_iter().for_each(|(family, tab)| self.permit_tab(family, tab));
        // Those that share a process with its owner refuse the locale, and a dedicated worker what its page sets.
        let _ = timeout(ANSWER_LIMIT, join_all(answers)).await;
    }

    fn permit(&self, family: &Family, address: Option<&str>) {
        let mut inner = lock(&self.0);
        if inner.emulation.geolocation.is_some() {
            inner.permitted.insert(family.context.clone(), family.connection.clone());
            family.permit(address);
        }
    }

    fn permit_tab(&self, family: Arc<Family>, tab: String) {
        if !family.ground.is_shared {
            return self.permit(&family, None);
        }
        if lock(&self.0).emulation.geolocation.is_some() {
            let (emulator, info) =
                (self.clone(), family.connection.call(BROWSER, "Target.getTargetInfo", json!({"targetId": tab})));
            tokio::spawn(async move {
                emulator.permit(&family, Some(text(&info.await.unwrap_or_default()["targetInfo"]["url"])));
            });
        }
    }

    /// Sets the locale and the time zone again everywhere, now and for a while.
    fn reclaim(&self) {
        let mut inner = lock(&self.0);
        let Ok(runtime) = tokio::runtime::Handle::try_current() else { return };
        if inner.emulation.locale.is_none() && inner.emulation.timezone.is_none()
            || std::mem::replace(&mut inner.rounds_left, RECLAIM_ROUNDS) > 0
        {
            return;
        }
        let emulator = Arc::downgrade(&self.0);
        let round = move || {
            let emulator = emulator.upgrade()?;
            let inner = &mut *lock(&emulator);
            inner.members.iter().for_each(|member| member.claim(&inner.emulation));
            inner.rounds_left -= 1;
            (inner.rounds_left > 0).then_some(())
        };
        runtime.spawn(async move {
            while round().is_some() {
                sleep(RECLAIM_GAP).await;
            }
        });
    }

    fn dismiss(&self, is_gone: impl Fn(&Member) -> bool) {
        lock(&self.0).members.retain(|member| !is_gone(member));
        self.reclaim();
    }
}

/// One tab's part in an emulator.
#[derive(Clone)]
pub(super) struct Membership {
    emulator: Emulator,
    family: Arc<Family>,
    tab: String,
}

impl Membership {
    pub fn for_popup(&self, target: &str) -> Self {
        Self { tab: target.to_owned(), ..self.clone() }
    }

    /// Sets up the session of the page, or of one of its frames or workers, before it runs.
    pub fn join(&self, session: &str, kind: Kind) {
        let member = Member { session: session.to_owned(), kind, tab: self.tab.clone(), family: self.family.clone() };
        {
            let mut inner = lock(&self.emulator.0);
            member
                .changes(&Emulation::default(), &inner.emulation)
                .into_iter()
                .for_each(|command| member.send(command));
            inner.members.push(member);
            if kind == Kind::Page {
                inner.hand_locale_to(session);
            }
        }
        if kind == Kind::Page {
            self.emulator.permit_tab(self.family.clone(), self.tab.clone());
        }
    }

    /// Sets a worker up and lets it run. It stays attached, since its overrides would end with its session.
    pub fn follow_worker(&self, session: &str) {
        let (membership, connection) = (self.clone(), &self.family.connection);
        connection.listen(
            session,
            Arc::new(move |_, event| match event.method.as_str() {
                "Target.attachedToTarget" => membership.follow_worker(text(&event.params["sessionId"])),
                // A service worker that starts anew waits again.
                "Inspector.targetReloadedAfterCrash" => membership.let_run(&event.session),
                _ => membership.hear(event),
            }),
        );
        self.join(session, Kind::Worker);
        self.let_run(session);
    }

    fn let_run(&self, session: &str) {
        self.family.connection.send(session, "Runtime.runIfWaitingForDebugger", json!({}));
    }

    pub fn hear(&self, event: &Event) {
        let params = &event.params;
        match event.method.as_str() {
            "Target.detachedFromTarget" => self.emulator.dismiss(|member| params["sessionId"] == member.session),
            "Page.frameNavigated" => self.emulator.reclaim(),
            "Network.requestWillBeSent"
                if self.family.ground.is_shared && params["type"] == "Document" && params["frameId"] == self.tab =>
            {
                self.emulator.permit(&self.family, Some(text(&params["request"]["url"])));
            }
            _ => {}
        }
    }

    pub fn leave(&self) {
        self.emulator.dismiss(|member| member.tab == self.tab);
    }
}

impl Page {
    /// Call it before the tab goes anywhere. Its popups do the same by themselves.
    pub(in crate::browser) fn emulate_by(&self, emulator: &Emulator, context: Option<String>) {
        let ground = Ground {
            identity: self.shared.identity.clone(),
            keeps_identity: lock(&emulator.0).keeps_identity,
            windowless: self.host.windowless,
            is_shared: context.is_none() && !self.host.windowless,
            version: self.host.version.clone(),
        };
        let family = Arc::new(Family { connection: self.host.connection.clone(), context, ground });
        let membership = Membership { emulator: emulator.clone(), family, tab: self.target.clone() };
        if self.shared.membership.set(membership.clone()).is_err() {
            return;
        }
        membership.join(&self.session, Kind::Page);
        for frame in self.state(|state| state.remote_frames.clone()) {
            membership.join(&frame.session, Kind::Frame);
        }
        if !emulator.emulation().is_none() {
            self.shared.state.send_modify(|state| state.is_being_set_up = true);
        }
    }

    pub fn is_offline(&self) -> bool {
        self.shared.membership.get().is_some_and(|membership| membership.emulator.is_offline())
    }

    /// Call it before the tab is worked in, and so may go to another site.
    pub fn take_over_locale(&self) {
        if let Some(membership) = self.shared.membership.get() {
            lock(&membership.emulator.0).hand_locale_to(&self.session);
        }
    }
}
