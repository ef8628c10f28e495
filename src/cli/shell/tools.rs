//! `pagelens tools`: what `call` can reach.

use clap::ValueEnum;
use serde_json::{Value, json};

use crate::Toolset;
use crate::cli::{Failure, print};
use crate::tools::Tool;

#[derive(clap::Args)]
pub struct Arguments {
    /// A tool's name
    tool: Option<String>,
    /// Print JSON, with the schema of each tool's arguments
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { tool: wanted, json }: &Arguments) -> Result<(), Failure> {
    let all = Toolset::value_variants().iter().flat_map(|set| set.tools());
    let tools: Vec<_> = all.filter(|tool| wanted.as_ref().is_none_or(|name| name == tool.name)).collect();
    let entry = |tool: &Tool| json!({"name": tool.name, "description": tool.description, "arguments": tool.schema});
    print(&match (wanted, &tools[..]) {
        (Some(name), []) => {
            return Err(Failure::Usage(format!("no tool is named {name:?}; `pagelens tools` lists them")));
        }
        _ if *json => Value::from_iter(tools.iter().map(entry)).to_string(),
        (Some(_), [tool]) => described(tool),
        _ => tools.iter().map(|tool| format!("{}: {}\n", tool.name, tool.description)).collect(),
    })
}

fn described(tool: &Tool) -> String {
    let schema = Value::Object(tool.schema.clone());
    let line = |(name, argument): (&String, &Value)| {
        let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&name.as_str().into()));
        let meaning = argument["description"].as_str().map(|meaning| format!(" — {meaning}")).unwrap_or_default();
        format!("  {name}={}{}{meaning}\n", kind(argument), if is_required { " (required)" } else { "" })
    };
    let arguments: String = schema["properties"].as_object().into_iter().flatten().map(line).collect();
    format!("{}: {}\n{arguments}", tool.name, tool.description)
}

fn kind(schema: &Value) -> String {
    match (schema["enum"].as_array(), schema["properties"].as_object(), schema["type"].as_str()) {
        (Some(choices), ..) => choices.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("|"),
        (_, Some(members), _) => format!("{{{}}}", members.keys().cloned().collect::<Vec<_>>().join(", ")),
        (.., Some("array")) => format!("[{}, ...]", kind(&schema["items"])),
        (.., kind) => kind.unwrap_or("json").to_uppercase(),
    }
}
