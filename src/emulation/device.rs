//! The devices of `devices.yaml`, by name.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use super::{Viewport, bare, embedded};
use crate::diagnostic::did_you_mean;

const TURNED: &str = "landscape";

static TABLE: LazyLock<Table> = LazyLock::new(|| embedded("devices.yaml", include_str!("devices.yaml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    systems: IndexMap<String, System>,
    devices: IndexMap<String, Profile>,
}

/// What the devices of one kind share.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    user_agent: String,
    /// `navigator.platform`.
    pub platform: String,
    pub hints: Hints,
    /// It has a touch screen, and lays pages out as a phone does.
    #[serde(default)]
    pub handheld: bool,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct Hints {
    pub platform: String,
    pub architecture: String,
    pub brands: Vec<String>,
    pub mobile: bool,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    system: String,
    pub os: String,
    #[serde(default)]
    pub model: String,
    pub viewport: Viewport,
    pub screen: Option<Viewport>,
    landscape: Option<Viewport>,
    pub scale: f64,
}

/// A phone, tablet or desktop by its name in Playwright, such as `iPhone 15` or `pixel-7-landscape`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Device {
    name: &'static str,
    is_turned: bool,
}

impl Device {
    /// Every device, upright.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.devices.keys().map(|name| Self { name, is_turned: false })
    }

    pub(crate) fn profile(self) -> Profile {
        let upright = TABLE.devices[self.name].clone();
        if !self.is_turned {
            return upright;
        }
        let viewport = upright.landscape.unwrap_or(upright.viewport.turned());
        Profile { viewport, screen: upright.screen.map(Viewport::turned), ..upright }
    }

    pub(crate) fn system(self) -> &'static System {
        &TABLE.systems[&TABLE.devices[self.name].system]
    }

    pub(super) fn user_agent(self, chrome: &str) -> String {
        let Profile { os, model, .. } = self.profile();
        let blanks =
            [("{os}", os.as_str()), ("{os_}", &os.replace('.', "_")), ("{model}", &model), ("{chrome}", chrome)];
        blanks.iter().fold(self.system().user_agent.clone(), |text, (blank, value)| text.replace(blank, value))
    }
}

impl FromStr for Device {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let whole = bare(written);
        let (wanted, is_turned) = whole.strip_suffix(TURNED).map_or((whole.as_str(), false), |name| (name, true));
        let found = Self::all().find(|device| bare(device.name) == wanted && (!is_turned || device.system().handheld));
        found.map(|device| Self { is_turned, ..device }).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|device| device.name).collect();
            let hint = did_you_mean(written, names.iter().copied()).map_or(".".into(), |hint| format!("; {hint}"));
            // Those of the family that was named, if one was.
            let family = |name: &str| bare(name.split(' ').next().unwrap_or_default());
            let kin: Vec<_> = names.iter().copied().filter(|name| wanted.contains(&family(name))).collect();
            let known = if kin.is_empty() { names } else { kin }.join(", ");
            format!("no device has that name{hint} Known: {known}. Add `{TURNED}` to turn a phone or tablet")
        })
    }
}

impl fmt::Display for Device {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_turned { write!(f, "{} {TURNED}", self.name) } else { f.write_str(self.name) }
    }
}
