//! One pack file, read but not compiled.

use std::sync::Arc;

use super::origin::{Origin, Tier};
use super::written::{FORMAT, Pack};
use super::yaml;
#[cfg(any(test, fuzzing))]
use crate::diagnostic::Diagnostics;
use crate::diagnostic::{Diagnostic, Source};

#[derive(Debug, Clone)]
pub struct PackFile {
    pub written: Arc<Pack>,
    pub origin: Origin,
    /// The tests have checked it, so loading need not. What it sets gives way to a user's files.
    pub(crate) built_in: bool,
    /// Set once a file of format 1 has been brought to the current one.
    pub(super) migration: Option<Arc<Migration>>,
}

/// How the rules of a file of format 1 came from its text.
#[derive(Debug)]
pub struct Migration {
    pub(super) original: Arc<Pack>,
    /// The file in the current format.
    pub text: String,
    /// False if anchors forced the text to be written anew.
    pub keeps_comments: bool,
}

impl PackFile {
    /// All the files or all their faults: one that is left out would make every name that it defines a fault too.
    #[cfg(any(test, fuzzing))]
    pub fn read_all(sources: impl IntoIterator<Item = Arc<Source>>) -> Result<Vec<Self>, Diagnostics> {
        let mut faults = Vec::new();
        let files =
            sources.into_iter().filter_map(|source| Self::read(source).map_err(|fault| faults.push(fault)).ok());
        let files = files.collect();
        if faults.is_empty() { Ok(files) } else { Err(Diagnostics(faults)) }
    }

    pub fn read(source: Arc<Source>) -> Result<Self, Diagnostic> {
        match yaml::read::<Option<Pack>>(&source) {
            Ok(written) => Self::new(written.unwrap_or_default(), source),
            // A newer pack may not parse, and then its version is the real cause.
            Err(fault) => Err(Self::newer_format(&source).unwrap_or(fault)),
        }
    }

    /// The refusal of a pack whose format this build does not know.
    pub fn newer_format(source: &Arc<Source>) -> Option<Diagnostic> {
        #[derive(serde::Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        refuse_format(yaml::read::<Header>(source).ok()?.format, source)
    }

    pub fn new(written: Pack, source: Arc<Source>) -> Result<Self, Diagnostic> {
        if let Some(fault) = refuse_format(written.format, &source) {
            return Err(fault);
        }
        let tier = match (&written.locale, &written.platform, &written.site) {
            (None, None, None) => Tier::Generic,
            (Some(_), None, None) => Tier::Locale,
            (None, Some(_), None) => Tier::Platform,
            (None, None, Some(_)) => Tier::Site,
            (_, platform, _) => {
                let key = Origin::new(source, Tier::Generic).join(if platform.is_some() { "platform" } else { "site" });
                let fault = key.error("a pack is for one site, platform or locale");
                return Err(fault.help("split it into two files".to_owned()));
            }
        };
        Ok(Self { written: Arc::new(written), origin: Origin::new(source, tier), built_in: false, migration: None })
    }

    /// The file's name without its folder and ending.
    pub fn stem(&self) -> &str {
        std::path::Path::new(self.origin.pack()).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// Only a file that a [`RuleSet`](super::RuleSet) has taken in is migrated.
    #[cfg(any(feature = "cli", test))]
    pub fn migrated(&self) -> Option<&Migration> {
        self.migration.as_deref()
    }

    /// The locale, platform or site that the file is for; empty for a generic one.
    pub fn unit_name(&self) -> &str {
        let Pack { locale, platform, site, .. } = &*self.written;
        locale.as_deref().or(platform.as_deref()).or(site.as_deref()).unwrap_or_default()
    }
}

fn refuse_format(format: Option<u32>, source: &Arc<Source>) -> Option<Diagnostic> {
    let format = format.filter(|&format| format > FORMAT)?;
    let message = format!("the pack has format {format}, and this pagelens reads up to {FORMAT}");
    Some(Origin::new(source.clone(), Tier::Generic).join("format").error(message).help("upgrade pagelens".to_owned()))
}
