//! Sizes, positions, colour schemes and user agents, as people write them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// From a watch to an 8K screen.
const SIDES: RangeInclusive<u32> = 100..=7680;
const MAX_AGENT_BYTES: usize = 1000;

/// The two numbers of a text.
fn pair<T: FromStr>(text: &str, separators: &[char]) -> Option<(T, T)> {
    let mut parts = text.split(separators).filter(|part| !part.is_empty()).map(|part| part.parse().ok());
    let both = (parts.next()??, parts.next()??);
    parts.next().is_none().then_some(both)
}

/// The size of a window in CSS pixels: `1280x800` or `1280,800`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Viewport {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Viewport {
    /// Refuses a side under 100 or over 7,680.
    pub fn new(width: u32, height: u32) -> Result<Self, String> {
        if SIDES.contains(&width) && SIDES.contains(&height) { Ok(Self { width, height }) } else { Err(Self::form()) }
    }

    fn form() -> String {
        format!("give a width and a height, each from {} to {} pixels, as in 1280x800", SIDES.start(), SIDES.end())
    }

    pub(super) fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }
}

impl FromStr for Viewport {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let sides = pair(&written.trim().to_lowercase().replace("px", " "), &['x', '×', '*', ',', ' ']);
        sides.ok_or_else(Self::form).and_then(|(width, height)| Self::new(width, height))
    }
}

impl fmt::Display for Viewport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A latitude and a longitude in degrees: `52.52,13.405`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Geolocation {
    pub(crate) latitude: f64,
    pub(crate) longitude: f64,
}

impl Geolocation {
    const FORM: &str = "give a latitude from -90 to 90 and then a longitude from -180 to 180, as in 52.52,13.405";

    /// Refuses a place that is not on Earth.
    pub fn new(latitude: f64, longitude: f64) -> Result<Self, String> {
        let is_on_earth = latitude.abs() <= 90.0 && longitude.abs() <= 180.0;
        if is_on_earth { Ok(Self { latitude, longitude }) } else { Err(Self::FORM.into()) }
    }
}

impl FromStr for Geolocation {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let (latitude, longitude) = pair(&written.trim().replace('−', "-"), &[',', ';', ' ', '°']).ok_or(Self::FORM)?;
        Self::new(latitude, longitude)
    }
}

impl fmt::Display for Geolocation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.latitude, self.longitude)
    }
}

/// What `prefers-color-scheme` matches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColorScheme {
    /// Also written `no-preference`, which CSS takes as light.
    Light,
    /// Dark.
    Dark,
}

impl FromStr for ColorScheme {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        match super::bare(written).as_str() {
            "light" | "nopreference" => Ok(Self::Light),
            "dark" => Ok(Self::Dark),
            _ => Err("give light, dark or no-preference".into()),
        }
    }
}

impl fmt::Display for ColorScheme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Dark { "dark" } else { "light" })
    }
}

/// A `User-Agent` header: one line of printable ASCII.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UserAgent(String);

impl FromStr for UserAgent {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let text = written.trim();
        if (1..=MAX_AGENT_BYTES).contains(&text.len()) && text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            return Ok(Self(text.into()));
        }
        Err(format!("give one line of up to {MAX_AGENT_BYTES} printable ASCII characters"))
    }
}

impl fmt::Display for UserAgent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
