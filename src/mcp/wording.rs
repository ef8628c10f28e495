//! Says the driver's advice with the names of the MCP tools.

use crate::driver::Advice;

pub fn with_tool_names(advice: Advice) -> String {
    use Advice::*;
    match advice {
        SeePage => "Call get_page_map to see the page.",
        SeePageAsItIs => "Call get_page_map to see the page as it is now.",
        SeePageBehind => "Call get_page_map.",
        SeeButtons => "See get_page_map.",
        SeePicker => "If it opened a picker, get_page_map shows it.",
        SeeWhatOpened => "See what it opened with get_page_map.",
        SeePageOrTabs => "Call get_page_map or list_tabs.",
        MapInstead => "Use get_page_map.",
        CheckBeforeRepeating => "Call get_page_map before repeating an action.",
        CheckOrRaiseLimit => {
            "An action may have taken effect: call get_page_map before repeating it. `--timeout` raises the limit."
        }
        OpenFirst => "Call get_page_map with a url first.",
        OpenAndAct => "Open a page with get_page_map, and act on it.",
        OpenOrClose => "Use get_page_map with a url, or close_tab.",
        OpenToGoOn => "Call get_page_map with a url to go on.",
        OpenToRestart => "Call get_page_map with a url, which starts it again.",
        UseThisPagesRefs => "Call get_page_map for this page's refs, or switch_tab.",
        TakeARef => "Take a ref from get_page_map or find.",
        UseRefOrSearch => "Use a ref, or look for it with find.",
        SwitchOrRename => "Use switch_tab, or another name.",
        CloseATab => "Close one with close_tab.",
        ChooseByHand => "Leave it out, or choose it with execute_action.",
        MapRest => "use get_page_map",
        SearchRest => "use find",
        ReadRest => "use read_page",
        QueryRest => "use read_page with query",
        NextPageRest(page) => return format!("read_page with page: {page} goes on"),
        PageTools => "use page_tools",
        ListPageTools => "Action list shows those that it does.",
        ListRequests => "Call logs with action network.",
        SeeWholeRequest(id) => {
            return format!("For the rest, call logs with action request, id {id}, bodies and page.");
        }
        ListRoutes => "Action routes lists them.",
        WaitForSlowWork => "Start slow work, then use wait_for.",
        WaitUntilSettled => "Call wait_for to wait longer.",
        StartDebugger => "Action set_breakpoint, pause or scripts turns it on.",
        ListScripts => "Action scripts lists them.",
        ListBreakpoints => "Action status lists them.",
        MakeItPause => "Set a breakpoint and act on the page, or use action pause.",
        Resume => "Call debugger with action resume, or stop to drop the breakpoints as well.",
    }
    .into()
}
