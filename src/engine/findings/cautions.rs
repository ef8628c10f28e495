//! Finds what the packs want an agent warned of.

use crate::engine::analysis::Analysis;
use crate::engine::reading::Caution;

impl Analysis<'_> {
    pub fn cautions(&self) -> Vec<Caution> {
        let found = self.rules.cautions.iter().filter_map(|(kind, rule)| {
            let mut nodes: Vec<_> = self.eval(&rule.find).nodes().collect();
            nodes.sort_unstable();
            (!nodes.is_empty()).then(|| Caution { kind: kind.to_owned(), hint: rule.hint.clone(), nodes })
        });
        let damage = self.document().tree.damage();
        found.chain(damage.map(|hint| Caution { kind: "damaged_text".into(), hint, nodes: Vec::new() })).collect()
    }
}
