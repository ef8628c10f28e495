//! What a plain request can carry of an emulation.

use std::time::Duration;

use reqwest::header::{ACCEPT_LANGUAGE, HeaderValue, USER_AGENT};

use super::{CHROME_USER_AGENT, Network, Trip};
use crate::emulation::Emulation;

impl Network {
    /// The way to a page, with an emulation's user agent and language. robots.txt is never asked for with them.
    pub fn trip_as(&self, emulation: &Emulation, timeout: Duration) -> Trip {
        let version = CHROME_USER_AGENT.rsplit("Chrome/").next().and_then(|rest| rest.split('.').next());
        let agent = emulation.agent(version.unwrap_or_default()).filter(|_| !self.bot_ua);
        let languages = emulation.locale.as_ref().map(|locale| match locale.languages()[..] {
            [best, next] => format!("{best},{next};q=0.9"),
            _ => locale.to_string(),
        });
        let mut trip = Trip::within(timeout);
        for (name, value) in [(USER_AGENT, agent), (ACCEPT_LANGUAGE, languages)] {
            trip.visitor.extend(value.and_then(|value| HeaderValue::try_from(value).ok()).map(|value| (name, value)));
        }
        trip
    }
}
