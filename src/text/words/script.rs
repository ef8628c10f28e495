//! Tells which writing systems a page uses, and how much of a text is in others.

use icu_properties::CodePointMapData;
use icu_properties::props::Script;

/// A script is the page's own if it has one in this many of its letters.
const RAREST_OWN: usize = 10;

/// The scripts of one page. Latin is at home everywhere, as the script of brands, models and code.
#[derive(Debug)]
pub struct Scripts(Vec<Script>);

/// Japanese mixes kana with Han at will, so they count as one.
fn script(letter: char) -> Script {
    if letter.is_ascii() {
        return Script::Latin;
    }
    match CodePointMapData::<Script>::new().get(letter) {
        Script::Hiragana | Script::Katakana => Script::Han,
        Script::Common | Script::Inherited => Script::Latin,
        other => other,
    }
}

fn scripts(text: &str) -> impl Iterator<Item = Script> {
    text.chars().filter(|c| c.is_alphabetic()).map(script)
}

impl Scripts {
    /// Every script of the title, and the common ones of the text.
    pub fn of(title: &str, text: &str) -> Self {
        let mut counts = rustc_hash::FxHashMap::<Script, usize>::default();
        let others = scripts(text).filter(|&script| script != Script::Latin);
        others.for_each(|script| *counts.entry(script).or_default() += 1);
        let letters = if counts.is_empty() { 0 } else { scripts(text).count() };
        let common = counts.into_iter().filter(|(_, count)| count * RAREST_OWN >= letters).map(|(script, _)| script);
        let mut own: Vec<Script> = common.chain(scripts(title)).chain([Script::Latin]).collect();
        own.sort_unstable();
        own.dedup();
        Self(own)
    }

    /// The share of a text's letters that are in other scripts.
    pub fn foreign_share(&self, text: &str) -> f64 {
        let foreign = scripts(text).filter(|script| !self.0.contains(script)).count();
        foreign as f64 / scripts(text).count().max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::Scripts;

    #[test]
    fn only_rare_scripts_other_than_latin_are_foreign() {
        let page = Scripts::of("やかん", &format!("{} Русский", "銅製の湯沸器です。".repeat(20)));
        let shares = ["Русский", "Aeropress Go", "ケトル", "ab вг", "42"].map(|text| page.foreign_share(text));
        assert_eq!(shares, [1.0, 0.0, 0.0, 0.5, 0.0]);
    }
}
