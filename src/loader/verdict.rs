//! Asks the packs whether a page has its content.

use crate::dsl::Variables;
use crate::engine::Analysis;
use crate::{Options, Packs, Snapshot};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    /// The site turns this visitor away, and no other engine is to try.
    Wall,
    /// It plainly lacks its content.
    Lacking,
    /// Scripts that have not run yet may add to it.
    Doubtful,
    Whole,
}

impl Verdict {
    pub fn of(page: &Snapshot, packs: &Packs) -> Self {
        let analysis = Analysis::new(page, &packs.current(), &Options::default());
        let holds = |field: &str| analysis.value(&format!("field:engine.{field}")).holds();
        let verdicts = [("wall", Self::Wall), ("lacking", Self::Lacking), ("doubtful", Self::Doubtful)];
        verdicts.into_iter().find(|(field, _)| holds(field)).map_or(Self::Whole, |(_, verdict)| verdict)
    }
}
