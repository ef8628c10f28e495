//! The names of the actions.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a step does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Action` says what each does")]
pub enum Verb {
    Open,
    Back,
    Forward,
    Reload,
    Scroll,
    Hover,
    #[default]
    Wait,
    OpenTab,
    SwitchTab,
    CloseTab,
    DismissDialog,
    AcceptDialog,
    Click,
    DoubleClick,
    RightClick,
    Tick,
    Untick,
    Toggle,
    Clear,
    Type,
    Append,
    Select,
    PressKey,
    Upload,
    Drag,
    AddToCart,
}

impl Verb {
    /// Whether it sends input to a page. No one can tell from outside what a page does with a click or a key.
    pub fn changes(self) -> bool {
        use Verb::*;
        !matches!(
            self,
            Open | Back | Forward | Reload | Scroll | Hover | Wait | OpenTab | SwitchTab | CloseTab | DismissDialog
        )
    }

    /// Whether it is nothing without a control.
    pub(crate) fn needs_control(self) -> bool {
        use Verb::*;
        matches!(self, Tick | Untick | Toggle | Clear | Hover | Select | Upload | Drag)
    }

    pub(crate) fn takes_control(self) -> bool {
        self.is_input() || matches!(self, Self::Scroll | Self::Wait)
    }

    /// Whether it is done with the mouse or the keys.
    pub(crate) fn is_input(self) -> bool {
        use Verb::*;
        self.needs_control() || matches!(self, Click | DoubleClick | RightClick | Type | Append | PressKey)
    }

    /// Whether a tab is what it acts on, and not merely where.
    pub(crate) fn is_about_a_tab(self) -> bool {
        matches!(self, Self::OpenTab | Self::SwitchTab | Self::CloseTab)
    }
}

/// As a plan or a tool's argument spells it.
impl fmt::Display for Verb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
