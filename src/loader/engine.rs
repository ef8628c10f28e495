//! The engines, and the settings that only Chromium can honour.

use crate::BrowserOptions;

/// What loads a page. They are in the order in which `auto` tries them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Engine {
    /// A plain request: no script runs
    Http,
    /// Scripts without layout, in a program that you install
    #[cfg(feature = "lightpanda")]
    Lightpanda,
    /// A whole browser
    Chromium,
    /// The first of these that gets the page's content
    Auto,
}

impl Engine {
    pub fn name(self) -> &'static str {
        match self {
            Self::Http => "http",
            #[cfg(feature = "lightpanda")]
            Self::Lightpanda => "lightpanda",
            Self::Chromium => "chromium",
            Self::Auto => "auto",
        }
    }

    /// By its name, in any case.
    #[cfg(any(feature = "http", feature = "plans"))]
    pub fn named(name: &str) -> Result<Self, String> {
        <Self as clap::ValueEnum>::from_str(name.trim(), true).map_err(|_| {
            let all = <Self as clap::ValueEnum>::value_variants().iter().map(|engine| engine.name());
            format!("the engine must be one of {}", all.collect::<Vec<_>>().join(", "))
        })
    }
}

/// The first flag that is given and that no other engine can honour.
pub fn chromium_only(options: &BrowserOptions) -> Option<&'static str> {
    let (emulation, secrets) = (&options.emulation, &options.secrets);
    let flags = [
        ("--profile", options.profile.is_some()),
        ("--cdp-url", options.cdp_url.is_some()),
        ("--auto-connect", options.auto_connect),
        #[cfg(feature = "storage")]
        ("--storage-state", options.storage_state.is_some()),
        #[cfg(feature = "inspect")]
        ("--har", options.har.is_some()),
        ("--headed", options.headed),
        ("--consent", options.consent.is_some_and(|consent| consent != crate::Consent::Leave)),
        ("--download-dir", options.download_dir.is_some()),
        ("--secrets", !secrets.hide_nothing() && secrets.access().is_empty()),
        ("--device", emulation.device.is_some()),
        ("--viewport", emulation.viewport.is_some()),
        ("--color-scheme", emulation.color_scheme.is_some()),
        ("--geolocation", emulation.geolocation.is_some()),
    ];
    flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
}
