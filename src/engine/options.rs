//! What a caller may ask of a map.

/// What the agent is about to do. Packs rank controls and content by it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum, serde::Serialize))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Find something among many.
    Search,
    /// Read about one thing.
    Detail,
    /// Put something in the cart.
    Cart,
    /// Fill in a form.
    Form,
    /// Nothing in particular.
    #[default]
    General,
}

impl Task {
    /// The value of `$task`.
    pub(super) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// How to map a page. Start from [`Options::default`] and set what you need.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The most cl100k tokens that the text map may have.
    pub budget: usize,
    /// What the agent is about to do.
    pub task: Task,
    /// The product that the agent looks for.
    pub target_product: Option<String>,
    /// The brand that the agent looks for.
    pub target_brand: Option<String>,
    /// The most that the agent means to pay.
    pub target_max_price: Option<f64>,
    /// The argument of a flow, read as `$value`.
    pub(crate) value: Option<String>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            budget: 2000,
            task: Task::General,
            target_product: None,
            target_brand: None,
            target_max_price: None,
            value: None,
        }
    }
}
