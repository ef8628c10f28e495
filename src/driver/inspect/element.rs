//! One element: its markup, styles and hover, and edits to it.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::guards::{check_script, redactor};
use super::markup;
use super::outcome::{Effect, Sheet};
use crate::action::{Action, Target};
use crate::browser::{Error, Page, Patience, element, input, loading};
use crate::driver::act::{READY_LIMIT, perform};
use crate::driver::answer::{Cause, LiveError, Result, Worded, Wording, texts};
use crate::driver::privacy::redact::Redactor;
use crate::driver::session::Session;
use crate::driver::tab::{Tab, locate, reference};
use crate::driver::tabs::Tabs;
use crate::driver::view::{Goal, Spot, View, off_thread};
use crate::page::{Handle, Selector};
use crate::text::fits;

const VALUE_CHARS: usize = 300;
/// What is shown unless the caller names properties.
const USUAL_STYLES: &str = "display position inset z-index width height box-sizing margin padding border border-radius \
    overflow flex flex-direction justify-content align-items gap grid-template-columns color background-color \
    background-image font-family font-size font-weight line-height text-align text-decoration-line opacity visibility \
    transform cursor pointer-events";

/// Names an element, which need not be a control.
pub enum Subject {
    Control(Target),
    /// The first that matches.
    Selector(String),
}

pub enum Examination {
    Html,
    /// Names of properties, in which `*` is anything.
    Styles(Vec<String>),
    Hover,
    Highlight(bool),
    SetCss(String),
    SetHtml(String),
}

/// What was found of an element, or done to it.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Examined {
    /// Its markup or its styles.
    Shown(Sheet),
    Hovered {
        element: String,
        changed_styles: Vec<String>,
    },
    Highlighted {
        element: String,
        on: bool,
    },
    Styled {
        element: String,
        taken: String,
    },
    Replaced {
        element: String,
    },
}

texts!(Examined: Shown(sheet), Hovered { element, changed_styles }, Highlighted { element, on },
    Styled { element, taken }, Replaced { element });

impl Worded for Examined {
    fn worded(&self, wording: Wording) -> String {
        match self {
            Self::Shown(sheet) => sheet.worded(wording),
            Self::Hovered { element, changed_styles } if changed_styles.is_empty() => {
                format!("Hovered over {element}\nIts own styles do not change.")
            }
            Self::Hovered { element, changed_styles } => {
                format!("Hovered over {element}\n{}", changed_styles.join("\n"))
            }
            Self::Highlighted { element, on: true } => format!("Highlighted {element}"),
            Self::Highlighted { element, on: false } => format!("Took the highlight off {element}"),
            Self::Styled { element, taken } => format!("Styled {element}\nTaken: {taken}"),
            Self::Replaced { element } => format!("Replaced {element}"),
        }
    }
}

pub async fn examine(
    session: &mut Session,
    subject: Subject,
    examination: Examination,
    number: usize,
) -> Result<Effect<Examined>> {
    if let Examination::SetCss(value) | Examination::SetHtml(value) = &examination {
        session.browser().options().check_value(value)?;
    }
    session
        .within_deadline(async |tabs| {
            let (view, spot) = find_subject(tabs.active()?, &subject).await?;
            let (redactor, page) = (redactor(tabs).await?, tabs.active()?.page.clone());
            let label = label(&view, &spot, &redactor);
            let edit = match examination {
                Examination::Html => {
                    let write = move || Sheet::of(&redactor.block(&markup::html(&view.snapshot, spot.node)), number);
                    let mut sheet = off_thread(write).await??;
                    sheet.title = Some(format!("HTML of {label}"));
                    return Ok(Effect::none(Examined::Shown(sheet)));
                }
                Examination::Styles(names) => {
                    let rect = view.snapshot.live(spot.node).and_then(|live| live.rect);
                    let place = rect.map_or("none".into(), |at| {
                        format!("{:.0} × {:.0} px at {:.0}, {:.0}", at.width, at.height, at.x, at.y)
                    });
                    let styles = named_styles(&page, spot.handle, names).await?;
                    let lines: Vec<_> =
                        styles.iter().map(|(name, value)| declaration(name, value, &redactor)).collect();
                    let sheet = Sheet::of(&format!("Styles of {label}\nBox: {place}\n{}", lines.join("\n")), number)?;
                    return Ok(Effect::none(Examined::Shown(sheet)));
                }
                Examination::Highlight(on) => {
                    element(&page, spot.handle).await?.examine::<()>("markElement", &[on.into()]).await?;
                    return Ok(Effect::none(Examined::Highlighted { element: label, on }));
                }
                Examination::Hover => {
                    let changed_styles = hover_changes(tabs, view.goal(spot.node), spot.handle, &redactor).await?;
                    Examined::Hovered { element: label, changed_styles }
                }
                Examination::SetCss(css) => {
                    let taken = add_declarations(tabs.active()?, spot.handle, css).await?;
                    Examined::Styled { element: label, taken: redactor.code(&taken, 2000) }
                }
                Examination::SetHtml(html) => {
                    replace_markup(tabs.active()?, spot.handle, &html, &redactor).await?;
                    Examined::Replaced { element: label }
                }
            };
            Effect::on_page(tabs, edit).await
        })
        .await
}

pub async fn find_subject(tab: &mut Tab, subject: &Subject) -> Result<(Arc<View>, Spot)> {
    let view = tab.look().await?;
    let goal = match subject {
        Subject::Control(target) => Goal::Ref(reference(tab, target).await?),
        Subject::Selector(written) => {
            let selector = Selector::parse(written)
                .map_err(|error| LiveError::invalid(format!("That is no CSS selector ({error}).")))?;
            let none = || LiveError::invalid("The selector matches nothing on this page. Try another.");
            view.goal(*selector.select(&view.snapshot).first().ok_or_else(none)?)
        }
    };
    locate(tab, goal).await
}

/// A style sheet can send a field's value to another host, piece by piece.
fn check_edit(tab: &Tab) -> Result<()> {
    if tab.privacy.holds_secret() {
        return Err(Cause::Secret.says("Nothing was done: a page that holds a secret cannot be edited.").into());
    }
    Ok(())
}

/// Gives those that the browser took.
async fn add_declarations(tab: &Tab, handle: Handle, css: String) -> Result<String> {
    check_edit(tab)?;
    let (element, watch) = (element(&tab.page, handle).await?, loading::watch(&tab.page, None).await?);
    let taken: String = element.examine("addDeclarations", &[css.into()]).await?;
    if taken.is_empty() {
        return Err(LiveError::invalid(
            "The browser took none of that. Give declarations such as `color: red; margin: 0`.",
        ));
    }
    watch.settle(Patience::Brief).await?;
    Ok(taken)
}

async fn replace_markup(tab: &Tab, handle: Handle, html: &str, redactor: &Redactor) -> Result<()> {
    check_edit(tab)?;
    let (element, watch) = (element(&tab.page, handle).await?, loading::watch(&tab.page, None).await?);
    let obstacle: Option<String> =
        match element.examine("replaceMarkup", &[html.into(), tab.browser.options().allow_evaluate.into()]).await {
            Err(Error::Protocol { .. }) => {
                let what = "Nothing was done: the page's content security policy forbids new markup, or the element is \
                its root. Try set_css, or an inner element.";
                return Err(Cause::Declined.says(what).into());
            }
            obstacle => obstacle?,
        };
    if let Some(obstacle) = obstacle {
        check_script(
            tab.browser.options(),
            &format!("markup with {}, which may run script,", redactor.prose(&obstacle, 60)),
        )?;
    }
    Ok(watch.settle(Patience::Brief).await?)
}

/// The mouse really moves, so that what scripts do on a hover counts too.
async fn hover_changes(tabs: &mut Tabs, goal: Goal, handle: Handle, redactor: &Redactor) -> Result<Vec<String>> {
    let tab = tabs.active()?;
    input::rest_mouse(&tab.page).await?;
    let before: HashMap<_, _> = styles(&tab.page, handle, &[]).await?.into_iter().collect();
    perform(tab, goal, &Action::Hover, READY_LIMIT).await?;
    let change = |(name, now): (String, String)| {
        // Logical properties repeat the physical ones, and many colours merely follow the text's.
        let was = before.get(&name).map_or("", String::as_str);
        let is_logical = name.split('-').any(|part| matches!(part, "block" | "inline" | "start" | "end"));
        let follows = name.ends_with("-color")
            && name != "background-color"
            && before.get("color").is_some_and(|color| color == was);
        (was != now && !is_logical && !follows)
            .then(|| format!("{} → {}", declaration(&name, was, redactor), redactor.code(&now, VALUE_CHARS)))
    };
    Ok(styles(&tab.page, handle, &[]).await?.into_iter().filter_map(change).collect())
}

/// An element by its control's line, or else by its start tag.
pub fn label(view: &View, spot: &Spot, redactor: &Redactor) -> String {
    if spot.role.is_empty() {
        redactor.code(&markup::start_tag(&view.snapshot, spot.node), 200)
    } else {
        spot.label.clone()
    }
}

fn declaration(name: &str, value: &str, redactor: &Redactor) -> String {
    let value = if value.is_empty() { "(not set)" } else { value };
    format!("  {}: {}", redactor.code(name, 80), redactor.code(value, VALUE_CHARS))
}

async fn styles(page: &Page, handle: Handle, names: &[String]) -> Result<Vec<(String, String)>> {
    Ok(element(page, handle).await?.examine("computedStyles", &[json!(names)]).await?)
}

async fn named_styles(page: &Page, handle: Handle, mut names: Vec<String>) -> Result<Vec<(String, String)>> {
    if names.is_empty() {
        names.extend(USUAL_STYLES.split_whitespace().map(String::from));
    }
    let (patterns, exact): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| name.contains('*'));
    let mut found = if exact.is_empty() { Vec::new() } else { styles(page, handle, &exact).await? };
    if !patterns.is_empty() {
        let all = styles(page, handle, &[]).await?.into_iter();
        found.extend(all.filter(|(name, _)| patterns.iter().any(|pattern| fits(pattern, name))));
    }
    Ok(found)
}
