//! `rules reference`: the manual of pack keys and functions, printed from the schema, the function table and the built-in packs.

pub mod schema;

use serde_json::Value;

use crate::Packs;
use crate::dsl::{self, Function, GROUPS, Input, Output, Parameter, Type};
use crate::pack::RuleSet;

const TEMPLATE: &str = include_str!("reference.md");

/// What a site pack needs first, in the order in which it needs them.
const FIRST: [&str; 12] =
    ["css", "visible", "text", "attr", "money", "number", "capture", "path", "jsonld", "assigned", "get", "where"];

pub fn reference() -> String {
    let set = Packs::embedded().current();
    let first = FIRST.iter().filter_map(|name| dsl::functions().find(|function| function.name == *name));
    let parts = [
        ("FIRST\n", function_table(first)),
        ("PUBLIC\n", public_names(&set)),
        ("FUNCTIONS\n", functions()),
        ("KEYS\n", keys()),
        ("TERMS\n", terms(&set)),
        ("SAMPLE\n", dsl::SAMPLE.to_owned()),
    ];
    parts.iter().fold(TEMPLATE.to_owned(), |text, (mark, part)| text.replace(mark, part))
}

fn public_names(set: &RuleSet) -> String {
    let names = set.generic.written().flat_map(|pack| &pack.public);
    let rows = names.map(|(name, public)| {
        row(&[&format!("`${name}`"), public.item_type.as_deref().unwrap_or_default(), &public.means])
    });
    format!("| Name | Type | Meaning |\n|---|---|---|\n{}", rows.collect::<String>())
}

fn terms(set: &RuleSet) -> String {
    let terms = set.base_locale().into_iter().flat_map(|base| set.locales[base].written()).flat_map(|pack| &pack.terms);
    let rows = terms.map(|(term, meaning)| row(&[&format!("`{term}`"), meaning]));
    format!("| Term | Meaning |\n|---|---|\n{}", rows.collect::<String>())
}

fn row(cells: &[&str]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|").replace('\n', " ")).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn keys() -> String {
    let schema = schema::pack();
    let shapes = schema["definitions"].as_object().into_iter().flatten();
    let sections = shapes.map(|(name, shape)| format!("\n### {name}\n\n{}\n\n{}", description(shape), table(shape)));
    table(&schema) + &sections.collect::<String>()
}

fn description(shape: &Value) -> &str {
    shape["description"].as_str().unwrap_or_default()
}

fn table(shape: &Value) -> String {
    if let Some(choices) = shape["oneOf"].as_array() {
        let choice = |choice: &Value| {
            row(&[&format!("`{}`", choice["const"].as_str().unwrap_or_default()), description(choice)])
        };
        return format!("| Value | Meaning |\n|---|---|\n{}", choices.iter().map(choice).collect::<String>());
    }
    if let Some(shapes) = shape["anyOf"].as_array() {
        let rows = shapes.iter().map(|shape| row(&[&kind(shape), description(shape)]));
        return format!("| Value | Meaning |\n|---|---|\n{}", rows.collect::<String>());
    }
    let keys = shape["properties"].as_object().into_iter().flatten();
    let rows = keys.map(|(key, value)| row(&[&format!("`{key}`"), &kind(value), description(value)]));
    format!("| Key | Value | Meaning |\n|---|---|---|\n{}", rows.collect::<String>())
}

/// What a key takes, in words.
fn kind(shape: &Value) -> String {
    if let Some(name) = shape["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return format!("[{name}](#{})", name.to_lowercase());
    } else if let Some(shapes) = shape["anyOf"].as_array().or(shape["allOf"].as_array()) {
        return shapes.iter().filter(|shape| shape["type"] != "null").map(kind).collect::<Vec<_>>().join(", or ");
    }
    match shape["type"].as_str().or(shape["type"][0].as_str()) {
        Some("array") => format!("list of {}", kind(&shape["items"])),
        Some("object") => format!("{} by name", kind(&shape["additionalProperties"])),
        Some("string") => "text".to_owned(),
        Some("boolean") => "true or false".to_owned(),
        Some(_) => "number".to_owned(),
        None => "anything".to_owned(),
    }
}

fn functions() -> String {
    let group = |(heading, functions): &(&str, &'static [Function])| {
        format!("### {heading}\n\n{}", function_table(functions.iter()))
    };
    GROUPS.iter().map(group).collect::<Vec<_>>().join("\n")
}

fn function_table(functions: impl Iterator<Item = &'static Function>) -> String {
    let rows = functions.map(|function| {
        let (example, result) = function.example;
        let result = if result.is_empty() { "nothing".into() } else { format!("`{result}`") };
        row(&[
            &format!("`{}`", signature(function)),
            &types(function),
            function.doc,
            &format!("`{example}` gives {result}"),
        ])
    });
    format!("| Function | Types | Meaning | Example |\n|---|---|---|---|\n{}", rows.collect::<String>())
}

fn signature(function: &Function) -> String {
    let parameter = |parameter: &Parameter| match parameter {
        Parameter::Selector => "'selector'".to_owned(),
        Parameter::Nodes => "'selector' or nodes".to_owned(),
        Parameter::Pattern => "'regex'".to_owned(),
        Parameter::Terms => "'term', ...".to_owned(),
        Parameter::Literal(name) => format!("'{name}'"),
        Parameter::Literals(name) => format!("'{name}', ..."),
        Parameter::Choice(choices) => format!("'{}'", choices.join("' or '")),
        Parameter::Value(wanted) => wanted.to_string().to_lowercase(),
        Parameter::Condition => "condition".to_owned(),
        Parameter::PerItem => "expression of it".to_owned(),
        Parameter::Result => "'name'".to_owned(),
    };
    format!("{}({})", function.name, function.parameters.iter().map(parameter).collect::<Vec<_>>().join(", "))
}

fn types(function: &Function) -> String {
    let input = match function.input {
        Input::Page => "page".to_owned(),
        Input::PageOrNodes { .. } => "page or Node".to_owned(),
        Input::Of(types) => types.iter().map(Type::to_string).collect::<Vec<_>>().join(", "),
        Input::Any => "any".to_owned(),
    };
    match function.output {
        Output::Of(output) => format!("{input} → {output}"),
        Output::Input => format!("{input} → the same"),
        Output::Argument => format!("{input} → its argument's"),
    }
}
