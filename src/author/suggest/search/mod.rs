//! Proposes the places on one page where a value may live. Whether a rule holds is for the caller to try.

pub mod data;
pub mod lead;
pub mod markup;
pub mod selectors;
pub mod wanted;
