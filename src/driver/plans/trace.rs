//! The steps that a session has taken, and the plan that they make once all that is confidential is out.

use std::collections::{HashSet, VecDeque};

use crate::action::Verb;
use crate::driver::privacy::{Secrets, TELLING_CHARS, UNIQUE_CHARS, is_distinctive, spellings};
use crate::emulation::Emulation;
use crate::page::MASK;
use crate::plan::{Control, Plan, Step, VERSION};
use crate::text::{fold, scrub_sparingly};

const MAX_STEPS: usize = 500;
/// Even with each byte escaped, the plan stays under the limit for a file.
const MAX_BYTES: usize = 160 << 10;
const MAX_WITHHELD: usize = 128;
const MAX_NAME_CHARS: usize = 30;

/// A text that was typed in confidence. It is kept only to be recognised where a page repeats it.
struct Withheld {
    text: String,
    /// The host and the name of its field.
    field: (String, String),
    secret: String,
}

#[derive(Default)]
pub struct Trace {
    steps: Vec<Step>,
    bytes: usize,
    /// The steps that came after it was full. The first are the ones to keep, since a plan needs its start.
    pub(super) overflow: usize,
    withheld: VecDeque<Withheld>,
    /// The main heading at the time of the last answer.
    pub(super) heading: Option<String>,
    /// No answer has shown yet where the last step led.
    pub(super) awaits_outcome: bool,
    /// What is emulated now, and what the steps so far have said is.
    pub(super) emulation: Emulation,
    noted: Emulation,
}

impl Trace {
    pub(super) fn push(&mut self, mut step: Step) {
        if self.noted != self.emulation {
            self.noted = self.emulation.clone();
            step.emulation = Some(self.emulation.clone());
        }
        self.bytes = self.bytes.saturating_add(serde_json::json!(step).to_string().len());
        self.awaits_outcome = self.steps.len() < MAX_STEPS && self.bytes <= MAX_BYTES;
        if self.awaits_outcome {
            self.steps.push(step);
        } else {
            self.overflow += 1;
        }
    }

    pub(super) fn last(&mut self) -> Option<&mut Step> {
        self.steps.last_mut()
    }

    pub(super) fn clear(&mut self) {
        let Self { withheld, heading, emulation, .. } = std::mem::take(self);
        *self = Self { withheld, heading, emulation, ..Self::default() };
    }

    /// Gives the placeholder that stands for a text. One field keeps one name, however often it is typed into.
    pub(super) fn withhold(&mut self, text: &str, host: &str, label: &str, secrets: &Secrets) -> String {
        let field = (host.to_owned(), label.to_owned());
        let known = self.withheld.iter().find(|known| known.field == field || known.text == text);
        let secret = known.map(|known| known.secret.clone()).unwrap_or_else(|| {
            let is_taken =
                |name: &str| secrets.names().contains(&name) || self.withheld.iter().any(|known| known.secret == name);
            let wanted: String = fold(label).to_uppercase().replace(' ', "_").chars().take(MAX_NAME_CHARS).collect();
            unique(if wanted.contains(char::is_alphanumeric) { &wanted } else { "FIELD" }, '_', is_taken)
        });
        self.withheld.truncate(MAX_WITHHELD - 1);
        self.withheld.push_front(Withheld { text: text.into(), field, secret: secret.clone() });
        placeholder(&secret)
    }

    pub(super) fn plan(&self, secrets: &Secrets) -> Plan {
        let (mut steps, mut ids) = (self.steps.clone(), HashSet::new());
        for step in &mut steps {
            self.redact_step(step, secrets);
            step.id = unique(&step.slug(), '-', |id| ids.contains(id));
            ids.insert(step.id.clone());
        }
        Plan { version: VERSION, missing_steps: Some(self.overflow).filter(|&steps| steps > 0), steps }
    }

    fn redact_step(&self, step: &mut Step, secrets: &Secrets) {
        let redact = |text: &mut String| *text = self.redact(text, secrets);
        // Only typing puts a secret's value back in place of its name.
        let mask = |text: &mut String| *text = Secrets::mask_names(&self.redact(text, secrets));
        match &mut step.value {
            Some(typed) if matches!(step.action, Verb::Type | Verb::Append) && Secrets::is_one_name(typed) => {}
            Some(typed) if matches!(step.action, Verb::Type | Verb::Append) => redact(typed),
            other => other.iter_mut().for_each(mask),
        }
        step.options.iter_mut().for_each(mask);
        if let Some(url) = &mut step.url {
            // A weak password may be a word of the site's own addresses, which a replay needs whole.
            *url = Secrets::mask_names(&self.redact_where(url, secrets, is_distinctive));
        }
        [&mut step.text, &mut step.text_gone, &mut step.selector, &mut step.check, &mut step.tab]
            .into_iter()
            .flatten()
            .for_each(redact);
        step.control.iter_mut().chain(&mut step.to).for_each(|control| self.redact_control(control, secrets));
    }

    pub(super) fn redact_control(&self, control: &mut Control, secrets: &Secrets) {
        let is_clean = |text: &String| self.redact(text, secrets) == *text && !text.contains(MASK);
        // A weak password may be the very word that labels its field.
        if !self.withheld.iter().any(|known| known.field.1 == control.name) {
            control.name = self.redact(&control.name, secrets);
        }
        control.row.retain(is_clean);
        for hint in [&mut control.heading, &mut control.link, &mut control.field] {
            hint.take_if(|hint| !is_clean(hint));
        }
    }

    fn redact(&self, text: &str, secrets: &Secrets) -> String {
        self.redact_where(text, secrets, |_| true)
    }

    /// `is_sought` says which of the typed texts count wherever they stand.
    fn redact_where(&self, text: &str, secrets: &Secrets, is_sought: fn(&str) -> bool) -> String {
        let mut text = secrets.conceal(text).into_owned();
        for Withheld { text: typed, secret, .. } in &self.withheld {
            if typed.len() >= TELLING_CHARS && text == *typed {
                return placeholder(secret);
            }
            // A short text is known for what it is only as the whole value of a parameter.
            for end in ["&", "#"].into_iter().filter(|_| typed.len() >= TELLING_CHARS) {
                text = (text + end).replace(&format!("={typed}{end}"), &format!("={}{end}", placeholder(secret)));
                text.pop();
            }
            let forms = spellings(typed).into_iter().chain([fold(typed)]);
            for form in forms.filter(|form| typed.len().min(form.len()) >= UNIQUE_CHARS && is_sought(typed)) {
                text = text.replace(&form, &placeholder(secret));
            }
        }
        scrub_sparingly(&text, MASK).into_owned()
    }
}

fn placeholder(name: &str) -> String {
    format!("{{{{secret:{name}}}}}")
}

fn unique(wanted: &str, separator: char, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: usize| format!("{wanted}{separator}{number}"));
    std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::Action;

    #[test]
    fn a_full_trace_keeps_its_start_and_counts_the_rest() {
        let mut trace = Trace::default();
        (0..MAX_STEPS + 3).for_each(|_| trace.push(Step::of(Action::Back)));
        assert_eq!((trace.steps.len(), trace.overflow), (MAX_STEPS, 3));

        trace.clear();
        trace.push(Step::of(Action::Type("x".repeat(MAX_BYTES))));
        trace.push(Step::of(Action::Back));
        assert_eq!((trace.steps.len(), trace.overflow), (0, 2));
    }
}
