//! The `files` toolset: a screenshot, a PDF or a HAR, saved as a file.

use std::path::{Path, PathBuf, absolute};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::lenient::Ref;
use super::tool::{Call, Effect, Reply, Tool, own_text};
use crate::disk::{self, Access};
use crate::driver::answer::{Result, Worded, Wording};
use crate::driver::{Cause, Extent, ImageFormat, LiveError, PdfOptions};

/// The endings of images that Chromium does not write. A PNG under such a name would mislead.
const OTHER_IMAGES: [&str; 8] = ["avif", "bmp", "gif", "heic", "pdf", "svg", "tif", "tiff"];

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "save_screenshot",
            Effect::Touches,
            "Save one image of the window, the full page or a control to a file. Answers with its path.",
            save_screenshot,
        ),
        Tool::new("save_pdf", Effect::Touches, "Print the page to a PDF file. Answers with its path.", save_pdf),
        #[cfg(feature = "inspect")]
        Tool::new(
            "save_har",
            Effect::Touches,
            "Save the requests of all tabs so far as a HAR file, with credentials blanked. Answers with its path.",
            save_har,
        ),
    ]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SaveScreenshot {
    /// File name, no path. Ends in .png (default), .jpg or .webp
    name: Option<String>,
    /// Only this control
    #[serde(rename = "ref")]
    control: Option<Ref>,
    #[serde(default)]
    full_page: bool,
    /// Draw ref numbers
    #[serde(default)]
    labels: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SavePdf {
    /// File name, no path
    name: Option<String>,
    /// Letter, Legal, Tabloid, Ledger or A0 to A6. Default: the page's own size, or Letter
    paper: Option<String>,
    #[serde(default)]
    landscape: bool,
}

#[cfg(feature = "inspect")]
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SaveHar {
    /// File name, no path
    name: Option<String>,
    /// Add the text of responses
    #[serde(default)]
    bodies: bool,
}

/// A file that was saved.
#[derive(Serialize, JsonSchema)]
pub struct SavedFile {
    /// Absolute.
    path: String,
    /// Its size.
    bytes: usize,
    /// What it lacks, if anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    lacks: Option<String>,
}

impl Worded for SavedFile {
    fn worded(&self, _: Wording) -> String {
        let lacks = self.lacks.as_ref().map(|lacks| format!("{lacks}\n")).unwrap_or_default();
        // Nothing follows the path, which may hold spaces.
        format!("{lacks}Saved ({} bytes) as {}", self.bytes, self.path)
    }
}

async fn save_screenshot(call: Call<'_>, SaveScreenshot { name, control, full_page, labels }: SaveScreenshot) -> Reply {
    let extent = match (control, full_page) {
        (Some(_), true) => return Err(LiveError::invalid("Give only one of `ref` and `full_page`.")),
        (Some(control), false) => Extent::Control(control.target()),
        (None, true) => Extent::FullPage,
        (None, false) => Extent::Viewport,
    };
    let place = Place::of(call.destination, name, "screenshot")?;
    let (format, ending) = match place.ending().as_str() {
        "jpg" => (ImageFormat::Jpeg, "jpg"),
        "jpeg" => (ImageFormat::Jpeg, "jpeg"),
        "webp" => (ImageFormat::Webp, "webp"),
        other if OTHER_IMAGES.contains(&other) => {
            return Err(LiveError::invalid(format!(
                "A screenshot is no .{other} file. End it in .png, .jpg or .webp."
            )));
        }
        _ => (ImageFormat::Png, "png"),
    };
    let image = call.session.image(extent, format, labels).await?;
    let lacks = image.is_cut.then(|| super::core::CUT_CONTROL.to_owned());
    save(call, place.ending_in(ending), image.bytes, Access::Usual, lacks).await
}

async fn save_pdf(call: Call<'_>, SavePdf { name, paper, landscape }: SavePdf) -> Reply {
    let paper = paper.filter(|paper| !paper.trim().is_empty()).map(|paper| paper.parse()).transpose();
    let paper = paper.map_err(|next: String| LiveError::invalid(format!("That is no `paper`: {next}.")))?;
    let place = Place::of(call.destination, name, "page")?.ending_in("pdf");
    let bytes = call.session.pdf(PdfOptions { paper, landscape }).await?;
    save(call, place, bytes, Access::Usual, None).await
}

#[cfg(feature = "inspect")]
async fn save_har(call: Call<'_>, SaveHar { name, bodies }: SaveHar) -> Reply {
    let place = Place::of(call.destination, name, "session")?.ending_in("har");
    let har = call.session.har(bodies).await?;
    let lacks = har.lack();
    save(call, place, har.bytes, Access::Secret, lacks).await
}

/// Where a file goes.
enum Place {
    /// Where the user of this machine said, in place of any file there.
    At(PathBuf),
    /// Among the downloads, under this name or a numbered one.
    Named(String),
}

impl Place {
    fn of(destination: Option<&Path>, name: Option<String>, usual: &str) -> Result<Self> {
        if let Some(path) = destination {
            return absolute(path).map(Self::At).map_err(|cause| unwritable(path, &cause));
        }
        let name = name.as_deref().map(str::trim).filter(|name| !name.is_empty()).unwrap_or(usual);
        if name.contains(['/', '\\']) || name.starts_with('.') {
            return Err(LiveError::invalid(
                "`name` is a plain file name, not a path or a hidden one. The answer gives the path.",
            ));
        }
        Ok(Self::Named(name.into()))
    }

    fn ending(&self) -> String {
        let path = match self {
            Self::At(path) => path.as_path(),
            Self::Named(name) => Path::new(name),
        };
        path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    /// A client's name must say what the file is, so that it cannot pass for a script.
    fn ending_in(self, ending: &str) -> Self {
        match &self {
            Self::Named(name) if self.ending() != ending => Self::Named(format!("{name}.{ending}")),
            _ => self,
        }
    }
}

async fn save(call: Call<'_>, place: Place, content: Vec<u8>, access: Access, lacks: Option<String>) -> Reply {
    let (downloads, bytes) = (call.session.downloads(), content.len());
    let write = move || match place {
        Place::At(path) => match disk::replace(&path, &content, access) {
            Ok(()) => Ok(path),
            Err(cause) => Err(unwritable(&path, &cause)),
        },
        Place::Named(name) => {
            downloads.save(&name, &content).map_err(|why| Cause::File.says(format!("Nothing was saved: {why}.")).into())
        }
    };
    let path = tokio::task::spawn_blocking(write).await.map_err(|_| LiveError::bug())??;
    Ok(own_text(SavedFile { path: path.to_string_lossy().into_owned(), bytes, lacks }))
}

fn unwritable(path: &Path, cause: &std::io::Error) -> LiveError {
    Cause::File.says(format!("Nothing was saved: cannot write {} ({cause}). Name another file.", path.display())).into()
}
