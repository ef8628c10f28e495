//! The commands that each stand for a tool, and the orders that they make. Their doc comments are their help.

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::files::{Har, Pdf, Screenshot};
use super::find::Find;
use super::job::Job;
use crate::Task;
use crate::action::Point;
use crate::cli::Failure;
use crate::shell::{EMULATE, Order};
use crate::text::decode;

/// A map's own hints name tools, so those names work too.
#[derive(clap::Subcommand)]
pub enum Step {
    /// Open an address in the shell session, and print its map
    #[command(alias = "goto")]
    Open {
        url: String,
        #[command(flatten)]
        map: MapFlags,
    },
    /// Print the map of the open page
    #[command(aliases = ["get_page_map", "snapshot"])]
    Look {
        /// Only what changed since the last map
        #[arg(long)]
        diff: bool,
        #[command(flatten)]
        map: MapFlags,
    },
    /// Click a control, or a point X,Y of the window
    Click(Aim),
    /// Click twice
    #[command(alias = "dblclick")]
    DoubleClick(Aim),
    /// Click with the right button
    RightClick(Aim),
    /// Replace a field's text, or set a slider. Without REF, type at the focus
    #[command(alias = "fill", override_usage = "pagelens type [REF] <TEXT>")]
    Type(Keys),
    /// Type at the end of what a field holds
    #[command(override_usage = "pagelens append [REF] <TEXT>")]
    Append(Keys),
    /// Press a key, such as Enter or Control+a
    #[command(override_usage = "pagelens press [REF] <KEY>")]
    Press(Keys),
    /// Choose an option by its text
    Select {
        #[command(flatten)]
        control: Control,
        #[arg(allow_hyphen_values = true)]
        option: String,
    },
    /// Tick a checkbox, unless it is ticked
    Check(Control),
    /// Untick a checkbox, if it is ticked
    Uncheck(Control),
    /// Flip a checkbox, a switch or a section that folds, and print its new state
    Toggle(Control),
    /// Empty a field or an editor
    Clear(Control),
    /// Fill a form by its fields' labels or names
    #[command(alias = "fill_form")]
    FillForm {
        /// NAME=VALUE pairs, a JSON object, or `-` for one on standard input. Repeat a name for several options
        #[arg(required = true)]
        values: Vec<String>,
        /// The form to look in: its id, name, heading or kind, or the ref of a control in it
        #[arg(long, value_name = "FORM")]
        form: Option<String>,
        /// Then press the form's button, or the one with this name
        #[arg(long, value_name = "BUTTON", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
        submit: Option<String>,
    },
    /// Move the mouse over a control
    Hover(Control),
    /// Drag a control onto another
    Drag {
        #[command(flatten)]
        control: Control,
        /// The ref to drop it on
        target: String,
        /// `before`, `after`, or a point X,Y in the target
        place: Option<String>,
    },
    /// Give files from under --upload-dir to a control
    Upload {
        #[command(flatten)]
        control: Control,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Scroll, and print what appeared
    Scroll {
        /// `up` or `down` [default: down]
        direction: Option<String>,
        /// `page`, `half` or pixels
        amount: Option<String>,
        /// Scroll the area around this control
        #[arg(long = "ref", value_name = "REF")]
        around: Option<String>,
    },
    /// Wait for a text, or else until the page has loaded. --timeout says how long; by default 10 seconds
    Wait {
        text: Option<String>,
        /// Until this text is gone
        #[arg(long, value_name = "TEXT")]
        gone: Option<String>,
        /// Until this control can be used
        #[arg(long = "ref", value_name = "REF")]
        control: Option<String>,
        /// Until this CSS selector matches
        #[arg(long, value_name = "CSS")]
        selector: Option<String>,
        /// Until the address holds this
        #[arg(long, value_name = "PART")]
        url: Option<String>,
    },
    /// Search all controls and text, also what the map left out
    Find(Find),
    /// Print the main content as Markdown, or the passages that answer some words
    #[command(alias = "read_page")]
    Read(Reading),
    /// Go back one page
    Back,
    /// Go forward one page
    Forward,
    /// Load the page again
    Reload,
    /// Print the page's address and title
    State,
    /// List the tabs
    Tabs,
    /// Open an address in a new tab with its own cookies
    OpenTab { name: String, url: String },
    /// Make a tab current
    SwitchTab { name: String },
    /// Close a tab
    CloseTab { name: String },
    /// Save a picture of the open page, or of an address
    Screenshot(Screenshot),
    /// Save the open page, or an address, as a PDF
    Pdf(Pdf),
    /// Save the session's requests as a HAR
    Har(Har),
    /// Change the device, language, place or connection, by flags such as --device, and print what is in force
    Emulate {
        /// The `emulate` tool's NAME=VALUE pairs, such as offline=false or locale=default
        settings: Vec<String>,
        /// First put all back as the session began
        #[arg(long)]
        reset: bool,
    },
    /// Call any tool. `pagelens tools` lists them
    Call {
        tool: String,
        /// A JSON object, NAME=VALUE pairs, or `-` for an object on standard input
        arguments: Vec<String>,
    },
}

#[derive(clap::Args)]
pub struct MapFlags {
    /// The most tokens that the map may have [default: 2000]
    #[arg(long, value_name = "N")]
    budget: Option<usize>,
    /// What the map is for
    #[arg(long, value_enum)]
    task: Option<Task>,
}

#[derive(clap::Args)]
pub struct Control {
    /// A number from the map, or an id from `find`
    #[arg(value_name = "REF")]
    reference: String,
    #[command(flatten)]
    pace: Pace,
}

#[derive(clap::Args)]
pub struct Pace {
    /// Answer as soon as the input is sent. The next wait, action or map tells what came of it
    #[arg(long)]
    no_wait: bool,
}

#[derive(clap::Args)]
pub struct Aim {
    #[command(flatten)]
    control: Control,
    /// A point in the control, in CSS pixels
    #[arg(value_name = "X,Y")]
    point: Option<String>,
}

#[derive(clap::Args)]
pub struct Keys {
    /// A number from the map, or an id from `find`
    #[arg(value_name = "REF", allow_hyphen_values = true)]
    first: String,
    #[arg(value_name = "TEXT", allow_hyphen_values = true)]
    second: Option<String>,
    /// The only argument is the text, though it is a number
    #[arg(long, conflicts_with = "second")]
    focus: bool,
    #[command(flatten)]
    pace: Pace,
}

#[derive(clap::Args)]
pub struct Reading {
    /// Words, a question or an identifier
    words: Vec<String>,
    /// The same as WORDS
    #[arg(long, conflicts_with = "words", hide = true)]
    query: Option<String>,
    /// Only this part: an #id, a heading or a CSS selector
    #[arg(long, value_name = "PART")]
    selector: Option<String>,
    /// List the sections with their ids and sizes
    #[arg(long)]
    outline: bool,
    /// Which page of a long text, from 1
    #[arg(long, value_name = "N")]
    page: Option<usize>,
    /// The whole text of this field or editor
    #[arg(long = "ref", value_name = "REF")]
    field: Option<String>,
}

impl Step {
    /// `timeout` is the command's `--timeout`.
    pub fn job(self, timeout: Option<u32>) -> Result<Job, Failure> {
        let order = match self {
            Self::Screenshot(screenshot) => return Ok(screenshot.job()?.within(timeout)),
            Self::Pdf(pdf) => return Ok(pdf.job()?.within(timeout)),
            Self::Har(har) => har.order()?,
            Self::Open { url, .. } if url.trim().is_empty() => {
                return Err(Failure::Usage("the address is empty".into()));
            }
            Self::Open { url, map } => map.order(Some(url), false),
            Self::Look { diff, map } => map.order(None, diff),
            Self::Click(aim) => aim.order("click"),
            Self::DoubleClick(aim) => aim.order("double_click"),
            Self::RightClick(aim) => aim.order("right_click"),
            Self::Type(keys) => keys.order("type")?,
            Self::Append(keys) => keys.order("append")?,
            Self::Press(keys) => keys.order("press_key")?,
            Self::Select { control, option } => control.order("select", Some(option)),
            Self::Check(control) => control.order("click", Some("true".into())),
            Self::Uncheck(control) => control.order("click", Some("false".into())),
            Self::Toggle(control) => control.order("toggle", None),
            Self::Clear(control) => control.order("clear", None),
            Self::FillForm { values, form, submit } => {
                Order::of("fill_form", json!({"values": form_values(&values)?, "form": form, "submit": submit}))
            }
            Self::Hover(control) => control.order("hover", None),
            Self::Drag { control, target, place } => {
                control.order("drag", Some(format!("{target} {}", place.unwrap_or_default())))
            }
            Self::Upload { control, files } => control.order("upload", Some(upload_lines(files))),
            Self::Scroll { direction, amount, around } => {
                let (direction, amount) = match direction.map(|word| word.to_lowercase()) {
                    Some(lone) if amount.is_none() && !["up", "down"].contains(&lone.as_str()) => (None, Some(lone)),
                    direction => (direction, amount),
                };
                Order::of("scroll_page", json!({"direction": direction, "amount": amount, "ref": around}))
            }
            Self::Wait { text, gone, control, selector, url } => {
                let arguments = json!({
                    "text": text, "text_gone": gone, "ref": control, "selector": selector, "url": url, "timeout": timeout
                });
                return Ok(Job::Call(Order::of("wait_for", arguments)));
            }
            Self::Find(find) => find.order()?,
            Self::Read(Reading { words, query, selector, outline, page, field }) => {
                let query = query.unwrap_or_else(|| words.join(" "));
                let arguments =
                    json!({"query": query, "selector": selector, "outline": outline, "page": page, "ref": field});
                Order::of("read_page", arguments)
            }
            Self::Back => Order::of("navigate_back", json!({})),
            Self::Forward => Order::of("navigate_forward", json!({})),
            Self::Reload => Order::of("reload_page", json!({})),
            Self::State => Order::of("get_page_state", json!({})),
            Self::Tabs => Order::of("list_tabs", json!({})),
            Self::OpenTab { name, url } => Order::of("open_tab", json!({"name": name, "url": url})),
            Self::SwitchTab { name } => Order::of("switch_tab", json!({"name": name})),
            Self::CloseTab { name } => Order::of("close_tab", json!({"name": name})),
            Self::Emulate { settings, reset } => {
                let mut arguments = call_arguments(&settings)?;
                arguments.entry("reset").or_insert(reset.into());
                Order::of(EMULATE, arguments.into())
            }
            Self::Call { tool, arguments } => Order::of(&tool, call_arguments(&arguments)?.into()),
        };
        Ok(Job::Call(order).within(timeout))
    }
}

impl MapFlags {
    fn order(self, url: Option<String>, diff: bool) -> Order {
        let arguments = json!({"url": url, "diff": diff, "max_content_tokens": self.budget, "task_hint": self.task});
        Order::of("get_page_map", arguments)
    }
}

impl Pace {
    fn order(self, reference: Option<String>, verb: &str, value: Option<String>) -> Order {
        let wait = self.no_wait.then_some(false);
        Order::of("execute_action", json!({"ref": reference, "action": verb, "value": value, "wait": wait}))
    }
}

impl Control {
    fn order(self, verb: &str, value: Option<String>) -> Order {
        self.pace.order(Some(self.reference), verb, value)
    }
}

impl Aim {
    fn order(self, verb: &str) -> Order {
        match self {
            Self { control, point: None } if control.reference.parse::<Point>().is_ok() => {
                control.pace.order(None, verb, Some(control.reference))
            }
            Self { control, point } => control.order(verb, point),
        }
    }
}

impl Keys {
    fn order(self, verb: &str) -> Result<Order, Failure> {
        let Self { first, second, focus, pace } = self;
        match second {
            // An unset variable, which would send the keys to whatever has the focus.
            Some(_) if first.trim().is_empty() => Err(Failure::Usage("the ref is empty; take one from the map".into())),
            Some(text) => Ok(pace.order(Some(first), verb, Some(text))),
            None if !focus && first.trim_matches(['[', ']']).parse::<u32>().is_ok() => Err(Failure::Usage(format!(
                "{first} looks like a ref; give the text or key after it, or add --focus to send it to the focus"
            ))),
            None => Ok(pace.order(None, verb, Some(first))),
        }
    }
}

/// A file that is here is meant, and any other name is one under `--upload-dir`.
fn upload_lines(files: Vec<PathBuf>) -> String {
    let paths = files.into_iter().map(|file| file.canonicalize().unwrap_or(file));
    paths.map(|path| path.display().to_string()).collect::<Vec<_>>().join("\n")
}

fn form_values(words: &[String]) -> Result<Map<String, Value>, Failure> {
    let mut values = Map::new();
    for word in words.chunks(1) {
        for (name, value) in call_arguments(word)? {
            match values.get_mut(&name) {
                Some(Value::Array(earlier)) => earlier.push(value),
                Some(earlier) => *earlier = json!([earlier.take(), value]),
                None => drop(values.insert(name, value)),
            }
        }
    }
    Ok(values)
}

/// A pair's value stays text: the tool's schema says what to make of it.
fn call_arguments(words: &[String]) -> Result<Map<String, Value>, Failure> {
    let mut arguments = Map::new();
    for word in words {
        let object = match word.split_once('=') {
            _ if word == "-" => serde_json::from_str(&standard_input()?),
            Some((name, value)) if !word.trim_start().starts_with('{') => {
                Ok(Map::from_iter([(name.into(), value.into())]))
            }
            _ => serde_json::from_str(word),
        };
        // serde's own message may repeat a value, and that may be a password.
        arguments.extend(object.map_err(|fault| {
            let (line, column) = (fault.line(), fault.column());
            Failure::Usage(format!(
                "an argument is neither NAME=VALUE nor a JSON object (see its line {line}, column {column}); \
                 put JSON in single quotes, as in '{{\"query\": \"cart\"}}'"
            ))
        })?);
    }
    Ok(arguments)
}

pub fn standard_input() -> Result<String, Failure> {
    let unread = |why: &dyn std::fmt::Display| Failure::Job(format!("cannot read standard input: {why}"));
    let mut bytes = Vec::new();
    std::io::copy(&mut std::io::stdin(), &mut bytes).map_err(|cause| unread(&cause))?;
    decode(&bytes).whole().map(Into::into).map_err(|damage| unread(&damage))
}
