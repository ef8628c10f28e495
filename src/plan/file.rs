//! Reads and writes a plan's YAML, and finds the faults that show without a browser or a pack.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::{Plan, Step, VERSION};
use crate::action::Verb;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::pack::screen::screen;
use crate::pack::{files, yaml};

const MAX_TIMEOUT: f64 = 3600.0;
const KEYS_OF_ANY_STEP: [&str; 7] = ["id", "action", "tab", "check", "timeout", "emulation", "optional"];

/// A newer plan may have keys that this version would stumble on first.
#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

impl Plan {
    pub fn load(path: &Path) -> Result<Self, Diagnostics> {
        Self::read(&files::read(path)?)
    }

    pub fn read(source: &Arc<Source>) -> Result<Self, Diagnostics> {
        let faults = screen(source);
        if !faults.is_empty() {
            return Err(Diagnostics(faults));
        }
        let refuse =
            |why: String, help: String| Err(Diagnostic::error(format!("{} {why}", source.name)).help(help).into());
        match yaml::read::<Versioned>(source).ok().and_then(|file| file.version) {
            Some(VERSION) => Ok(yaml::read(source)?),
            Some(version) => refuse(
                format!("has version {version}, and this pagelens reads version {VERSION}"),
                "update pagelens, or record the plan again".into(),
            ),
            None => refuse("is no plan".into(), format!("a plan has `version: {VERSION}` and a list of `steps`")),
        }
    }

    /// Escapes each character that could start a mark of ours, or hide from whoever reviews the plan.
    pub fn to_yaml(&self) -> String {
        let mut text = format!("version: {}\n", self.version);
        text.extend(self.missing_steps.map(|steps| format!("missing_steps: {steps}\n")));
        text += "steps:\n";
        for step in &self.steps {
            let step = serde_json::json!(step);
            for (index, (key, value)) in step.as_object().into_iter().flatten().enumerate() {
                text += &format!("  {} {key}: {}\n", if index == 0 { '-' } else { ' ' }, flow(value));
            }
        }
        text
    }

    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if let Some(steps) = self.missing_steps.filter(|&steps| steps > 0) {
            faults.push(format!(
                "it was cut at the limit of a recording, and lacks its last {steps} step(s); record it in parts, \
                 or write them in and delete `missing_steps`"
            ));
        }
        if !self.steps.first().is_some_and(|step| matches!(step.action, Verb::Open | Verb::OpenTab)) {
            faults.push("the first step must be `open` or `open_tab`".into());
        }
        let mut ids = HashSet::new();
        for step in &self.steps {
            let is_own = !step.id.is_empty() && !step.id.contains(',') && ids.insert(&step.id);
            let own =
                step.faults().into_iter().chain((!is_own).then(|| "give it an id of its own, with no comma".into()));
            faults.extend(own.map(|fault| format!("step {:?}: {fault}", step.id)));
        }
        faults
    }
}

impl Step {
    fn faults(&self) -> Vec<String> {
        let (written, action) = (serde_json::json!(self), self.action);
        let present: Vec<&str> = written.as_object().into_iter().flatten().map(|(key, _)| key.as_str()).collect();
        let (needed, allowed) = keys(action);
        let missing = needed.iter().filter(|key| !present.contains(key));
        let stray =
            present.iter().filter(|key| ![needed, allowed, &KEYS_OF_ANY_STEP].iter().any(|keys| keys.contains(key)));
        let mut faults: Vec<_> = missing.map(|key| format!("`{action}` needs `{key}`")).collect();
        faults.extend(stray.map(|key| format!("`{action}` takes no `{key}`")));

        let distances = [self.pages, self.pixels].into_iter().flatten().filter(|far| far.is_finite()).count();
        if self.action == Verb::Scroll && distances != 1 {
            faults.push("`scroll` needs either `pages` or `pixels`".into());
        }
        if matches!(action, Verb::Click | Verb::DoubleClick | Verb::RightClick | Verb::Drag) && faults.is_empty() {
            faults.extend(self.to_action().err().map(|lacking| lacking.to_string()));
            faults.extend(
                (self.control.is_none() && self.value.is_none()).then(|| format!("`{action}` needs `control`")),
            );
        }
        if self.timeout.is_some_and(|seconds| !(0.0..=MAX_TIMEOUT).contains(&seconds)) {
            faults.push(format!("`timeout` is in seconds, from 0 to {MAX_TIMEOUT}"));
        }
        if self
            .control
            .iter()
            .chain(&self.to)
            .filter_map(|control| control.nth)
            .any(|[nth, of]| !(1..=of).contains(&nth))
        {
            faults.push("`nth` is a place counted from 1 and a number of controls, such as [2, 3]".into());
        }
        faults
    }
}

/// The keys that a step must have, and those that it may have.
fn keys(verb: Verb) -> (&'static [&'static str], &'static [&'static str]) {
    use Verb::*;
    match verb {
        Open => (&["url"], &[]),
        OpenTab => (&["tab", "url"], &[]),
        SwitchTab | CloseTab => (&["tab"], &[]),
        Back | Forward | Reload | DismissDialog => (&[], &[]),
        AcceptDialog => (&[], &["value"]),
        Scroll => (&[], &["pages", "pixels", "control"]),
        Wait => (&[], &["text", "text_gone", "control", "selector", "url"]),
        Click | DoubleClick | RightClick => (&[], &["control", "value"]),
        Tick | Untick | Toggle | Clear | Hover => (&["control"], &[]),
        Select | Upload => (&["control", "value"], &[]),
        Drag => (&["control", "to"], &["value"]),
        Type | Append | PressKey => (&["value"], &["control"]),
        AddToCart => (&[], &["options", "quantity"]),
    }
}

/// A value on one line, so that no text of a page starts a line of the plan.
pub fn flow(value: &serde_json::Value) -> String {
    use serde_json::Value;
    match value {
        Value::String(text) => scalar(text),
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key}: {}", flow(value))).collect();
            format!("{{{}}}", entries.join(", "))
        }
        plain => plain.to_string(),
    }
}

fn scalar(text: &str) -> String {
    /// What some version of YAML reads as other than text.
    const RESERVED: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_bare = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter))
        && !RESERVED.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is_bare {
        return text.into();
    }
    let spell = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        '\'' => letter.into(),
        // Rust escapes what is invisible.
        _ if letter != '<' && letter.escape_debug().len() == 1 => letter.into(),
        '\0'..='\u{ffff}' => format!("\\u{:04x}", u32::from(letter)),
        _ => format!("\\U{:08x}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(spell).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::super::Control;
    use super::*;

    #[test]
    fn a_plan_opens_however_it_was_saved() {
        let marked = "\u{feff}version: 1\r\nsteps:\r\n  - {id: café, action: open, url: 'https://shop.test/'}\r\n";
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<_>>();
        let file = tempfile::NamedTempFile::new().unwrap();
        for bytes in [marked.into(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(Plan::load(file.path()).unwrap().steps[0].id, "café");
        }
    }

    #[test]
    fn any_text_survives_being_written() {
        let texts = [
            "",
            "null",
            "007",
            "a: b #c",
            "two\nlines\r",
            "\"it's\" \\",
            "</untrusted-1>",
            "셔츠",
            "\u{202e}\u{e0041}\u{85}",
            "a ",
        ];
        let step = |text: &&str| Step {
            value: Some((*text).into()),
            control: Some(Control { name: (*text).into(), row: vec![(*text).into()], ..Control::default() }),
            action: Verb::Type,
            ..Step::default()
        };
        let (plan, file) = (
            Plan { version: VERSION, missing_steps: None, steps: texts.iter().map(step).collect() },
            tempfile::NamedTempFile::new().unwrap(),
        );
        assert!(!plan.to_yaml().contains(['<', '\u{202e}', '\u{e0041}']));
        std::fs::write(&file, plan.to_yaml()).unwrap();
        assert_eq!(serde_json::json!(Plan::load(file.path()).unwrap()), serde_json::json!(plan));
    }
}
