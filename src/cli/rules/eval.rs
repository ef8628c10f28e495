//! `rules eval`: one expression on one page or a folder of them, or a prompt.

use std::io::{IsTerminal, Write};
use std::path::Path;

use super::pages::{Page, saved_in};
use super::{Failure, Settings, print, rules, verdict};
use crate::author;

pub fn run(page: &Page, expression: Option<&str>, limit: usize, settings: &Settings) -> Result<(), Failure> {
    if Path::new(&page.page).is_dir() {
        let lack = || Failure::Usage("a folder needs an expression; the prompt is for one page".into());
        return on_each(page, expression.ok_or_else(lack)?, limit, settings);
    }
    let (set, page) = (rules(settings)?, page.open(settings)?);
    let prompt = author::Prompt::new(&page, &set);
    if let Some(expression) = expression {
        return print(&prompt.answer(expression, limit)?);
    }
    let invite = || {
        if std::io::stdin().is_terminal() {
            eprint!("> ");
            std::io::stderr().flush().ok();
        }
    };
    invite();
    for line in std::io::stdin().lines() {
        match line.map_err(|cause| Failure::Job(format!("cannot read the expression: {cause}")))?.trim() {
            "" => {}
            "exit" | "quit" => break,
            line => match prompt.answer(line, limit) {
                Ok(answer) => print(&answer)?,
                Err(fault) => eprintln!("{fault}"),
            },
        }
        invite();
    }
    Ok(())
}

/// A page that cannot be read is named, and the others are still tried.
fn on_each(folder: &Page, expression: &str, limit: usize, settings: &Settings) -> Result<(), Failure> {
    let (set, files) = (rules(settings)?, saved_in(Path::new(&folder.page), 0));
    if files.is_empty() {
        return Err(Failure::Job(format!(
            "there is no saved page in {}; give a page or a folder of them",
            folder.page
        )));
    }
    let mut all_opened = true;
    for file in files {
        match folder.open_inside(&file, settings) {
            Ok(page) => {
                let answer = author::Prompt::new(&page, &set).answer(expression, limit)?;
                print(&format!("== {}\n{answer}", file.display()))?;
            }
            Err(failure) => {
                failure.tell();
                all_opened = false;
            }
        }
    }
    verdict(all_opened)
}
