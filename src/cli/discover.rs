//! `pagelens discover` and `pagelens crawl-policy`.

use std::path::PathBuf;

use serde_json::Value;

use super::{Failure, Settings, print, runtime};
use crate::discover::Errand;
use crate::disk::{self, Access};
use crate::text::printable;
use crate::{LiveError, Packs};

#[derive(clap::Args)]
pub struct Arguments {
    /// A host, or the address of a page. Without a scheme it is https
    url: String,
    /// Write the report to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The most items in each list of the report. Counts are not cut
    #[arg(long, value_name = "N", default_value_t = 500)]
    limit: usize,
}

#[derive(clap::Args)]
pub struct PolicyArguments {
    #[command(flatten)]
    site: Arguments,
    /// The crawler to decide for, such as Googlebot [default: pagelens]
    #[arg(long, value_name = "TOKEN")]
    product_token: Option<String>,
}

pub fn discover(arguments: &Arguments, settings: &Settings) -> Result<(), Failure> {
    let report = arguments
        .report("`discover`", settings, async |errand| crate::discover::discover(errand, &arguments.url).await)?;
    if report["checked"] == "none" {
        let why = report["llms_txt"]["detail"].as_str().unwrap_or_default();
        return Err(Failure::Job(format!("no place could be checked, as the report says: {why}")));
    }
    Ok(())
}

pub fn crawl_policy(
    PolicyArguments { site, product_token }: &PolicyArguments,
    settings: &Settings,
) -> Result<(), Failure> {
    let report = site.report("`crawl-policy`", settings, async |errand| {
        crate::discover::crawl_policy(errand, &site.url, product_token.as_deref()).await
    })?;
    if let Some(why) = report["source"]["error"].as_str() {
        tracing::warn!("robots.txt gave no answer: {why}");
    }
    Ok(())
}

impl Arguments {
    /// Makes a report, and writes it where it is wanted.
    fn report(
        &self,
        command: &str,
        settings: &Settings,
        make: impl AsyncFnOnce(&Errand) -> Result<Value, LiveError>,
    ) -> Result<Value, Failure> {
        settings.har.refuse_with(command)?;
        let needs_cookies = |flag| Failure::Usage(format!("{command} sends no cookies; leave out {flag}"));
        settings.browser.check_without_browser(command).map_err(needs_cookies)?;
        settings.emulation.warn_without_browser(command);
        let runtime = runtime()?;
        let browser = settings.browser(Packs::embedded());
        let (emulation, timeout) = (browser.options().emulation.clone(), browser.options().timeout);
        let made = runtime.block_on(make(&Errand { browser: &browser, emulation, timeout, most: self.limit }));
        // A lookup that hangs cannot be cancelled, and must not keep the program past its time.
        runtime.shutdown_background();
        let report = made.map_err(|error| match error {
            LiveError::Invalid(_) => Failure::Usage(error.in_brief()),
            _ => error.into(),
        })?;
        let text = format!("{report:#}\n");
        match self.output.as_deref().filter(|path| path.as_os_str() != "-") {
            None => print(&text)?,
            Some(path) => disk::replace(path, printable(&text).as_bytes(), Access::Usual).map_err(|cause| {
                Failure::Job(format!("cannot write {}: {cause}; give --output another file", path.display()))
            })?,
        }
        Ok(report)
    }
}
