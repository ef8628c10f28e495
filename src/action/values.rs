//! What a form is to hold, by the names of its fields.

/// Values for a form. Each field decides how it takes its own.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FormValues {
    /// Each under a field's label, `name`, `id`, placeholder or kind, in any letter case.
    pub values: Vec<(String, FieldValue)>,
    /// The form or part of one to look in: its `id`, `name`, heading or kind, or the ref of a control in it.
    pub form: Option<String>,
    /// What to press at the end.
    pub submit: Submit,
}

/// What one field, or one group of boxes, is to hold.
#[derive(Debug, Clone, PartialEq)]
pub enum FieldValue {
    /// A text, a number, an ISO 8601 date, or an option. An empty one clears the field.
    Text(String),
    /// On or off.
    Flag(bool),
    /// Several options, or files.
    List(Vec<String>),
}

/// Whether and how a filled form is sent.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Submit {
    /// It is not.
    #[default]
    No,
    /// By its own button.
    Yes,
    /// By the button with this name or ref.
    By(String),
}

/// A boolean as HTML forms and YAML spell one.
pub fn flag(written: &str) -> Option<bool> {
    match written.trim().to_ascii_lowercase().as_str() {
        "true" | "1" | "on" | "yes" | "checked" => Some(true),
        "false" | "0" | "off" | "no" | "unchecked" | "" => Some(false),
        _ => None,
    }
}

impl FieldValue {
    pub(crate) fn flag(&self) -> Option<bool> {
        match self {
            Self::Text(text) => flag(text),
            Self::Flag(flag) => Some(*flag),
            Self::List(_) => None,
        }
    }

    /// None for an empty value.
    pub(crate) fn texts(&self) -> Vec<String> {
        match self {
            Self::Text(text) if text.is_empty() => Vec::new(),
            Self::Text(text) => vec![text.clone()],
            Self::Flag(flag) => vec![flag.to_string()],
            Self::List(texts) => texts.clone(),
        }
    }
}

impl From<&str> for FieldValue {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<bool> for FieldValue {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}
