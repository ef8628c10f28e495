//! Says the driver's advice with the names of the shell's commands.

use crate::driver::Advice;

pub fn with_command_names(advice: Advice) -> String {
    use Advice::*;
    match advice {
        SeePage | SeePageBehind | SeeButtons => "Run `pagelens look` to see the page.",
        SeePageAsItIs => "Run `pagelens look` to see the page as it is now.",
        SeePicker => "If it opened a picker, `pagelens look` shows it.",
        SeeWhatOpened => "See what it opened with `pagelens look`.",
        SeePageOrTabs => "Run `pagelens look` or `pagelens tabs`.",
        MapInstead => "Use `pagelens look`.",
        CheckBeforeRepeating => "Run `pagelens look` before repeating an action.",
        CheckOrRaiseLimit => {
            "An action may have taken effect: run `pagelens look` before repeating it. `--timeout` raises the limit."
        }
        OpenFirst => "Run `pagelens open URL` first.",
        OpenAndAct => "Run `pagelens open URL`, and act on the page.",
        OpenOrClose => "Use `pagelens open URL`, or `pagelens close-tab`.",
        OpenToGoOn => "Run `pagelens open URL` to go on.",
        OpenToRestart => "Run `pagelens open URL`, which starts it again.",
        UseThisPagesRefs => "Run `pagelens look` for this page's refs, or `pagelens switch-tab`.",
        TakeARef => "Take a ref from `pagelens look` or `pagelens find`.",
        UseRefOrSearch => "Use a ref, or look for it with `pagelens find`.",
        SwitchOrRename => "Use `pagelens switch-tab`, or another name.",
        CloseATab => "Close one with `pagelens close-tab`.",
        ChooseByHand => "Leave it out, or choose it with `pagelens click` or `pagelens select`.",
        MapRest => "use look",
        SearchRest => "use find",
        ReadRest => "use read",
        QueryRest => "use read with words",
        NextPageRest(page) => return format!("read --page {page} goes on"),
        PageTools => "use call page_tools action=list",
        ListPageTools => "action=list shows those that it does.",
        ListRequests => "Run `pagelens call logs action=network`.",
        SeeWholeRequest(id) => {
            return format!("For the rest, run `pagelens call logs action=request id={id} bodies=true page=2`.");
        }
        ListRoutes => "action=routes lists them.",
        WaitForSlowWork => "Start slow work, then use `pagelens wait`.",
        WaitUntilSettled => "Run `pagelens wait` to wait longer.",
        StartDebugger => "action=set_breakpoint, pause or scripts turns it on.",
        ListScripts => "action=scripts lists them.",
        ListBreakpoints => "action=status lists them.",
        MakeItPause => "Set a breakpoint and act on the page, or use action=pause.",
        Resume => "Run `pagelens call debugger action=resume`, or stop to drop the breakpoints as well.",
    }
    .into()
}
