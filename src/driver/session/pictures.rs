//! Pictures and prints of a page. None is made of a secret.

use std::time::Duration;

use super::calls::Session;
use crate::action::Target;
use crate::browser::capture::{self, Area, ImageFormat, PdfOptions};
use crate::browser::{self, Element, Page, Screenshot, element, loading};
use crate::driver::answer::{Advice, Cause, LiveError, Result, texts};
use crate::driver::tab::{Tab, await_spot, reference};
use crate::driver::view::{Goal, View};
use crate::page::Rect;

/// More numbers than this would hide the page that they are drawn on.
const MAX_LABELS: usize = 600;

/// Chromium draws nothing of a page that waits for a style sheet, and then never gives a picture.
const UNDRAWN_LIMIT: Duration = Duration::from_secs(10);

/// What to take a picture of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shot {
    /// What the window shows.
    Viewport,
    /// The whole page, which is cut into parts: a few of them from this one on, counted from 1.
    FromPart(usize),
}

/// What one whole image shows.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Extent {
    /// What the window shows.
    Viewport,
    /// The page from top to bottom.
    FullPage,
    /// One control.
    Control(Target),
}

/// What an image file holds.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Image {
    /// In the format that was asked for.
    pub bytes: Vec<u8>,
    /// It shows only a part of its control, since a box or a frame around that cuts off the rest.
    pub is_cut: bool,
}

struct Pdf(Vec<u8>);

texts!(none in Image, Pdf);

impl Session {
    /// Pictures the page in under 5 MB, with the refs drawn on their controls if `labels` is set.
    pub async fn screenshot(&mut self, shot: Shot, labels: bool) -> Result<Screenshot> {
        self.within_deadline(async |tabs| screenshot(tabs.active()?, shot, labels).await).await
    }

    /// Like [`Self::screenshot`], for one control. It is scrolled into view, and the page is then scrolled back.
    pub async fn screenshot_of(&mut self, control: impl Into<Target>, labels: bool) -> Result<Screenshot> {
        let control = control.into();
        self.within_deadline(async |tabs| screenshot_of(tabs.active()?, &control, labels).await).await
    }

    /// One whole image in the screen's own pixels, for a file. What is too large for the format is refused.
    pub async fn image(&mut self, extent: Extent, format: ImageFormat, labels: bool) -> Result<Image> {
        self.within_deadline(async |tabs| image(tabs.active()?, &extent, format, labels).await).await
    }

    /// The page as it prints, with its backgrounds. It is refused if it holds a secret, even out of sight.
    pub async fn pdf(&mut self, options: PdfOptions) -> Result<Vec<u8>> {
        Ok(self.within_deadline(async |tabs| pdf(tabs.active()?, options).await).await?.0)
    }
}

async fn screenshot(tab: &mut Tab, shot: Shot, labels: bool) -> Result<Screenshot> {
    let first = match shot {
        Shot::Viewport => None,
        Shot::FromPart(0) => return Err(LiveError::invalid("Parts are counted from 1.")),
        Shot::FromPart(part) => Some(part - 1),
    };
    let page = tab.page.clone();
    match take(tab, labels, capture::screenshot(&page, first)).await? {
        Screenshot { pictures, parts, .. } if pictures.is_empty() => {
            Err(LiveError::invalid(format!("The page has {parts} part(s).")))
        }
        screenshot => Ok(screenshot),
    }
}

async fn screenshot_of(tab: &mut Tab, control: &Target, labels: bool) -> Result<Screenshot> {
    let page = tab.page.clone();
    let (control, area) = frame_control(tab, &page, control).await?;
    let taken = take(tab, labels, capture::screenshot_of(&page, area)).await;
    scroll_back(&control).await;
    taken
}

async fn image(tab: &mut Tab, extent: &Extent, format: ImageFormat, labels: bool) -> Result<Image> {
    let page = tab.page.clone();
    let (control, area) = match extent {
        Extent::Viewport => (None, capture::layout(&page).await?.window),
        Extent::FullPage => (None, capture::layout(&page).await?.page),
        Extent::Control(control) => {
            frame_control(tab, &page, control).await.map(|(control, area)| (Some(control), area))?
        }
    };
    let taken = take(tab, labels, capture::image(&page, area, format)).await;
    if let Some(control) = &control {
        scroll_back(control).await;
    }
    let next = if format == ImageFormat::Webp { "Save a PNG or a PDF." } else { "Save a PDF, or a part of it." };
    let bytes = taken?.map_err(|why| Cause::Limit.says(format!("No screenshot was taken: {why}. {next}")))?;
    Ok(Image { bytes, is_cut: area.is_cut })
}

async fn pdf(tab: &mut Tab, options: PdfOptions) -> Result<Pdf> {
    const REFUSED: &str = "No PDF was made";
    // It also refuses a page that the policy does not let us read.
    tab.look().await?;
    let secrets = &tab.browser.options().secrets;
    if secrets.hide_nothing() {
        return once_drawn(&tab.page, REFUSED, capture::pdf(&tab.page, options)).await.map(Pdf);
    }
    let (bytes, texts) = once_drawn(&tab.page, REFUSED, capture::pdf_with_texts(&tab.page, options)).await?;
    if tab.privacy.shows_secret() || texts.iter().any(|text| secrets.conceal(text) != *text) {
        let refusal = Cause::Secret.says(format!("{REFUSED}: the page holds a secret, which a print could show."));
        return Err(refusal.advising(Advice::MapInstead).into());
    }
    Ok(Pdf(bytes))
}

/// `page` is the tab's own.
async fn frame_control<'p>(tab: &mut Tab, page: &'p Page, control: &Target) -> Result<(Element<'p>, Area)> {
    let goal = Goal::Ref(reference(tab, control).await?);
    let (view, spot) = await_spot(tab, goal).await?;
    let control = element(page, view.surface(&spot)).await?;
    let Some(area) = control.frame_for_picture().await? else {
        scroll_back(&control).await;
        let what = "No screenshot was taken: the control is out of sight. Open or hover over what holds it.";
        return Err(Cause::Hidden.says(what).about(spot.label).into());
    };
    Ok((control, area))
}

/// The picture holds even if its frame has gone since.
async fn scroll_back(control: &Element<'_>) {
    let _ = control.scroll_back().await;
}

/// Every picture is taken here.
async fn take<T>(tab: &mut Tab, labels: bool, picture: impl Future<Output = browser::Result<T>>) -> Result<T> {
    check_for_secrets(tab).await?;
    if labels {
        let boxes = boxes(&*tab.look().await?);
        capture::draw_labels(&tab.page, &boxes).await?;
    }
    let taken = once_drawn(&tab.page, "No screenshot was taken", picture).await;
    if labels {
        capture::draw_labels(&tab.page, &[]).await?;
    }
    let taken = taken?;
    // A page may draw more of itself for a picture that is larger than its window.
    check_for_secrets(tab).await.map(|()| taken)
}

async fn once_drawn<T>(page: &Page, refused: &str, work: impl Future<Output = browser::Result<T>>) -> Result<T> {
    let limit = if page.may_be_undrawn() { UNDRAWN_LIMIT.min(loading::time_left()) } else { Duration::MAX };
    let Ok(done) = tokio::time::timeout(limit, work).await else {
        let what = format!("{refused}: the page waits for a style sheet or a script, and is not drawn yet.");
        return Err(Cause::Absent.says(what).advising(Advice::MapInstead).into());
    };
    Ok(done?)
}

async fn check_for_secrets(tab: &mut Tab) -> Result<()> {
    if tab.browser.options().secrets.hide_nothing() {
        return Ok(());
    }
    tab.look().await?;
    if tab.privacy.shows_secret() {
        let refusal = Cause::Secret.says("No screenshot was taken: the page shows a secret.");
        return Err(refusal.advising(Advice::MapInstead).into());
    }
    Ok(())
}

fn boxes(view: &View) -> Vec<(u32, Rect)> {
    let open = view.controls().iter().filter(|control| !control.covered);
    open.filter_map(|control| Some((control.reference, view.snapshot.live(control.face)?.rect?)))
        .take(MAX_LABELS)
        .collect()
}
