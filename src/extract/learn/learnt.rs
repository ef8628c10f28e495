//! What was learnt, and how it is written as expressions and in a pack.

use indexmap::IndexMap;
use serde_json::{Map, Value, json};

use super::field::Rule;
use super::page::Sample;
use super::{Example, page, rows};
use crate::extract::{ExtractError, Extractor};

/// The name of a learnt source in a pack, and the start of its group's.
const SOURCE: &str = "learnt";
/// The field that holds the rows of a list.
const ROWS: &str = "items";

/// Rules for the pages that are of the same kind as some examples.
pub struct Learnt {
    /// What tells that kind.
    pub(super) when: Option<String>,
    /// The rows, if the examples are those of a list.
    pub(super) each: Option<String>,
    pub(super) fields: IndexMap<String, Rule>,
}

impl Extractor {
    /// Learns from the values on some pages of one kind, and then extracts the same from the site's others.
    ///
    /// ```
    /// use pagelens::{Example, Extractor, Options, Packs, PageAnalysis, Snapshot};
    /// use serde_json::json;
    ///
    /// let page = |name, left| format!("<main><h1>{name}</h1> <p class=stock>In stock ({left} left)</p></main>");
    /// let (teapot, cup) = (Snapshot::from_html(&page("Teapot", 20), None)?, Snapshot::from_html(&page("Cup", 3), None)?);
    /// let [teapot, cup] = [&teapot, &cup].map(|page| PageAnalysis::new(page, &Packs::embedded(), &Options::default()));
    ///
    /// let extractor = Extractor::learn(&[Example::new(&teapot, &json!({"name": "Teapot", "stock": 20}))?])?;
    /// assert_eq!(extractor.extract(&cup)?.data, json!({"name": "Cup", "stock": 3}));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn learn(examples: &[Example]) -> Result<Self, ExtractError> {
        Self::new(&Learnt::new(examples)?.request())
    }
}

impl Learnt {
    /// If any example has several rows, all are rows of a list.
    pub fn new(examples: &[Example]) -> Result<Self, ExtractError> {
        let mut samples: Vec<Sample> = examples.iter().map(Sample::new).collect();
        samples.sort_by_key(|sample| sample.example.rows() == 1);
        let learnt = match samples.first().map(|sample| sample.example) {
            None => Err("there is no example".to_owned()),
            Some(first) if first.rows() == 1 => page::learn(&samples),
            Some(first) if first.columns[0].len() > 1 => rows::learn(&samples),
            // One title with two labels is one page.
            Some(_) => rows::learn(&samples).or_else(|fault| {
                let examples: Vec<Example> = examples.iter().map(Example::as_one_row).collect();
                page::learn(&examples.iter().map(Sample::new).collect::<Vec<_>>()).map_err(|_| fault)
            }),
        };
        learnt.map_err(ExtractError::Request)
    }

    /// The expressions, as [`Extractor::new`] reads them.
    pub fn request(&self) -> Value {
        let parts = [("when", &self.when), ("each", &self.each)];
        let parts = parts.into_iter().filter_map(|(key, expression)| Some((key, json!(expression.as_ref()?))));
        parts.chain([("fields", self.written_fields())]).collect()
    }

    fn written_fields(&self) -> Value {
        let written = |rule: &Rule| if rule.many { json!([rule.expression]) } else { json!(rule.expression) };
        self.fields.iter().map(|(name, rule)| (name, written(rule))).collect()
    }

    pub(crate) fn when(&self) -> &str {
        self.when.as_deref().unwrap_or("true")
    }

    /// The `groups` and `fields` of a pack. `name` keeps them apart from what was learnt of the site's other pages.
    pub(crate) fn pack(&self, name: &str) -> Value {
        let group = format!("{SOURCE}_{name}");
        let field = |key: &str, many: bool, source: Value| {
            let many = many.then(|| ("many", json!(true)));
            (format!("{group}.{key}"), Value::from_iter(many.into_iter().chain([("from", json!({SOURCE: source}))])))
        };
        let fields: Map<String, Value> = match &self.each {
            Some(each) => Map::from_iter([field(ROWS, true, json!({"each": each, "fields": self.written_fields()}))]),
            None => self.fields.iter().map(|(key, rule)| field(key, rule.many, json!(rule.expression))).collect(),
        };
        json!({"groups": {&group: {"when": self.when()}}, "fields": fields})
    }
}

/// The expressions of a pack that was learnt. Nothing, if the request is no pack.
pub fn unpacked(pack: &Value) -> Option<Result<Value, ExtractError>> {
    ["site", "platform"].iter().find(|&&key| pack[key].is_string() && pack["format"].is_number())?;
    let mut groups = pack["groups"].as_object().into_iter().flatten().filter(|(name, _)| name.starts_with(SOURCE));
    let (Some((group, written)), None) = (groups.next(), groups.next()) else {
        let fault = "a pack says what to extract only if it holds one group that was learnt from examples; \
                     lay any other over the built-in packs, and name its fields in a JSON Schema";
        return Some(Err(ExtractError::Request(fault.to_owned())));
    };
    let mut request = json!({"when": written["when"], "fields": {}});
    for (name, field) in pack["fields"].as_object().into_iter().flatten() {
        let Some(key) = name.strip_prefix(group).and_then(|rest| rest.strip_prefix('.')) else { continue };
        let sources: Vec<&Value> = field["from"].as_object().into_iter().flat_map(Map::values).collect();
        let source = match sources[..] {
            [rows @ Value::Object(_)] => {
                (request["each"], request["fields"]) = (rows["each"].clone(), rows["fields"].clone());
                break;
            }
            [only] => only.clone(),
            // Its author may have added sources.
            _ => json!(
                sources.iter().filter_map(|own| Some(format!("({})", own.as_str()?))).collect::<Vec<_>>().join(" ?? ")
            ),
        };
        request["fields"][key] = if field["many"] == true { json!([source]) } else { source };
    }
    Some(Ok(request))
}
