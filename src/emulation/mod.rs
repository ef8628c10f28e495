//! The conditions that pages find themselves in: a screen, a language, a place and so on. Each is checked when it is read.

mod device;
mod names;
mod values;

use std::fmt;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::diagnostic::Source;
pub use device::Device;
pub use names::{Locale, Timezone};
pub use values::{ColorScheme, Geolocation, UserAgent, Viewport};

/// What pages are told of their visitor. What is not set is the browser's own.
///
/// ```
/// let emulation = pagelens::Emulation {
///     device: Some("iphone-15".parse()?),
///     locale: Some("de_DE".parse()?),
///     ..Default::default()
/// };
/// assert_eq!(emulation.to_string(), "device iPhone 15 (393x659, scale 3, touch), locale de-DE");
/// # Ok::<(), String>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Emulation {
    /// A phone, tablet or desktop: its size, scale, touch, user agent and client hints.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub device: Option<Device>,
    /// The size of the window, also in place of a device's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub viewport: Option<Viewport>,
    /// The language that is asked for, and the format of numbers and dates.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locale: Option<Locale>,
    /// The time zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<Timezone>,
    /// The preferred colour scheme.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_scheme: Option<ColorScheme>,
    /// The position, which pages may then read without asking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geolocation: Option<Geolocation>,
    /// Every request fails.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub offline: bool,
    /// The user agent, also in place of a device's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_agent: Option<UserAgent>,
}

impl Emulation {
    /// With all that differs from `before` in `after`. Another device brings its own size and user agent.
    pub(crate) fn changed_as(&self, before: &Self, after: &Self) -> Self {
        fn pick<T: PartialEq + Clone>(own: &T, before: &T, after: &T) -> T {
            if before == after { own } else { after }.clone()
        }
        let of_device = if after.device.is_some() && after.device != before.device { after } else { self };
        Self {
            device: pick(&self.device, &before.device, &after.device),
            viewport: pick(&of_device.viewport, &before.viewport, &after.viewport),
            locale: pick(&self.locale, &before.locale, &after.locale),
            timezone: pick(&self.timezone, &before.timezone, &after.timezone),
            color_scheme: pick(&self.color_scheme, &before.color_scheme, &after.color_scheme),
            geolocation: pick(&self.geolocation, &before.geolocation, &after.geolocation),
            offline: pick(&self.offline, &before.offline, &after.offline),
            user_agent: pick(&of_device.user_agent, &before.user_agent, &after.user_agent),
        }
    }

    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// The size of the window, if one is asked for.
    pub(crate) fn size(&self) -> Option<Viewport> {
        self.viewport.or(self.device.map(|device| device.profile().viewport))
    }

    /// The user agent that is asked for. `chrome` is the major version of the browser.
    pub(crate) fn agent(&self, chrome: &str) -> Option<String> {
        self.user_agent.as_ref().map(ToString::to_string).or(self.device.map(|device| device.user_agent(chrome)))
    }
}

impl fmt::Display for Emulation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let screen = self.size().map(|size| match self.device {
            Some(device) => {
                let touch = if device.system().handheld { ", touch" } else { "" };
                format!("device {device} ({size}, scale {}{touch})", device.profile().scale)
            }
            None => format!("viewport {size}"),
        });
        let parts = [
            screen,
            self.locale.as_ref().map(|locale| format!("locale {locale}")),
            self.timezone.map(|zone| format!("time zone {zone}")),
            self.color_scheme.map(|scheme| format!("colour scheme {scheme}")),
            self.geolocation.map(|place| format!("location {place}")),
            self.offline.then(|| "offline".into()),
            self.user_agent.as_ref().map(|agent| format!("user agent {:?}", agent.to_string())),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        f.write_str(&if parts.is_empty() { "nothing".into() } else { parts.join(", ") })
    }
}

/// Makes files and schemas hold each type as the text that its flag takes.
macro_rules! written_as_text {
    ($($type:ident),+) => {$(
        impl Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                String::json_schema(generator)
            }
        }
    )+};
}

written_as_text!(Device, Viewport, Locale, Timezone, ColorScheme, Geolocation, UserAgent);

fn embedded<T: DeserializeOwned>(name: &str, text: &str) -> T {
    let source = Arc::new(Source { name: name.into(), text: text.into() });
    crate::pack::yaml::read(&source).expect("the tests read each embedded file")
}

/// A name less its case, spaces and punctuation.
fn bare(name: &str) -> String {
    name.replace('+', "plus").to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "")
}
