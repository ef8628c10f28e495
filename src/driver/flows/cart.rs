//! Puts the product of the current page in the cart, by the packs' `cart` fields and flows.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::cart_state::{CartState, Choice, Verdict};
use super::run::run_flow;
use crate::action::Action;
use crate::browser::Notice;
use crate::driver::act::{READY_LIMIT, perform};
use crate::driver::answer::{Advice, Cause, Done, Evidence, LiveError, Refusal, Result, quote};
use crate::driver::tab::Tab;
use crate::driver::view::{Goal, View};

const MAX_OPTIONS: usize = 10;
/// How long the shop has to show that it took the item.
const EVIDENCE_LIMIT: Duration = Duration::from_secs(8);
/// How long to watch whether a choice in an opened picker adds the item by itself.
const PICKER_LIMIT: Duration = Duration::from_millis(1500);
/// What the waits add to the call's deadline.
const ALLOWANCE: Duration = Duration::from_secs(20);
const POLL: Duration = Duration::from_millis(80);

/// Refuses a request that makes no sense. Otherwise says what it adds to the call's deadline.
pub fn allowance(options: &[(String, String)], quantity: Option<u32>) -> Result<Duration> {
    if quantity == Some(0) || options.len() > MAX_OPTIONS {
        return Err(LiveError::invalid(format!("Give a quantity of 1 or more, and at most {MAX_OPTIONS} options.")));
    }
    Ok(ALLOWANCE)
}

pub async fn add(tab: &mut Tab, options: &[(String, String)], quantity: Option<u32>) -> Result<Done> {
    Shopper { tab, chosen: Vec::new(), opened_picker: false }.add(options, quantity).await
}

/// One attempt to add a product.
struct Shopper<'t> {
    tab: &'t mut Tab,
    /// The options settled so far, with their values. Not every page shows which value is chosen.
    chosen: Vec<(Goal, String)>,
    opened_picker: bool,
}

fn refusal(cause: Cause, stage: &str, why: &str) -> Refusal {
    cause.says(format!("Stage: {stage}. Nothing was added. {why}"))
}

fn options_needed(cause: Cause, why: &str, state: &CartState) -> LiveError {
    refusal(cause, "options needed", why).listing(state.listing()).into()
}

impl Shopper<'_> {
    async fn add(&mut self, options: &[(String, String)], quantity: Option<u32>) -> Result<Done> {
        let start = self.state(None).await?;
        check_page(&start)?;
        // Before the options, since choosing one may already add the item.
        self.set_quantity(quantity).await?;
        for (name, value) in options {
            self.choose_wanted(name, value).await?;
        }
        if !self.opened_picker {
            self.open_picker(None).await?;
        }
        self.choose_the_rest().await?;
        if self.opened_picker
            && let Some(outcome) = self.await_verdict(&start, PICKER_LIMIT).await?
        {
            return Ok(outcome);
        }
        // A change of variant may have reset it.
        self.set_quantity(quantity.filter(|_| !self.chosen.is_empty())).await?;

        let before = self.state(None).await?;
        check_button(&before)?;
        let report = run_flow(self.tab, "cart.add", None, READY_LIMIT).await;
        match report.map(|report| (report.has_acted, report.failure)) {
            Ok((false, Some(failure))) => {
                return Err(refusal(failure.cause, "product", "The cart button could not be pressed.")
                    .after(failure)
                    .into());
            }
            Err(error) if !error.is_interruption() => return Err(error),
            _ => {}
        }
        Ok(self.await_verdict(&before, EVIDENCE_LIMIT).await?.unwrap_or(Done::CartUnconfirmed))
    }

    async fn state(&mut self, value: Option<String>) -> Result<CartState> {
        CartState::of(self.tab.look().await?, value).await
    }

    async fn set_quantity(&mut self, quantity: Option<u32>) -> Result<()> {
        let Some(quantity) = quantity else { return Ok(()) };
        match run_flow(self.tab, "cart.quantity", Some(&quantity.to_string()), PICKER_LIMIT).await?.failure {
            Some(failure) => {
                let why =
                    format!("The quantity could not be set to {quantity}. Leave it out, and change it in the cart.");
                Err(refusal(failure.cause, "product", &why).after(failure).into())
            }
            None => Ok(()),
        }
    }

    /// Says whether the packs found something to open.
    async fn open_picker(&mut self, wanted: Option<&str>) -> Result<bool> {
        let opened = run_flow(self.tab, "cart.open", wanted, READY_LIMIT).await?.has_acted;
        self.opened_picker |= opened;
        Ok(opened)
    }

    async fn choose_wanted(&mut self, name: &str, value: &str) -> Result<()> {
        let wanted = format!("{}={}", name.replace('=', " "), value.trim());
        let mut state = self.state(Some(wanted.clone())).await?;
        if state.best_fits().is_empty() && self.open_picker(Some(&wanted)).await? {
            state = self.state(Some(wanted)).await?;
        }
        let value = format!("{:?}", quote(value, 60));
        match state.best_fits()[..] {
            [] if state.choices.is_empty() => {
                let why = format!("No option shows that could be {value}.");
                Err(refusal(Cause::Options, "product", &why).advising(Advice::ChooseByHand).into())
            }
            [] => Err(options_needed(
                Cause::Options,
                &format!("No choice matches {value}. Give one of those listed."),
                &state,
            )),
            [first, ref others @ ..] if others.iter().any(|other| other.value != first.value) => Err(options_needed(
                Cause::Ambiguous,
                &format!("Several choices match {value}. Give the whole text of one."),
                &state,
            )),
            [first, ..] if first.sold_out => {
                Err(options_needed(Cause::SoldOut, &format!("{value} is sold out. Give another."), &state))
            }
            [first, ..] => self.choose(first).await,
        }
    }

    /// Settles each open option that has only one value, and refuses to guess any other.
    async fn choose_the_rest(&mut self) -> Result<()> {
        for _ in 0..MAX_OPTIONS {
            let state = self.state(None).await?;
            let is_settled =
                |choice: &&Choice| choice.selected || self.chosen.iter().any(|(set, _)| *set == choice.set);
            match state.sets().iter().find(|set| !set.iter().any(is_settled)).map(Vec::as_slice) {
                None => break,
                Some([only]) if !only.sold_out => self.choose(only).await?,
                Some(_) => {
                    return Err(options_needed(Cause::Options, "Give a value for each option in `options`.", &state));
                }
            }
        }
        Ok(())
    }

    async fn choose(&mut self, choice: &Choice) -> Result<()> {
        // A second click on a swatch often takes the choice back.
        if !choice.selected {
            let action = if choice.in_dropdown { Action::Select(choice.value.clone()) } else { Action::Click };
            perform(self.tab, choice.control, &action, READY_LIMIT).await?;
        }
        self.chosen.push((choice.set, quote(&choice.value, 60)));
        Ok(())
    }

    /// Watches the page until it shows what became of the item, and gives the outcome if it was added.
    async fn await_verdict(&mut self, before: &CartState, limit: Duration) -> Result<Option<Done>> {
        let (start, mut judged) = (Instant::now(), None);
        loop {
            let (view, said) = self.observe().await?;
            let is_new =
                said.is_some() || judged.replace(view.clone()).is_none_or(|judged| !Arc::ptr_eq(&judged, &view));
            if is_new {
                let state = CartState::of(view, said).await?;
                match state.verdict(before) {
                    Some(Verdict::Added(evidence)) => return Ok(Some(self.outcome(&state, evidence))),
                    Some(Verdict::Refused(words)) => {
                        let refusal = refusal(Cause::Declined, "product", "The shop refused.");
                        return Err(refusal.about(format!("{words:?}")).listing(state.listing()).into());
                    }
                    None => {}
                }
            }
            if start.elapsed() >= limit || self.tab.page.dialog().is_some() {
                return Ok(None);
            }
            sleep(POLL).await;
        }
    }

    /// The page, and what it said in an alert or a confirm. Behind an open confirm it is the page as last told.
    async fn observe(&mut self) -> Result<(Arc<View>, Option<String>)> {
        match (self.tab.look().await, self.tab.page.dialog(), self.tab.told.clone()) {
            (Err(_), Some(dialog), Some(told)) => Ok((told, Some(dialog.message))),
            (view, ..) => {
                let alert = |notice| if let Notice::Alert(message) = notice { Some(message) } else { None };
                Ok((view?, self.tab.page.notices().into_iter().rev().find_map(alert)))
            }
        }
    }

    fn outcome(&self, state: &CartState, evidence: Evidence) -> Done {
        let stage = state.stage.as_deref().filter(|_| state.is_past_product()).unwrap_or("added").to_owned();
        Done::AddedToCart { stage, chosen: self.chosen.iter().map(|(_, value)| value.clone()).collect(), evidence }
    }
}

fn check_page(state: &CartState) -> Result<()> {
    match state.stage.as_deref().unwrap_or("none") {
        "product" => Ok(()),
        stage => Err(refusal(Cause::Unfit, stage, "This is not a product's page. Open one first.").into()),
    }
}

fn check_button(state: &CartState) -> Result<()> {
    if state.sold_out {
        Err(refusal(Cause::SoldOut, "product", "The product is sold out.").listing(state.listing()).into())
    } else if !state.has_button {
        let why = "No cart button shows, and a button that orders at once is never pressed.";
        Err(refusal(Cause::Absent, "product", why).advising(Advice::SeeButtons).into())
    } else {
        Ok(())
    }
}
