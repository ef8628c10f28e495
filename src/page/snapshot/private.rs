//! Tells by HTML's own marks which fields hold what must never be repeated.

use super::index::NodeId;
use super::tree::Snapshot;

/// Stands for a value that is there but is not shown. Its length says nothing.
pub const MASK: &str = "••••";

const PRIVATE_AUTOCOMPLETE: [&str; 8] = [
    "current-password",
    "new-password",
    "one-time-code",
    "cc-number",
    "cc-csc",
    "cc-exp",
    "cc-exp-month",
    "cc-exp-year",
];

pub fn is_password(tree: &Snapshot, node: NodeId) -> bool {
    tree.attr(node, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("password"))
}

/// Whether a field is for a password or a card, or holds a card's number whatever it is for.
pub fn is_private(tree: &Snapshot, node: NodeId, value: &str) -> bool {
    let mut purposes = tree.attr(node, "autocomplete").unwrap_or_default().split_whitespace();
    is_password(tree, node)
        || purposes.any(|purpose| PRIVATE_AUTOCOMPLETE.iter().any(|private| purpose.eq_ignore_ascii_case(private)))
        || is_card_number(value)
}

/// ISO/IEC 7812: 13 to 19 digits that pass the Luhn check.
pub fn is_card_number(value: &str) -> bool {
    let digits: Option<Vec<u32>> =
        value.chars().rev().filter(|c| !" -".contains(*c)).take(20).map(|c| c.to_digit(10)).collect();
    let weighed = |(place, digit): (usize, &u32)| if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { *digit };
    digits.is_some_and(|digits| {
        (13..=19).contains(&digits.len()) && digits.iter().enumerate().map(weighed).sum::<u32>() % 10 == 0
    })
}
