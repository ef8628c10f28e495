//! Compiles the rules of one written pack into a layer, and gathers every fault on the way.

use std::sync::Arc;

use crate::action::Verb;
use crate::diagnostic::{Diagnostic, Place, did_you_mean};
use crate::dsl::{self, Fault, Type};
use crate::pack::layer::template::Template;
use crate::pack::layer::{
    Barrier, Caution, Field, Flow, Group, Layer, Named, Parts, Remedy, Rows, Rule, Scorer, Signal, Step, place_among,
};
use crate::pack::names::{FOLLOWS_FROM_ANOTHER, Names};
use crate::pack::origin::Origin;
use crate::pack::written::definition::Spelling;
use crate::pack::written::{self, ByName, Definition, Fixed, Setting};
use crate::page::{Marks, Markup, Markups, Selector, Widgets};

const NODE: Option<Type> = Some(Type::Node);
/// Each fault costs a search for what was meant, so a pack made of faults is not compiled to its end.
const MAX_FAULTS: usize = 100;

pub struct Compiler<'a> {
    pub names: &'a mut Names,
    pub faults: &'a mut Vec<Diagnostic>,
}

impl Compiler<'_> {
    pub fn layer(&mut self, pack: &written::Pack, top: &Origin) -> Layer {
        let (content, (lets, picks)) = (pack.content.as_ref(), self.variables(pack, top));
        content.into_iter().for_each(|own| self.fixed(&own.fixed, &own.signals, &top.join("content")));
        Layer {
            marks: Marks {
                hidden: self.selector(&pack.hidden, &top.join("hidden")),
                shown: self.selector(&pack.shown, &top.join("shown")),
                revealable: self.selector(&pack.revealable, &top.join("revealable")),
                struck: self.selector(&pack.struck, &top.join("struck")),
                markup: Markups(
                    pack.markup.iter().map(|own| Arc::new(self.markup(own, &top.join("markup")))).collect(),
                ),
            },
            widgets: pack.widgets.as_ref().map(|own| Arc::new(self.widgets(own, &top.join("widgets")))),
            lets,
            picks,
            intents: self.named(&pack.intents, &top.join("intents"), |this, _, value, at| {
                this.definition(value, at).and_then(|rule| this.of_type(rule, Type::Node))
            }),
            types: self.scorers(&pack.types, None, &top.join("types")),
            barriers: self
                .named(&pack.barriers, &top.join("barriers"), |this, _, barrier, at| Some(this.barrier(barrier, at))),
            cautions: self.named(&pack.cautions, &top.join("cautions"), |this, _, caution, at| {
                Some(Caution { find: this.nodes(&caution.find, &at.join("find"))?, hint: caution.hint.clone() })
            }),
            private: self.named(&pack.private, &top.join("private"), |this, _, text, at| this.nodes(text, at)),
            forms: self.scorers(&pack.forms, NODE, &top.join("forms")),
            purposes: self.scorers(&pack.purposes, NODE, &top.join("purposes")),
            groups: self.named(&pack.groups, &top.join("groups"), |this, _, group, at| Some(this.group(group, at))),
            fields: self
                .named(&pack.fields, &top.join("fields"), |this, name, field, at| Some(this.field(name, field, at))),
            content: content
                .map(|own| self.signals(own.threshold, &own.signals, NODE, &top.join("content")))
                .unwrap_or_default(),
            content_by_type: content
                .map(|own| self.scorers(&own.by_type, NODE, &top.join("content").join("by_type")))
                .unwrap_or_default(),
            passages: pack.passages.as_ref().map(|own| self.passages(own, &top.join("passages"))).unwrap_or_default(),
            passage_rests: (pack.passages.as_ref())
                .map(|own| self.passage_rests(own, &top.join("passages")))
                .unwrap_or_default(),
            controls: pack
                .controls
                .as_ref()
                .map(|own| self.scorer(own, NODE, &top.join("controls")))
                .unwrap_or_default(),
            context: self.of_passages(pack, "context", |own| &own.context, Type::Node, top),
            titled: self.of_passages(pack, "titled", |own| &own.titled, Type::Node, top),
            titles: self.of_passages(pack, "titles", |own| &own.titles, Type::Text, top),
            paired: self.of_passages(pack, "paired", |own| &own.paired, Type::Node, top),
            rows: pack.rows.as_ref().map(|own| self.scorer(own, NODE, &top.join("rows"))).unwrap_or_default(),
            control_groups: self
                .named(&pack.control_groups, &top.join("control_groups"), |this, _, text, at| this.nodes(text, at)),
            areas: self.named(&pack.areas, &top.join("areas"), |this, _, text, at| this.nodes(text, at)),
            layouts: self.named(&pack.layouts, &top.join("layouts"), |_, _, layout, _| Some(*layout)),
            flows: self.named(&pack.flows, &top.join("flows"), |this, _, flow, at| Some(this.flow(flow, at))),
        }
    }

    fn named<W, T>(
        &mut self,
        written: &ByName<W>,
        origin: &Origin,
        mut compile: impl FnMut(&mut Self, &str, &W, &Origin) -> Option<T>,
    ) -> Named<T> {
        let entry = |(name, rule): (&String, &Option<W>)| {
            (name.as_str().into(), rule.as_ref().and_then(|rule| compile(self, name, rule, &origin.join(name))))
        };
        Named(written.iter().map(entry).collect())
    }

    fn refuse<T>(&mut self, origin: &Origin, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.faults.push(Diagnostic::error(message).at(origin.value_place()).help(help.into()));
        None
    }

    /// The lets and picks of a file, and those that it sets, by their slots.
    fn variables(&mut self, pack: &written::Pack, top: &Origin) -> (Named<Arc<Rule>>, Named<Scorer>) {
        let (mut lets, mut picks) = (Named::default(), Named::default());
        for (name, value) in &pack.lets {
            let Some((slot, value)) = self.names.own(name).zip(value.as_ref()) else { continue };
            let rule = self.value_of(&slot, value, &top.join("let").join(name));
            lets.0.insert(slot, rule);
        }
        for (name, pick) in &pack.picks {
            let (at, Some((slot, pick))) = (top.join("picks").join(name), self.names.own(name).zip(pick.as_ref()))
            else {
                continue;
            };
            if pick.among.is_none() {
                let help = match self.names.public(name, &at) {
                    Ok(_) => Some("to change the public pick of this name, move it under `set`".to_owned()),
                    Err(unknown) => unknown.help.filter(|help| help.starts_with("did you")),
                };
                let help = help.unwrap_or_else(|| {
                    "add `among`; of the picks of other packs, only public ones can be changed".into()
                });
                self.faults.push(at.error(format!("the pick `{name}` has no candidates")).help(help));
            }
            picks.0.insert(slot, Some(self.scorer(pick, NODE, &at)));
        }
        for (name, setting) in &pack.set {
            if self.faults.len() >= MAX_FAULTS {
                break;
            }
            let at = top.join("set").join(name);
            let Ok(slot) = self.names.public(name, &at).map_err(|fault| self.faults.push(fault)) else { continue };
            let (value, pick) = match setting {
                Some(Setting::Value(value)) => (self.value_of(&slot, value, &at), None),
                Some(Setting::Pick(pick)) => (None, Some(self.scorer(pick, NODE, &at))),
                None => (None, None),
            };
            match (&pick, self.names.type_of(&slot)) {
                (Some(_), Ok(wanted)) if wanted != Type::Node => {
                    self.faults.push(at.error(format!("`${name}` holds {wanted}, and a pick gives Node")));
                }
                _ => {}
            }
            // Signals alone leave a value that an earlier pack put in the pick's place.
            if pick.as_ref().is_none_or(|pick| pick.among.is_some()) {
                lets.0.insert(slot.clone(), value);
            }
            if !matches!(setting, Some(Setting::Value(_))) {
                picks.0.insert(slot, pick);
            }
        }
        (lets, picks)
    }

    /// Compiles the expression that starts at `offset` of a YAML value.
    fn rule_at(&mut self, written: &str, offset: usize, it: Option<Type>, origin: &Origin) -> Option<Arc<Rule>> {
        self.rule_of(written.to_owned(), offset, vec![(0..written.len(), origin.clone())], it, origin)
    }

    fn rule_of(
        &mut self,
        written: String,
        offset: usize,
        parts: Parts,
        it: Option<Type>,
        origin: &Origin,
    ) -> Option<Arc<Rule>> {
        if self.faults.len() >= MAX_FAULTS {
            return None;
        }
        match dsl::compile(&written[offset..], it, self.names) {
            Ok(expression) => Some(Arc::new(Rule { expression, written, offset, origin: origin.clone(), parts })),
            Err(fault) if fault.message == FOLLOWS_FROM_ANOTHER && !self.faults.is_empty() => None,
            Err(fault) => {
                let place = place_among(&parts, &written, fault.span.start + offset..fault.span.end + offset);
                self.report(fault, place.unwrap_or_else(|| origin.key_place()), origin)
            }
        }
    }

    fn report<T>(&mut self, fault: Fault, place: Place, origin: &Origin) -> Option<T> {
        let cut_by_comment = place.source.text[origin.value_place().span.end..].starts_with(" #");
        let quoting =
            cut_by_comment.then(|| "in YAML ` #` starts a comment: put the value in double quotes".to_owned());
        self.faults.push(Diagnostic::error(fault.message).at(place).help(fault.help.or(quoting)));
        None
    }

    pub fn rule(&mut self, written: &str, origin: &Origin) -> Option<Arc<Rule>> {
        self.rule_at(written, 0, None, origin)
    }

    fn definition(&mut self, written: &Definition, origin: &Origin) -> Option<Arc<Rule>> {
        if let Definition::Expression(text) = written {
            return self.rule(text, origin);
        }
        let Spelling { text, parts, faults } = written.spelling();
        let below = |path: &[String]| path.iter().fold(origin.clone(), |at, key| at.join(key));
        if let Some((message, path)) = faults.first() {
            self.faults.push(below(path).error(*message));
            return None;
        }
        let parts: Parts = parts.into_iter().map(|(range, path)| (range, below(&path))).collect();
        for (range, at) in &parts {
            let part = &text[range.clone()];
            if let Err(fault) = dsl::check_syntax(part) {
                let in_brackets = at.value_place().source.text[origin.value_place().span.start..].starts_with('[');
                let split = in_brackets.then(|| "YAML cuts `[a, b]` at each comma: put it in double quotes".to_owned());
                let (place, help) = (at.place_within(part, fault.span.clone()), fault.help.clone().or(split));
                return self.report(fault.help(help), place, at);
            }
        }
        self.rule_of(text, 0, parts, None, origin)
    }

    fn optional(&mut self, written: &Option<String>, origin: &Origin) -> Option<Arc<Rule>> {
        self.rule(written.as_ref()?, origin)
    }

    fn nodes(&mut self, written: &str, origin: &Origin) -> Option<Arc<Rule>> {
        self.rule(written, origin).and_then(|rule| self.of_type(rule, Type::Node))
    }

    /// A let, a setting or a source of a field. All definitions of one slot give one type, since other rules read it.
    fn value_of(&mut self, slot: &Arc<str>, written: &Definition, origin: &Origin) -> Option<Arc<Rule>> {
        let rule = self.definition(written, origin)?;
        match self.names.type_of(slot).ok()? {
            Type::Text if slot.starts_with("field:") && rule.expression.output.reads_as_text() => Some(rule),
            wanted => self.of_type(rule, wanted),
        }
    }

    fn of_type(&mut self, rule: Arc<Rule>, wanted: Type) -> Option<Arc<Rule>> {
        let given = rule.expression.output;
        let help = match wanted {
            _ if given == wanted => return Some(rule),
            Type::Node => "end it with elements, as `css(..)` gives",
            Type::Money => "end it with `.money()`",
            Type::Number => "end it with `.number()`",
            Type::Text => "end it with `.text()`",
            Type::Record => "write it as `each:` and `fields:`",
            _ => "give the same type as the definition that it replaces",
        };
        self.refuse(&rule.origin, format!("expected {wanted}, but this gives {given}"), help)
    }

    /// Refuses a `fixed` that names what the scorer does not write.
    fn fixed(&mut self, fixed: &Option<Fixed>, signals: &ByName<String>, origin: &Origin) {
        let Some(Fixed::Named(names)) = fixed else { return };
        let unknown = names.iter().enumerate().filter(|(_, name)| *name != "threshold" && !signals.contains_key(*name));
        for (index, name) in unknown.take(MAX_FAULTS) {
            let help = did_you_mean(name, signals.keys().map(String::as_str).chain(["threshold"]));
            self.faults
                .push(origin.join("fixed").join(index).error(format!("there is no signal `{name}` here")).help(help));
        }
    }

    fn widgets(&mut self, own: &written::Widgets, origin: &Origin) -> Widgets {
        let icons = own
            .icons
            .iter()
            .flat_map(|(name, phrases)| phrases.iter().map(|phrase| (phrase.to_lowercase(), name.clone())));
        Widgets {
            buttons: self.selector(&own.buttons, &origin.join("buttons")),
            dropdowns: self.selector(&own.dropdowns, &origin.join("dropdowns")),
            draggable: self.selector(&own.draggable, &origin.join("draggable")),
            drop_zones: self.selector(&own.drop_zones, &origin.join("drop_zones")),
            tooltips: own.tooltips.clone(),
            icon_attributes: own.icon_attributes.clone(),
            icons: icons.collect(),
            icon_endings: own.icon_endings.iter().cloned().collect(),
        }
    }

    fn markup(&mut self, own: &written::markup::Markup, origin: &Origin) -> Markup {
        let mut css = |key: &str, written| self.selector(written, &origin.join(key));
        Markup {
            formulas: css("formulas", &own.formulas),
            display_formulas: css("display_formulas", &own.display_formulas),
            tex_scripts: css("tex_scripts", &own.tex_scripts),
            tex_attributes: own.tex_attributes.clone(),
            typesetters: css("typesetters", &own.typesetters),
            superscripts: css("superscripts", &own.superscripts),
            subscripts: css("subscripts", &own.subscripts),
            raised_endings: own.raised_endings.clone(),
            code: css("code", &own.code),
            code_lines: css("code_lines", &own.code_lines),
            line_numbers: css("line_numbers", &own.line_numbers),
            language_prefixes: own.language_prefixes.clone(),
            language_attributes: own.language_attributes.clone(),
            no_language: own.no_language.clone(),
            signatures: css("signatures", &own.signatures),
            emoji: css("emoji", &own.emoji),
            ticks: css("ticks", &own.ticks),
            crosses: css("crosses", &own.crosses),
            icon_labels: css("icon_labels", &own.icon_labels),
            done: css("done", &own.done),
            to_do: css("to_do", &own.to_do),
            tabs: css("tabs", &own.tabs),
            tab_panels: css("tab_panels", &own.tab_panels),
            decorations: css("decorations", &own.decorations),
            regions: self.words_for(&written::markup::REGIONS, &own.regions, &origin.join("regions")),
            hints: self.words_for(&written::markup::HINTS, &own.hints, &origin.join("hints")),
        }
    }

    /// Each word with its key, which must be a known one.
    fn words_for(
        &mut self,
        keys: &[&'static str],
        written: &indexmap::IndexMap<String, Vec<String>>,
        origin: &Origin,
    ) -> Vec<(&'static str, String)> {
        let known = written.iter().filter_map(|(key, words)| {
            let known = keys.iter().copied().find(|known| known == key).or_else(|| {
                self.refuse(
                    &origin.join(key),
                    format!("SOM has no `{key}`"),
                    format!("use one of: {}", keys.join(", ")),
                )
            })?;
            Some(words.iter().map(move |word| (known, word.clone())))
        });
        known.flatten().collect()
    }

    fn selector(&mut self, written: &Option<String>, origin: &Origin) -> Vec<Selector> {
        let parsed = written.iter().filter_map(|css| match Selector::parse(css) {
            Ok(selector) => Some(selector),
            Err(cause) => self.refuse(origin, format!("bad selector: {cause}"), "write CSS, as in `.a, #b`"),
        });
        parsed.collect()
    }

    fn signal(&mut self, written: &str, it: Option<Type>, origin: &Origin) -> Option<Signal> {
        const FORM: &str = "write `+3 if CONDITION` or `-2 times NUMBER`";
        let (weight, rest) = written.trim_start().split_once(char::is_whitespace).unwrap_or((written.trim(), ""));
        let Some(weight) = weight.parse().ok().filter(|weight: &f64| weight.is_finite()) else {
            return self.refuse(origin, "a signal starts with its weight", FORM);
        };
        let (word, expression) = rest.trim_start().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
        let test = match word {
            "" => None,
            "if" | "times" => Some(self.rule_at(written, written.len() - expression.len(), it, origin)?),
            _ => return self.refuse(origin, format!("expected `if` or `times` after the weight, not `{word}`"), FORM),
        };
        let graded = word == "times";
        if graded && test.as_ref().is_some_and(|test| !matches!(test.expression.output, Type::Number | Type::Bool)) {
            return self.refuse(origin, "`times` needs a number", "use `if`, or end it with `.count().ramp(0, 5)`");
        }
        Some(Signal { weight, test, graded, origin: origin.clone() })
    }

    fn signals(
        &mut self,
        threshold: Option<f64>,
        signals: &ByName<String>,
        it: Option<Type>,
        origin: &Origin,
    ) -> Scorer {
        let signals = self.named(signals, &origin.join("signals"), |this, _, text, at| this.signal(text, it, at));
        Scorer { among: None, threshold, signals }
    }

    fn scorer(&mut self, written: &written::Scorer, it: Option<Type>, origin: &Origin) -> Scorer {
        self.fixed(&written.fixed, &written.signals, origin);
        let among = written.among.as_ref().and_then(|among| self.nodes(among, &origin.join("among")));
        Scorer { among, ..self.signals(written.threshold, &written.signals, it, origin) }
    }

    fn scorers(&mut self, written: &ByName<written::Scorer>, it: Option<Type>, origin: &Origin) -> Named<Scorer> {
        self.named(written, origin, |this, _, scorer, at| Some(this.scorer(scorer, it, at)))
    }

    fn passages(&mut self, written: &written::Passages, origin: &Origin) -> Scorer {
        let among = written.among.as_ref().and_then(|among| self.nodes(among, &origin.join("among")));
        Scorer { among, ..self.signals(written.threshold, &written.signals, NODE, origin) }
    }

    fn of_passages(
        &mut self,
        pack: &written::Pack,
        key: &str,
        written: fn(&written::Passages) -> &Option<String>,
        wanted: Type,
        top: &Origin,
    ) -> Option<Arc<Rule>> {
        let rule = self.optional(written(pack.passages.as_ref()?), &top.join("passages").join(key))?;
        self.of_type(rule, wanted)
    }

    fn passage_rests(&mut self, written: &written::Passages, origin: &Origin) -> Scorer {
        let signals = self.named(&written.rest, &origin.join("rest"), |this, _, text, at| this.signal(text, NODE, at));
        Scorer { signals, ..Scorer::default() }
    }

    fn barrier(&mut self, written: &written::Barrier, origin: &Origin) -> Barrier {
        Barrier {
            types: written.types.clone(),
            unless: written.unless.clone(),
            scorer: self.signals(written.threshold, &written.signals, None, origin),
            providers: self
                .named(&written.providers, &origin.join("providers"), |this, _, text, at| this.rule(text, at)),
            remedies: self.named(&written.remedies, &origin.join("remedies"), |this, _, remedy, at| {
                let control = remedy.control.as_ref().and_then(|control| this.nodes(control, &at.join("control")));
                if remedy.control.is_none() && (remedy.when.is_none() || remedy.hint.contains("{ref}")) {
                    return this.refuse(
                        at,
                        "this remedy has no control",
                        "add `control`, or `when` and a hint without `{ref}`",
                    );
                }
                Some(Remedy { control, when: this.optional(&remedy.when, &at.join("when")), hint: remedy.hint.clone() })
            }),
            hint: written.hint.clone(),
        }
    }

    fn template(&mut self, written: &str, origin: &Origin) -> Option<Template> {
        Template::parse(written)
            .map_or_else(|cause| self.refuse(origin, cause, "write `{key}` and `<optional {key}>`"), Some)
    }

    fn group(&mut self, written: &written::Group, origin: &Origin) -> Group {
        Group {
            types: written.types.clone(),
            when: self.optional(&written.when, &origin.join("when")),
            key: written.key.clone(),
            heading: written.heading.clone(),
            lines: self.named(&written.lines, &origin.join("lines"), |this, _, line, at| {
                this.template(line, at).map(Arc::new)
            }),
            rows: self.named(&written.rows, &origin.join("rows"), |this, _, rows, at| {
                let line = this.template(&rows.line, &at.join("line"))?;
                let [under, details, heading] =
                    [("under", &rows.under), ("details", &rows.details), ("heading", &rows.heading)]
                        .map(|(key, text)| this.template(text.as_ref()?, &at.join(key)));
                Some(Arc::new(Rows {
                    line,
                    under,
                    details,
                    heading,
                    amount: rows.amount.clone(),
                    keep: rows.keep.clone(),
                    title: rows.title.clone(),
                    numbered: rows.numbered == Some(true),
                    unless_shown: rows.unless_shown == Some(true),
                    whole: rows.whole == Some(true),
                }))
            }),
            images: written.images.clone(),
        }
    }

    fn field(&mut self, name: &str, written: &written::Field, origin: &Origin) -> Field {
        let slot = format!("field:{name}").into();
        Field {
            from: self.named(&written.from, &origin.join("from"), |this, _, value, at| this.value_of(&slot, value, at)),
            confirm: self.optional(&written.confirm, &origin.join("confirm")),
            allow: self.optional(&written.allow, &origin.join("allow")),
            many: written.many,
        }
    }

    fn flow(&mut self, written: &written::Flow, origin: &Origin) -> Flow {
        let steps = written.steps.as_ref().map(|steps| {
            steps
                .iter()
                .enumerate()
                .filter_map(|(index, step)| self.step(step, &origin.join("steps").join(index)))
                .collect()
        });
        Flow {
            when: self.optional(&written.when, &origin.join("when")),
            steps,
            done: self.optional(&written.done, &origin.join("done")),
        }
    }

    fn step(&mut self, written: &written::Step, origin: &Origin) -> Option<Step> {
        let (verb, target) = match (&written.click, &written.select, &written.type_into, &written.wait) {
            (Some(target), None, None, None) => (Verb::Click, self.nodes(target, &origin.join("click"))),
            (None, Some(target), None, None) => (Verb::Select, self.nodes(target, &origin.join("select"))),
            (None, None, Some(target), None) => (Verb::Type, self.nodes(target, &origin.join("type"))),
            (None, None, None, Some(condition)) => (Verb::Wait, self.rule(condition, &origin.join("wait"))),
            _ => {
                return self.refuse(
                    origin,
                    "a step does one thing",
                    "give one of `click`, `select`, `type` and `wait`",
                );
            }
        };
        if matches!(verb, Verb::Select | Verb::Type) && written.value.is_none() {
            return self.refuse(origin, "this step has nothing to enter", "add `value:`");
        }
        let value = self.optional(&written.value, &origin.join("value"));
        Some(Step { verb, target: target?, value, optional: written.optional })
    }
}
