//! The forms in which the command line and the HTTP service give a page.

use serde_json::Value;

use super::PageAnalysis;
use super::hindrance::why_no_content;
use crate::page::Snapshot;

/// A smaller budget cannot hold the header.
pub const SMALLEST_BUDGET: usize = 50;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// The map, for a model
    #[default]
    Text,
    /// The map, for a program
    Json,
    /// The whole main content, with no budget
    Markdown,
    /// The same without markup
    Plain,
    /// The whole page in Plasmate's Semantic Object Model, with no budget
    #[cfg(feature = "som")]
    Som,
    /// The address of each link, one on a line
    Links,
    /// The page without scripts, styles and hidden text
    Html,
}

impl Format {
    /// Whether it gives the content alone, with no header that could tell of a status or a caution.
    fn is_bare(self) -> bool {
        !matches!(self, Self::Text | Self::Json)
    }

    /// Refuses an error page that would pass for the content.
    pub fn check(self, page: &Snapshot) -> Result<(), String> {
        let refusal = why_no_content(page).filter(|_| self.is_bare());
        refusal.map_or(Ok(()), |why| Err(format!("{why}. The text and json formats show what it says")))
    }

    /// What a reader should know beside the output.
    pub fn warning(self, page: &Snapshot) -> Option<String> {
        let styles = self.is_bare().then(|| page.missing_styles()).flatten();
        let has_no_base = page.address().is_none() && page.index().with_tag("base").is_empty();
        let relative = (self == Self::Links && has_no_base)
            .then(|| "the page's address is not known, so relative links stay so; give its `url`".to_owned());
        page.warning().into_iter().chain(styles).chain(relative).reduce(|first, second| format!("{first}; {second}"))
    }

    /// An object for JSON and SOM, and otherwise a string.
    pub fn render(self, analysis: &PageAnalysis) -> Value {
        match self {
            Self::Text => analysis.map().text().into(),
            Self::Json => analysis.map().json(),
            Self::Markdown => analysis.markdown().into(),
            Self::Plain => analysis.plain().into(),
            #[cfg(feature = "som")]
            Self::Som => serde_json::json!(analysis.som()),
            Self::Links => lines(analysis.links()),
            Self::Html => analysis.html().into(),
        }
    }

    /// Refuses a selector that it could not honour.
    pub fn check_selector(self, selector: Option<&str>) -> Result<(), String> {
        match selector {
            Some(_) if !cfg!(feature = "som") => Err("a selector needs a build with the feature `som`".into()),
            Some(_) if !self.is_bare() => {
                Err("a map is of the whole page; a selector needs the format som, markdown, plain, links or html"
                    .into())
            }
            _ => Ok(()),
        }
    }

    /// The page, or the part that one of SOM's selectors picks, and what a reader should know beside it.
    pub fn output(self, analysis: &PageAnalysis, selector: Option<&str>) -> (Value, Option<String>) {
        let warning = self.warning(analysis.analysis.document().tree);
        match selector {
            #[cfg(feature = "som")]
            Some(selector) => match self.render_part(analysis, selector) {
                Some(part) => (part, warning),
                None => {
                    let others = warning.map(|others| format!("; {others}")).unwrap_or_default();
                    (self.render(analysis), Some(super::som::matches_nothing(selector) + &others))
                }
            },
            _ => (self.render(analysis), warning),
        }
    }

    #[cfg(feature = "som")]
    fn render_part(self, page: &PageAnalysis, selector: &str) -> Option<Value> {
        let (som, analysis) = (page.som(), &page.analysis);
        let part = || super::som::part(analysis, &som, selector);
        Some(match self {
            Self::Text | Self::Json => return None,
            Self::Som => serde_json::json!(som.matching(selector)?),
            Self::Markdown => super::prose::markdown(analysis.document(), page.blocks_of(&part()?)).into(),
            Self::Plain => page.plain_of(&part()?).into(),
            Self::Links => lines(super::links::links(analysis.document(), &part()?)),
            Self::Html => super::html::html(analysis, &part()?).into(),
        })
    }
}

fn lines(lines: Vec<String>) -> Value {
    lines.into_iter().map(|line| line + "\n").collect::<String>().into()
}
