//! Reads numbers, money, dates and durations as a language writes them.

mod date;
mod duration;
mod money;
mod number;

pub use date::Calendar;
pub use duration::Durations;
pub use money::{Currencies, Currency, Money, MoneyReader};
pub use number::NumberHabits;
