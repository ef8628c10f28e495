//! The next steps that depend on the front end, since each has its own name for a call.

use schemars::JsonSchema;
use serde::Serialize;

use super::texts::texts;

/// How a front end says each piece of advice.
pub type Wording = fn(Advice) -> String;

/// An outcome or a refusal that can be put into words.
pub trait Worded {
    /// As text for a model or a person, with its advice in the words of a front end.
    fn worded(&self, wording: Wording) -> String;
}

impl Worded for String {
    fn worded(&self, _: Wording) -> String {
        self.clone()
    }
}

/// Implements `Display` with advice that names no front end's calls.
macro_rules! displayed {
    ($($type:ty),+) => {
        $(impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&$crate::driver::answer::Worded::worded(self, $crate::driver::answer::Advice::plain))
            }
        })+
    };
}
pub(crate) use displayed;

/// A call that would help next. Those named `…Rest` or `PageTools` are worded as the end of a line, and the others
/// as a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "`plain` says what each means")]
pub enum Advice {
    SeePage,
    SeePageAsItIs,
    SeePageBehind,
    SeeButtons,
    SeePicker,
    SeeWhatOpened,
    SeePageOrTabs,
    MapInstead,
    CheckBeforeRepeating,
    CheckOrRaiseLimit,
    OpenFirst,
    OpenAndAct,
    OpenOrClose,
    OpenToGoOn,
    OpenToRestart,
    UseThisPagesRefs,
    TakeARef,
    UseRefOrSearch,
    SwitchOrRename,
    CloseATab,
    ChooseByHand,
    MapRest,
    SearchRest,
    ReadRest,
    QueryRest,
    /// With the number of the next page.
    NextPageRest(usize),
    PageTools,
    ListPageTools,
    ListRequests,
    /// With the request's number.
    SeeWholeRequest(u64),
    ListRoutes,
    WaitForSlowWork,
    WaitUntilSettled,
    StartDebugger,
    ListScripts,
    ListBreakpoints,
    MakeItPause,
    Resume,
}

texts!(none in Advice);

impl Advice {
    /// In words that suit any caller.
    pub fn plain(self) -> String {
        match self {
            Self::SeePage | Self::SeePageBehind | Self::SeeButtons => "Look at the page.",
            Self::SeePageAsItIs => "Look at the page as it is now.",
            Self::SeePicker => "If it opened a picker, the page's map shows it.",
            Self::SeeWhatOpened => "Look at what it opened.",
            Self::SeePageOrTabs => "Look at the current page, or list the tabs.",
            Self::MapInstead => "Map the page instead.",
            Self::CheckBeforeRepeating => "Look at the page before repeating an action.",
            Self::CheckOrRaiseLimit => {
                "An action may have taken effect: look at the page before repeating it. `--timeout` raises the limit."
            }
            Self::OpenFirst => "Open an address first.",
            Self::OpenAndAct => "Open a page, and act on it.",
            Self::OpenOrClose => "Open an address, or close the tab.",
            Self::OpenToGoOn => "Open an address to go on.",
            Self::OpenToRestart => "Opening an address starts it again.",
            Self::UseThisPagesRefs => "Map this page for its refs, or switch to that tab.",
            Self::TakeARef => "Take a ref from a map or a search.",
            Self::UseRefOrSearch => "Use a ref, or search the controls for it.",
            Self::SwitchOrRename => "Switch to it, or give another name.",
            Self::CloseATab => "Close one.",
            Self::ChooseByHand => "Leave it out, or choose it by acting on its control.",
            Self::MapRest => "map the page",
            Self::SearchRest => "search the controls",
            Self::ReadRest => "read the page",
            Self::QueryRest => "search the text",
            Self::NextPageRest(page) => return format!("page {page} goes on"),
            Self::PageTools => "they can be listed and called",
            Self::ListPageTools => "List those that it does.",
            Self::ListRequests => "List the requests.",
            Self::SeeWholeRequest(number) => return format!("For the rest, look at request {number} in the log."),
            Self::ListRoutes => "List the routes.",
            Self::WaitForSlowWork => "Start slow work, then wait for its result to show.",
            Self::WaitUntilSettled => "Wait until it has settled.",
            Self::StartDebugger => "Setting a breakpoint, pausing or listing the scripts turns it on.",
            Self::ListScripts => "List the scripts.",
            Self::ListBreakpoints => "The debugger's status lists them.",
            Self::MakeItPause => "Set a breakpoint and act on the page, or pause it.",
            Self::Resume => "Resume it, or stop the debugger to drop the breakpoints as well.",
        }
        .into()
    }
}
