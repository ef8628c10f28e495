//! A session's side of plans: it records what it does as steps, and takes the steps of a plan.

mod ballot;
mod doubts;
mod matching;
mod recording;
mod seeking;
mod taking;
mod trace;

pub use ballot::Model;
pub use recording::Recording;
pub use seeking::{Healer, Mend, Search, Taken, await_controls};
pub use taking::{last_page, look_again, take_step, vet_step};

/// The matcher, for a page that is in no tab.
#[cfg(feature = "heal")]
pub mod offline {
    pub use super::ballot::{Ballot, Question, Verdict, masked};
    pub use super::doubts::{is_akin, is_record, numbers, words};
    pub use super::matching::{Candidate, Found, find_among, unfit_for};
    pub use crate::driver::view::{Item, View};

    use crate::driver::launch::Browser;
    use crate::driver::view::{Counter, Memory};
    use crate::engine::Options;
    use crate::page::Snapshot;

    /// Reads a page as a tab would, with the secrets masked first. Its refs count from 1 in page order.
    pub fn view_of(mut page: Snapshot, browser: &Browser) -> View {
        page.rewrite(|text| browser.options().secrets.conceal(text));
        Memory::default().view(page, 0, browser.packs().current(), Options::default(), &Counter::default())
    }
}
