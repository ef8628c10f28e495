//! Reads numbers, money and dates as a language writes them.

mod date;
mod money;
mod number;

pub use date::Calendar;
pub use money::{Currencies, Currency, Money, MoneyReader};
pub use number::NumberHabits;
