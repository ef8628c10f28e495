//! Faults in packs and expressions, as data with a position. Printing is a separate step.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// A named text that faults can point into.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

/// A range of bytes in a [`Source`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// Clamps the span to whole characters of the source.
    pub fn new(source: Arc<Source>, span: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(span.start);
        let end = source.text.ceil_char_boundary(span.end).max(start);
        Self { source, span: start..end }
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.before().matches('\n').count() + 1
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        self.before().chars().rev().take_while(|&c| c != '\n').count() + 1
    }

    fn before(&self) -> &str {
        &self.source.text[..self.span.start]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.name, self.line(), self.column())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// One fault: what is wrong, where, and what to try.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub place: Option<Place>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into(), place: None, help: None }
    }

    #[cfg(feature = "cli")]
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub fn at(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let group = Group::with_title(level.primary_title(&self.message));
        let group = match (&self.place, &self.help) {
            (Some(place), help) => {
                let caret = AnnotationKind::Primary.span(place.span.clone()).label(help.as_deref());
                group.element(Snippet::source(&place.source.text).path(&place.source.name).annotation(caret))
            }
            (None, Some(help)) => group.element(Level::HELP.message(help)),
            (None, None) => group,
        };
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Every fault found in one run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl From<Diagnostic> for Diagnostics {
    fn from(only: Diagnostic) -> Self {
        Self(vec![only])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Drawing a fault reads its whole file.
        const MOST: usize = 100;
        let rest = (self.0.len() > MOST).then(|| format!("... and {} more", self.0.len() - MOST));
        f.write_str(&self.0.iter().take(MOST).map(Diagnostic::to_string).chain(rest).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}

/// Suggests the known name that is a slip of the finger away from `given`.
pub fn did_you_mean<'a>(given: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let distance = |name: &str| rapidfuzz::distance::osa::distance(given.chars(), name.chars());
    let (slips, nearest) = known.into_iter().map(|name| (distance(name), name)).min()?;
    (slips <= given.chars().count().div_ceil(3)).then(|| format!("did you mean `{nearest}`?"))
}

/// For a panic on one of many pages.
#[cfg(feature = "cli")]
pub const OUR_FAULT: &str = "pagelens failed on this page; please report it with the page attached";
