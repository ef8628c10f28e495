//! Gives a page files, from the upload folder only.

use std::path::{Path, PathBuf};

use super::mouse::click;
use super::ready::{Reach, unless_interrupted};
use crate::browser::{Patience, choose_files, element, loading};
use crate::driver::answer::{Cause, LiveError, Result};
use crate::driver::tab::{Tab, locate};

pub async fn upload(tab: &mut Tab, reach: Reach, files: &[PathBuf]) -> Result<()> {
    let (page, files) = (tab.page.clone(), uploadable(files, tab.browser.options().upload_dir.as_deref())?);
    let (view, spot) = locate(tab, reach.goal).await?;
    let attr = |name| view.snapshot.attr(spot.node, name);
    let refuse = |what: &str| Err(Cause::Unfit.says(what).about(&spot.label).into());
    if attr("type").is_some_and(|kind| kind.eq_ignore_ascii_case("file")) {
        if attr("disabled").is_some() || files.len() > 1 && attr("multiple").is_none() {
            return refuse("The field is disabled, or takes one file only.");
        }
        let element = element(&page, spot.handle).await?;
        let watch = loading::watch(&page, Some(&element)).await?;
        unless_interrupted(element.set_files(&files).await)?;
        return Ok(watch.settle(Patience::Brief).await?);
    }
    let watch = loading::watch(&page, None).await?;
    click(tab, reach).await?;
    if !choose_files(&page, &files).await? {
        return refuse("The control was clicked, but asked for no file. Try another.");
    }
    Ok(watch.settle(Patience::Brief).await?)
}

/// The real paths of files, provided that all lie under `folder` once links are followed.
pub fn uploadable(files: &[PathBuf], folder: Option<&Path>) -> Result<Vec<PathBuf>> {
    let refuse = |what: String| LiveError::invalid(what);
    let folder = folder
        .ok_or_else(|| refuse("Uploads are off. Start pagelens with --upload-dir and put the file there.".into()))?;
    let folder =
        folder.canonicalize().map_err(|error| refuse(format!("Cannot read the folder of --upload-dir: {error}.")))?;
    let real = |file: &PathBuf| {
        // One message for missing and for outside, so that it tells nothing of other folders.
        let real = folder.join(file).canonicalize().ok().filter(|real| real.starts_with(&folder) && real.is_file());
        real.ok_or_else(|| refuse(format!("{file:?} is no file under --upload-dir. Put it there and give its name.")))
    };
    files.iter().map(real).collect()
}
