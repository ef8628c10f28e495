//! The files that share one locale, platform or site name, compiled as one and checked against the generic rules.

mod chains;
mod compile;

use std::sync::{Arc, OnceLock};

use super::file::PackFile;
use super::hosts::Hosts;
use super::layer::{Layer, Rule, Signal};
use super::names::Names;
use super::origin::{Origin, Tier};
use super::written::{Pack, Setting};
use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::dsl::{Pattern, Scope};
use compile::Compiler;

#[derive(Debug, Default)]
pub struct Unit {
    pub name: String,
    pub files: Vec<PackFile>,
    /// What its expressions can read besides their own names.
    inherited: Arc<Names>,
    compiled: OnceLock<Compiled>,
}

#[derive(Debug, Default)]
struct Compiled {
    layer: Layer,
    when: Option<Arc<Rule>>,
    tells: Option<Pattern>,
}

impl Unit {
    /// The unit that all others are laid over, and the names that they inherit from it.
    pub(super) fn generic(files: Vec<PackFile>, faults: &mut Vec<Diagnostic>) -> (Self, Arc<Names>) {
        let (compiled, names) = compile(&files, &Names::default(), faults);
        let unit = Self { files, compiled: compiled.into(), ..Self::default() };
        if !unit.is_built_in() {
            unit.check(&Layer::default(), faults);
        }
        (unit, Arc::new(names.settled()))
    }

    /// A built-in unit over built-in generic rules has no faults, and is compiled on first use.
    pub(super) fn over(
        generic: &Self,
        inherited: Arc<Names>,
        name: String,
        files: Vec<PackFile>,
        faults: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut unit = Self { name, files, inherited, compiled: OnceLock::new() };
        if !(unit.is_built_in() && generic.is_built_in()) {
            unit.compiled = compile(&unit.files, &unit.inherited, faults).0.into();
            unit.check(generic.layer(), faults);
        }
        unit
    }

    pub fn written(&self) -> impl DoubleEndedIterator<Item = &Pack> {
        self.files.iter().map(|file| &*file.written)
    }

    pub fn layer(&self) -> &Layer {
        &self.compiled().layer
    }

    /// A platform's `when`.
    pub fn when(&self) -> Option<&Arc<Rule>> {
        self.compiled().when.as_ref()
    }

    /// A locale's `tells`.
    pub fn tells(&self) -> Option<&regex::Regex> {
        self.compiled().tells.as_ref()?.regex()
    }

    pub(super) fn is_made_of(&self, files: &[PackFile]) -> bool {
        self.files.len() == files.len() && self.files.iter().zip(files).all(|(a, b)| a.origin.shares_file(&b.origin))
    }

    fn is_built_in(&self) -> bool {
        self.files.iter().all(|file| file.built_in)
    }

    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| compile(&self.files, &self.inherited, &mut Vec::new()).0)
    }

    fn check(&self, under: &Layer, faults: &mut Vec<Diagnostic>) {
        let mut merged = under.clone();
        merged.overlay(self.layer());
        faults.extend(chains::check(&merged, self.layer()));
        check_heads(self, &merged, faults);
    }
}

fn compile(files: &[PackFile], inherited: &Names, faults: &mut Vec<Diagnostic>) -> (Compiled, Names) {
    let (mut compiled, mut names) = (Compiled::default(), inherited.clone());
    names.declare(files, faults);
    let mut own_names = Layer::default();
    for file @ PackFile { written, origin, .. } in files {
        names.enter(Some(file));
        let mut compiler = Compiler { names: &mut names, faults };
        let layer = compiler.layer(written, origin);
        compiled.layer.overlay(&layer);
        if !file.built_in {
            own_names.lets.0.extend(layer.lets.0);
        }
        if let Some(when) = &written.when {
            compiled.when = compiler.rule(when, &origin.join("when"));
        }
        match written.tells.as_deref().map(|tells| names.pattern(tells)) {
            Some(Ok(tells)) => compiled.tells = Some(tells),
            Some(Err(cause)) => faults.push(Diagnostic::error(cause).at(origin.join("tells").value_place())),
            None => {}
        }
    }
    // A file that replaces a built-in one takes its place in the order, and what it sets must still win over the rest.
    compiled.layer.overlay(&own_names);
    (compiled, names)
}

/// Checks what compiles but could never apply.
fn check_heads(unit: &Unit, merged: &Layer, faults: &mut Vec<Diagnostic>) {
    for PackFile { written, origin, .. } in &unit.files {
        let mut refuse = |at: Origin, message: &str, help: &str| faults.push(at.error(message).help(help.to_owned()));
        match origin.tier() {
            Tier::Site if unit.written().all(|pack| pack.hosts.is_empty()) => {
                refuse(origin.join("site"), "a site pack needs `hosts`", "add `hosts: [example.com]`");
            }
            Tier::Platform if unit.written().all(|pack| pack.when.is_none()) => {
                refuse(
                    origin.join("platform"),
                    "a platform pack needs `when`",
                    "add an expression that recognises its pages",
                );
            }
            tier if tier != Tier::Site && !written.hosts.is_empty() => {
                refuse(origin.join("hosts"), "only a site pack has `hosts`", "add `site: NAME`");
            }
            tier if tier != Tier::Platform && written.when.is_some() => {
                refuse(origin.join("when"), "only a platform pack has `when`", "add `platform: NAME`");
            }
            _ => {}
        }
        for (index, _) in written.hosts.iter().enumerate().filter(|(_, host)| !Hosts::is_pattern(host)) {
            refuse(
                origin.join("hosts").join(index),
                "this is not a host",
                "write `example.com` or `example.*`, with no scheme or path",
            );
        }
        for name in
            written.set.iter().filter(|(_, value)| matches!(value, Some(Setting::Pick(_)))).map(|(name, _)| name)
        {
            let at = origin.join("set").join(name);
            let is_here = |signal: &Signal| signal.origin.lies_under(&at);
            if merged.picks.values().any(|pick| pick.among.is_none() && pick.signals.values().any(is_here)) {
                refuse(
                    at,
                    &format!("`${name}` is no pick, so it has no signals"),
                    "give it an expression, or add `among`",
                );
            }
        }
        for name in written.fields.keys() {
            let group = name.split_once('.').map(|(group, _)| group);
            if group.and_then(|group| merged.groups.get(group)).is_none() {
                let groups: Vec<&str> = merged.groups.iter().map(|(name, _)| name).collect();
                let help = did_you_mean(group.unwrap_or(name), groups.iter().copied());
                let help =
                    help.unwrap_or_else(|| format!("name it `group.key`, with a group among {}", groups.join(", ")));
                refuse(origin.join("fields").join(name), &format!("the field `{name}` is in no group"), &help);
            }
        }
    }
}
