//! Answers a `confirm`, a `prompt`, or a page's question before it is left.

use crate::action::{Action, Target};
use crate::browser::{Page, Patience, loading};
use crate::driver::answer::{Advice, Cause, Done, Label, Result};
use crate::driver::tab::Tab;
use crate::driver::view::Goal;

/// Acts on a control of the open dialog. A click on a button also gives the action that it amounts to.
pub async fn act_in_dialog(tab: &mut Tab, target: &Target, action: &Action) -> Result<(Done, Option<Action<Goal>>)> {
    let closed = || Cause::PageChanged.says("The dialog has closed.").advising(Advice::SeePageBehind);
    let dialog = tab.open_dialog().ok_or_else(closed)?;
    let (question, is) = (&mut dialog.question, |reference: u32| *target == Target::Ref(reference));
    let answer = match (action, &mut question.field) {
        (Action::Type(text), Some((field, held))) if is(*field) => {
            held.clone_from(text);
            dialog.has_reply = true;
            return Ok((Done::Typed { control: answer_field(*field) }, None));
        }
        (Action::Clear, Some((field, held))) if is(*field) => {
            held.clear();
            dialog.has_reply = true;
            return Ok((Done::Cleared { control: answer_field(*field) }, None));
        }
        (Action::Click, field) if is(question.accept) => {
            Action::AcceptDialog(field.as_ref().filter(|_| dialog.has_reply).map(|(_, text)| text.clone()))
        }
        (Action::Click, _) if is(question.dismiss) => Action::DismissDialog,
        _ => {
            let refusal = Cause::Dialog.says("Nothing was done: a dialog blocks the page. Answer it first.");
            return Err(refusal.listing(tab.question().map(|question| question.to_string())).into());
        }
    };
    Ok((answer_dialog(tab, answer != Action::DismissDialog, None).await?, Some(answer)))
}

fn answer_field(reference: u32) -> Label {
    Label { reference: Some(reference), line: format!("[{reference}] textbox: Answer") }
}

/// Without a `reply`, a prompt gets the text that it holds.
pub async fn answer_dialog(tab: &mut Tab, accepted: bool, reply: Option<&str>) -> Result<Done> {
    let dialog = tab.open_dialog().ok_or_else(|| Cause::Absent.says("No confirm or prompt is open."))?;
    let text = dialog.question.field.as_ref().map(|(_, held)| reply.unwrap_or(held).to_owned()).unwrap_or_default();
    let watch = loading::watch(&tab.page, None).await?;
    tab.page.answer_dialog(accepted, &text).await?;
    watch.settle(Patience::Brief).await?;
    Ok(Done::AnsweredDialog { accepted })
}

/// Cancels the questions that a page asks as it loads, where nobody is there to answer them.
///
/// The page before it may ask not to be left. That stays open, or the old page would pass for the new one.
pub async fn dismiss_dialogs(page: &Page) -> Result<()> {
    while page.dialog().is_some() && !page.asks_before_leaving() {
        page.answer_dialog(false, "").await?;
        loading::settle_load(page).await?;
    }
    Ok(())
}
