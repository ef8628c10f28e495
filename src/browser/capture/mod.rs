//! What a page shows, as a snapshot, a picture or a PDF.

mod cut_end;
mod framing;
mod image;
mod lacks;
mod listeners;
mod pdf;
mod pulse;
mod screenshot;
mod stamp;
mod tree;
mod unmarked;

pub use framing::{Area, layout};
pub use image::{ImageFormat, image};
pub use listeners::listening;
pub use pdf::{Paper, PdfOptions, pdf, pdf_with_texts};
pub(super) use pulse::pulse;
pub use pulse::{Attention, Pulse};
pub use screenshot::{Picture, Screenshot, draw_labels, screenshot, screenshot_of};
pub use stamp::{Stamp, capture, stamp};
