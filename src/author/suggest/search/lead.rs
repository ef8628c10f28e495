//! A rule that may give what is wanted, and how likely it is to last.

pub struct Lead {
    /// A name for the rule.
    pub kind: &'static str,
    pub expression: String,
    /// How likely it is to outlive a redesign: about 100 for standard data, and 40 for a class name.
    pub score: i32,
}

/// Sorts the best first, and drops repeats.
pub fn rank(leads: &mut Vec<Lead>) {
    leads.sort_by(|a, b| {
        (b.score, a.expression.len(), &a.expression).cmp(&(a.score, b.expression.len(), &b.expression))
    });
    leads.dedup_by(|a, b| a.expression == b.expression);
}
