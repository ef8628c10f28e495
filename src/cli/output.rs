//! What a command makes of each page: one of the formats, or an extraction.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::{Failure, Settings, print};
use crate::records::Columns;
use crate::render::{Format, SMALLEST_BUDGET};
use crate::text::scrub;
use crate::{Extractor, Limits, Options, Packs, PageAnalysis, Snapshot, Task};

#[derive(Clone, Copy, PartialEq)]
enum Asked {
    Format(Format),
    Csv,
}

fn asked() -> impl TypedValueParser<Value = Asked> {
    let csv = PossibleValue::new("csv").help("The same as --csv: the map's fields, or an extraction, as a table");
    let names = Format::value_variants().iter().filter_map(Format::to_possible_value).chain([csv]);
    PossibleValuesParser::new(names).map(|name| Format::from_str(&name, false).map_or(Asked::Csv, Asked::Format))
}

#[derive(clap::Args)]
pub struct OutputFlags {
    /// What to print [default: text]
    #[arg(long, value_parser = asked())]
    format: Option<Asked>,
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
    pub fn mapper(&self, settings: &Settings) -> Result<Mapper, Failure> {
        let options = Options { budget: self.budget as usize, task: self.task, ..Options::default() };
        let format = match self.format {
            Some(Asked::Format(format)) => Some(format),
            _ => None,
        };
        format.unwrap_or_default().check_selector(self.selector.as_deref()).map_err(Failure::Usage)?;
        let (packs, limits, selector) = (settings.packs()?, settings.limits.limits(), self.selector.clone());
        let asks_for_csv = self.format == Some(Asked::Csv);
        Ok(Mapper { packs, limits, options, format, asks_for_csv, selector, extractor: None })
    }
}

/// Turns snapshots into results, as the flags ask.
pub struct Mapper {
    pub packs: Packs,
    pub limits: Limits,
    options: Options,
    /// Absent where none was chosen.
    pub format: Option<Format>,
    /// By `--format csv`.
    pub asks_for_csv: bool,
    selector: Option<String>,
    pub extractor: Option<Extractor>,
}

impl Mapper {
    pub fn extracting(packs: Packs, limits: Limits, extractor: Extractor) -> Self {
        let (options, extractor) = (Options::default(), Some(extractor));
        Self { packs, limits, options, format: None, asks_for_csv: false, selector: None, extractor }
    }

    /// An extractor's data takes the place of a format. Refuses the flags that it cannot honour.
    pub fn extract_by(&mut self, extractor: Option<Extractor>) -> Result<(), Failure> {
        if extractor.is_some() && (self.format.is_some_and(|format| format != Format::Json) || self.selector.is_some())
        {
            let why = "an extraction is JSON or CSV of the whole page; leave out --format and --selector";
            return Err(Failure::Usage(why.into()));
        }
        self.extractor = extractor;
        Ok(())
    }

    fn is_map(&self) -> bool {
        self.extractor.is_none() && matches!(self.format, None | Some(Format::Text | Format::Json))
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
            return Ok((json!(extraction), page.warning()));
        }
        let format = self.format.unwrap_or_default();
        format.check(page)?;
        Ok(format.output(analysis, self.selector.as_deref()))
    }
}

/// Prints the result of a command that reads one page.
pub fn print_one(page: &Snapshot, mapper: &Mapper, columns: Option<&Columns>) -> Result<(), Failure> {
    let (output, warning) = mapper.output(page).map_err(Failure::Job)?;
    if let Some(engine) = page.engine().filter(|_| !mapper.is_map()) {
        tracing::info!("engine: {engine}");
    }
    if let Some(warning) = warning {
        tracing::warn!("{warning}");
    }
    match (columns, output) {
        (Some(columns), output) => {
            let texts = |key: &str| output[key].as_array().into_iter().flatten().filter_map(Value::as_str);
            let missing = texts("missing").map(|path| format!("not found: {path}"));
            missing.chain(texts("notes").map(String::from)).for_each(|line| tracing::warn!("{line}"));
            print(&(columns.header() + &columns.rows(&json!({"url": page.url().map(scrub), "output": output}))))
        }
        (None, Value::String(text)) => print(&text),
        (None, json) => print(&format!("{json:#}")),
    }
}
