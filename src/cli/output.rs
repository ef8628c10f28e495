//! What a command makes of each page: one of the formats, or an extraction.

use serde_json::Value;

use super::{Failure, Settings};
use crate::render::{Format, SMALLEST_BUDGET};
use crate::{Extractor, Limits, Options, Packs, PageAnalysis, Snapshot, Task};

#[derive(clap::Args)]
pub struct OutputFlags {
    /// What to print [default: text]
    #[arg(long, value_enum)]
    pub format: Option<Format>,
    /// Print only a part: the role of a region or an element, interactive, action:click or #id. Not for a map
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    selector: Option<String>,
    /// The most cl100k tokens that the map may have
    #[arg(long, value_name = "TOKENS", default_value_t = Options::default().budget as u64, value_parser = clap::value_parser!(u64).range(SMALLEST_BUDGET as u64..=u32::MAX.into()))]
    budget: u64,
    /// What the map is for; it changes which controls and text come first
    #[arg(long, value_enum, default_value_t)]
    task: Task,
}

impl OutputFlags {
    /// With an extractor, its data takes the place of a format.
    pub fn mapper(&self, settings: &Settings, extractor: Option<Extractor>) -> Result<Mapper, Failure> {
        let options = Options { budget: self.budget as usize, task: self.task, ..Options::default() };
        let (format, selector) = (self.format.unwrap_or_default(), self.selector.clone());
        format.check_selector(selector.as_deref()).map_err(Failure::Usage)?;
        Ok(Mapper { packs: settings.packs()?, limits: settings.limits.limits(), options, format, selector, extractor })
    }
}

/// Turns snapshots into results, as the flags ask.
pub struct Mapper {
    pub packs: Packs,
    pub limits: Limits,
    options: Options,
    format: Format,
    selector: Option<String>,
    extractor: Option<Extractor>,
}

impl Mapper {
    pub fn is_map(&self) -> bool {
        self.extractor.is_none() && matches!(self.format, Format::Text | Format::Json)
    }

    pub fn analyse<'p>(&self, page: &'p Snapshot) -> PageAnalysis<'p> {
        PageAnalysis::new(page, &self.packs, &self.options)
    }

    /// An object for JSON, SOM and extractions, and otherwise a string. A warning may come with it.
    pub fn output(&self, page: &Snapshot) -> Result<(Value, Option<String>), String> {
        self.output_of(&self.analyse(page))
    }

    /// The same, for a caller that asks more of the page.
    pub fn output_of(&self, analysis: &PageAnalysis) -> Result<(Value, Option<String>), String> {
        let page = analysis.analysis.document().tree;
        if let Some(extractor) = &self.extractor {
            let extraction = extractor.extract(analysis).map_err(|cause| cause.to_string())?;
            return Ok((serde_json::json!(extraction), page.warning()));
        }
        self.format.check(page)?;
        Ok(self.format.output(analysis, self.selector.as_deref()))
    }
}
