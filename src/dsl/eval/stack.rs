//! Room for work that follows one definition into the next.

/// What the deepest expression takes before it reads another definition, unoptimised.
const NEEDED: usize = 512 << 10;
const GROWTH: usize = 4 << 20;

/// A chain of definitions is bounded in each pack, but may run through any number of packs.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(NEEDED, GROWTH, work)
}
