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
        let flaws = self.document().tree.lacks().chain(damage.map(|hint| ("damaged_text".into(), hint)));
        let flaws = flaws.chain(self.document().tree.missing_styles().map(|hint| ("missing_styles".into(), hint)));
        found.chain(flaws.map(|(kind, hint)| Caution { kind, hint, nodes: Vec::new() })).collect()
    }
}
