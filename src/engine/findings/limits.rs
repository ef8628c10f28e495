//! Tells of the work that was left undone at a limit, so that a map is not taken for whole.

use crate::engine::analysis::Analysis;
use crate::engine::reading::Caution;

impl Analysis<'_> {
    /// `overruns` tell of the rules that ran out of steps.
    pub(in crate::engine) fn limits_reached(&self, overruns: &[String]) -> impl Iterator<Item = Caution> {
        let styles = (!self.document().has_all_styles)
            .then(|| "some style rules cost too much to apply, so hidden text may show; use a browser".to_owned());
        let data = self.page.has_unread_data().then(|| {
            let limit = self.document().tree.node_limit();
            format!("embedded data with over {limit} values was not read, so facts may be missing; raise --max-nodes")
        });
        let steps = overruns.first().map(|overrun| format!("{overrun}, so facts may be missing"));
        let reached = [("unapplied_styles", styles), ("unread_data", data), ("out_of_steps", steps)];
        reached
            .into_iter()
            .filter_map(|(kind, hint)| Some(Caution { kind: kind.into(), hint: hint?, nodes: Vec::new() }))
    }
}
