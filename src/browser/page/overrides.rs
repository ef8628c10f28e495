//! The commands that put an emulation in force in a page, a frame or a worker.

use serde_json::{Value, json};

use crate::emulation::{Device, Emulation, Viewport};

/// The viewport of a tab that has no window.
const WINDOWLESS: Viewport = Viewport { width: 1280, height: 800 };

/// In metres, as a phone has it outdoors.
const ACCURACY: u32 = 10;
const FINGERS: u32 = 5;

pub(super) const LOCALE: &str = "Emulation.setLocaleOverride";
pub(super) const TIMEZONE: &str = "Emulation.setTimezoneOverride";

pub(super) type Command = (&'static str, Value);

/// What a session of the protocol is attached to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Page,
    Frame,
    Worker,
}

/// What a tab is like while nothing is emulated.
#[derive(Clone)]
pub(super) struct Ground {
    /// The parameters of `Emulation.setUserAgentOverride`, if the browser's own will not do.
    pub identity: Option<Value>,
    /// No device's user agent may take its place.
    pub keeps_identity: bool,
    pub windowless: bool,
    /// A person may have tabs of their own in its context, which share its permissions and its service workers.
    pub is_shared: bool,
    /// The browser's major version.
    pub version: String,
}

impl Ground {
    /// Only what differs is sent, so a tab is left as it is in all else.
    pub fn changes(&self, kind: Kind, from: &Emulation, to: &Emulation) -> Vec<Command> {
        let pairs = self.commands(kind, from).into_iter().zip(self.commands(kind, to));
        pairs.filter(|(old, new)| old != new).map(|(_, new)| new).collect()
    }

    fn commands(&self, kind: Kind, emulation: &Emulation) -> Vec<Command> {
        let text = |value: Option<String>| value.unwrap_or_default();
        let is_active = !emulation.is_none();
        let mut commands = Vec::new();
        if kind == Kind::Worker {
            // Without this, a worker's requests pass by every override.
            let keeps_nothing = json!({"maxTotalBufferSize": 0, "maxResourceBufferSize": 0, "maxPostDataSize": 0});
            commands.push(if is_active { ("Network.enable", keeps_nothing) } else { ("Network.disable", json!({})) });
        }
        let network =
            json!({"offline": emulation.offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1});
        commands.extend([
            ("Emulation.setUserAgentOverride", self.identity(emulation)),
            ("Network.emulateNetworkConditions", network),
            ("Target.setAutoAttach", followed_targets(is_active && !self.is_shared)),
        ]);
        if kind != Kind::Worker {
            let scheme = text(emulation.color_scheme.map(|scheme| scheme.to_string()));
            let has_touch = emulation.device.is_some_and(|device| device.system().handheld);
            commands.extend([
                // A worker has those of its process.
                (LOCALE, json!({"locale": text(emulation.locale.as_ref().map(ToString::to_string))})),
                (TIMEZONE, json!({"timezoneId": text(emulation.timezone.map(|zone| zone.to_string()))})),
                (
                    "Emulation.setEmulatedMedia",
                    json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]}),
                ),
                ("Emulation.setTouchEmulationEnabled", json!({"enabled": has_touch, "maxTouchPoints": FINGERS})),
            ]);
        }
        if kind == Kind::Page {
            commands.extend([metrics(emulation, self.windowless), position(emulation)]);
        }
        commands
    }

    fn identity(&self, emulation: &Emulation) -> Value {
        let mut identity = match emulation.agent(&self.version).filter(|_| !self.keeps_identity) {
            Some(agent) => {
                let mut identity = json!({"userAgent": agent});
                if let Some(device) = emulation.device {
                    identity["platform"] = device.system().platform.as_str().into();
                    identity["userAgentMetadata"] = self.hints(device);
                }
                identity
            }
            // An empty one is the browser's own.
            None => self.identity.clone().unwrap_or_else(|| json!({"userAgent": ""})),
        };
        if let Some(locale) = &emulation.locale {
            identity["acceptLanguage"] = locale.languages().join(",").into();
        }
        identity
    }

    fn hints(&self, device: Device) -> Value {
        let (hints, profile, full_version) =
            (&device.system().hints, device.profile(), format!("{}.0.0.0", self.version));
        let brands = |version: &str| -> Value {
            hints.brands.iter().map(|brand| json!({"brand": brand, "version": version})).collect()
        };
        json!({
            "brands": brands(&self.version), "fullVersionList": brands(&full_version), "platform": hints.platform,
            "platformVersion": profile.os, "architecture": hints.architecture, "model": profile.model, "mobile": hints.mobile,
        })
    }
}

/// The parameters of `Target.setAutoAttach`. A service worker that is followed never sleeps, so it is only if need be.
pub(super) fn followed_targets(with_service_workers: bool) -> Value {
    // Chromium holds a new worker back whatever the filter says, so we must hear of it to let it run.
    let kinds = ["iframe", "worker", "worklet"].into_iter().chain(with_service_workers.then_some("service_worker"));
    let filter: Value = kinds.map(|kind| json!({"type": kind})).collect();
    json!({"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true, "filter": filter})
}

pub(super) fn metrics(emulation: &Emulation, windowless: bool) -> Command {
    let Some(size) = emulation.size().or(windowless.then_some(WINDOWLESS)) else {
        return ("Emulation.clearDeviceMetricsOverride", json!({}));
    };
    let profile = emulation.device.map(Device::profile);
    let is_handheld = emulation.device.is_some_and(|device| device.system().handheld);
    // Zero leaves a window the scale of its screen.
    let scale = profile.as_ref().map_or(if windowless { 1.0 } else { 0.0 }, |profile| profile.scale);
    let mut metrics =
        json!({"width": size.width, "height": size.height, "deviceScaleFactor": scale, "mobile": is_handheld});
    if let Some(screen) = emulation.viewport.or(profile.map(|profile| profile.screen.unwrap_or(size))) {
        (metrics["screenWidth"], metrics["screenHeight"]) = (screen.width.into(), screen.height.into());
    }
    if is_handheld {
        let (kind, angle) = if size.width > size.height { ("landscapePrimary", 90) } else { ("portraitPrimary", 0) };
        metrics["screenOrientation"] = json!({"type": kind, "angle": angle});
    }
    ("Emulation.setDeviceMetricsOverride", metrics)
}

fn position(emulation: &Emulation) -> Command {
    match emulation.geolocation {
        Some(place) => (
            "Emulation.setGeolocationOverride",
            json!({"latitude": place.latitude, "longitude": place.longitude, "accuracy": ACCURACY}),
        ),
        None => ("Emulation.clearGeolocationOverride", json!({})),
    }
}
