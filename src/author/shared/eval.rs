//! `rules eval`: tries expressions on one page.

use super::show;
use crate::diagnostic::Diagnostic;
use crate::extract::learn::search::Prompt;

/// Each item's text is cut to this many characters.
const WIDTH: usize = 300;

impl Prompt<'_> {
    /// The first `most` items of an expression's value, one on each line, and then their number and type.
    pub fn answer(&self, text: &str, most: usize) -> Result<String, Diagnostic> {
        let (value, output) = self.value(text)?;
        let items = value.iter().take(most).map(|item| show::item(&self.analysis.page, item, WIDTH) + "\n");
        let total = match value.len() {
            0 => "nothing".to_owned(),
            all if all > most => format!("{most} of {all} items"),
            all => show::count(all, "item"),
        };
        Ok(format!("{}({total}, {output})", items.collect::<String>()))
    }
}
