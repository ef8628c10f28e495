//! The shared flags that say what pages are told of their visitor.

use clap::builder::BoolishValueParser;

use crate::{ColorScheme, Device, Emulation, Geolocation, Locale, Timezone, UserAgent, Viewport};

/// The heading of these flags in the help.
pub const EMULATION: &str = "Emulation";

#[derive(clap::Args)]
#[command(next_help_heading = EMULATION)]
pub struct EmulationFlags {
    /// The size of the window [default: 1280x800]
    #[arg(long, global = true, value_name = "WxH", env = "PAGELENS_VIEWPORT")]
    viewport: Option<Viewport>,
    /// A phone, tablet or desktop by Playwright's name, such as "iPhone 15" or pixel-7-landscape
    #[arg(long, global = true, value_name = "NAME", env = "PAGELENS_DEVICE")]
    device: Option<Device>,
    /// The language to ask for, and the format of numbers and dates, such as de-DE
    #[arg(long, global = true, value_name = "CODE", env = "PAGELENS_LOCALE")]
    locale: Option<Locale>,
    /// The time zone, such as Europe/Berlin
    #[arg(long, global = true, value_name = "ZONE", env = "PAGELENS_TIMEZONE")]
    timezone: Option<Timezone>,
    /// The preferred colour scheme: light or dark
    #[arg(long, global = true, value_name = "SCHEME", env = "PAGELENS_COLOR_SCHEME")]
    color_scheme: Option<ColorScheme>,
    /// The position, which pages may then read without asking
    #[arg(long, global = true, value_name = "LAT,LON", env = "PAGELENS_GEOLOCATION", allow_hyphen_values = true)]
    geolocation: Option<Geolocation>,
    /// Start with no network
    #[arg(long, global = true, env = "PAGELENS_OFFLINE", value_parser = BoolishValueParser::new())]
    offline: bool,
    /// The user agent. robots.txt is still read for pagelens
    #[arg(long, global = true, value_name = "TEXT", env = "PAGELENS_USER_AGENT", conflicts_with = "bot_ua")]
    user_agent: Option<UserAgent>,
}

impl EmulationFlags {
    pub fn emulation(&self) -> Emulation {
        Emulation {
            device: self.device,
            viewport: self.viewport,
            locale: self.locale.clone(),
            timezone: self.timezone,
            color_scheme: self.color_scheme,
            geolocation: self.geolocation,
            offline: self.offline,
            user_agent: self.user_agent.clone(),
        }
    }

    pub fn warn_of_saved_page(&self) {
        if !(Emulation { offline: false, ..self.emulation() }).is_none() {
            tracing::warn!("emulation has no effect on a saved page; give the page's address");
        }
    }

    /// Warns of the flags that a plain request cannot carry.
    pub fn warn_of_plain_fetch(&self) {
        self.warn_without_browser("--no-browser");
    }

    /// `what` is the flag or the command with which no browser starts.
    pub fn warn_without_browser(&self, what: &str) {
        let idle = [
            ("--viewport", self.viewport.is_some()),
            ("--timezone", self.timezone.is_some()),
            ("--color-scheme", self.color_scheme.is_some()),
            ("--geolocation", self.geolocation.is_some()),
        ];
        for (flag, _) in idle.iter().filter(|(_, is_given)| *is_given) {
            tracing::warn!("{flag} has no effect with {what}");
        }
        if self.device.is_some() {
            tracing::warn!("--device sets only the user agent with {what}");
        }
    }
}
