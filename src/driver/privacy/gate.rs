//! The last look at whatever leaves: no secret, no more than the limit, and no panic.
//!
//! Every call of a session passes here, and so do each tool's reply and a replay's report.

use std::borrow::Cow;
use std::panic::AssertUnwindSafe;

use futures::FutureExt;

use super::secrets::Secrets;
use crate::driver::answer::{Cause, LiveError, Result, Texts};
use crate::text::scrub;

#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub secrets: &'a Secrets,
    pub max_bytes: usize,
}

impl Gate<'_> {
    /// Does a call's work, and vets what comes of it.
    pub async fn pass<T: Texts>(self, work: impl Future<Output = Result<T>>) -> Result<T> {
        // A caller must get an answer whatever happens, and a session sets itself right at its next call.
        let done = AssertUnwindSafe(work).catch_unwind().await.unwrap_or_else(|_| Err(LiveError::bug()));
        done.and_then(|outcome| self.vet(outcome)).map_err(|error| self.for_logs(error))
    }

    fn vet<T: Texts>(self, mut outcome: T) -> Result<T> {
        let mut bytes = 0;
        outcome.texts(&mut |text| {
            if let Cow::Owned(concealed) = self.secrets.conceal(text) {
                *text = concealed;
            }
            bytes += text.len();
        });
        self.check_size(bytes).map(|()| outcome)
    }

    pub fn check_size(self, bytes: usize) -> Result<()> {
        let limit = self.max_bytes;
        if bytes <= limit {
            return Ok(());
        }
        let what = format!(
            "The call was carried out, but its answer is larger than the limit of {limit} bytes (--max-answer-bytes). \
             Ask for less."
        );
        Err(Cause::Limit.says(what).into())
    }

    /// Errors and reports end up in logs, so they lose whatever looks like a credential too.
    pub fn for_logs<T: Texts>(self, mut account: T) -> T {
        account.texts(&mut |text| *text = scrub(&self.secrets.conceal(text)).into_owned());
        account
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::driver::answer::{Answer, News};

    fn pass<T: Texts>(max_bytes: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let secrets = Secrets::parse("secrets: {PASS: {value: otter-77, hosts: [shop.test]}}").unwrap();
        futures::executor::block_on(Gate { secrets: &secrets, max_bytes }.pass(async { work() }))
    }

    #[test]
    fn a_secret_leaves_neither_in_an_outcome_nor_in_an_error() {
        let alert = News::Alert { message: "Hello otter-77".into() };
        let answer = pass(100, || Ok(Answer::new(Vec::new(), vec![alert], None))).unwrap();
        assert_eq!(answer.news, [News::Alert { message: "Hello {{secret:PASS}}".into() }]);

        let refusal = Cause::Covered.says("No.").about("otter-77 at https://a.test/?token=abc");
        let error = pass::<()>(100, || Err(refusal.into())).unwrap_err();
        assert_eq!(error.to_string(), "No.\n{{secret:PASS}} at https://a.test/?token=***");
    }

    #[test]
    fn an_outcome_may_reach_the_limit_but_not_pass_it() {
        let texts = || Ok(vec!["abc".to_owned(), "de".to_owned()]);
        assert_eq!(pass(5, texts).unwrap(), ["abc", "de"]);
        assert_eq!(pass(4, texts).unwrap_err().refusal().unwrap().cause, Cause::Limit);
    }

    #[test]
    fn a_panic_becomes_an_error_that_does_not_quote_it() {
        let error = pass::<()>(100, || panic!("at otter-77")).unwrap_err();
        assert_eq!(error.to_string(), "The call failed inside pagelens. Please report this as a bug.");
    }
}
