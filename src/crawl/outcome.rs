//! What became of an address, and the count of each such fate.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A state file keeps these by number, so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Ok,
    /// It was opened only for the way on.
    Passed,
    OtherType,
    Empty,
    Duplicate,
    BotBlocked,
    LoginRequired,
    RegionRestricted,
    AgeVerification,
    Forbidden,
    RateLimited,
    NotFound,
    Failed,
    Refused,
    Robots,
    OffSite,
    File,
    Excluded,
    TooDeep,
    Trap,
    Acting,
    Nofollow,
}

impl Outcome {
    /// Those that a link can have without being followed.
    pub const OF_LINKS: [Self; 6] =
        [Self::File, Self::Excluded, Self::TooDeep, Self::Trap, Self::Acting, Self::Nofollow];

    /// As records and the summary spell it.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub outcomes: BTreeMap<Outcome, u64>,
    /// The pages that have a line or rows, failed ones too.
    pub records: u64,
    /// The addresses that wait their turn.
    pub waiting: u64,
    pub failed_starts: u64,
}

impl Tally {
    pub fn of(&self, outcome: Outcome) -> u64 {
        self.outcomes.get(&outcome).copied().unwrap_or_default()
    }

    pub(super) fn add(&mut self, outcome: Outcome) {
        *self.outcomes.entry(outcome).or_default() += 1;
    }

    pub(super) fn take_back(&mut self, outcome: Outcome) {
        self.outcomes.entry(outcome).and_modify(|count| *count = count.saturating_sub(1));
    }
}
