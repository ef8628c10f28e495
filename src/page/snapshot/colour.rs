//! CSS colours, and whether one can be read on another.

use serde::{Deserialize, Serialize};

/// Below this WCAG contrast ratio, text is not merely faint but gone. The palest text in real use has about 1.5.
const MIN_CONTRAST: f32 = 1.15;

/// Red, green, blue and alpha.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const WHITE: Self = Self([255; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);

    /// Reads any notation of CSS.
    pub fn parse(text: &str) -> Option<Self> {
        // The parser also takes hex digits without their `#`, which a browser ignores.
        let is_bare = text.bytes().all(|byte| byte.is_ascii_hexdigit());
        csscolorparser::parse(text).ok().filter(|_| !is_bare).map(|colour| Self(colour.clamp().to_rgba8()))
    }

    pub fn is_clear(self) -> bool {
        self.0[3] == 0
    }

    pub fn is_opaque(self) -> bool {
        self.0[3] == 255
    }

    /// This colour painted on an opaque one.
    pub fn over(self, below: Self) -> Self {
        let alpha = f32::from(self.0[3]) / 255.0;
        let mix = |at: usize| (f32::from(self.0[at]) * alpha + f32::from(below.0[at]) * (1.0 - alpha)).round() as u8;
        Self([mix(0), mix(1), mix(2), 255])
    }

    pub fn vanishes_on(self, paper: Self) -> bool {
        let painted = self.over(paper);
        // Red on a green of the same brightness is ugly, but it shows.
        let is_near = painted.0.iter().zip(paper.0).all(|(ink, paper)| ink.abs_diff(paper) < 48);
        is_near && {
            let (ink, paper) = (painted.luminance() + 0.05, paper.luminance() + 0.05);
            ink.max(paper) / ink.min(paper) < MIN_CONTRAST
        }
    }

    pub fn luminance(self) -> f32 {
        let linear = |at: usize| (f32::from(self.0[at]) / 255.0).powf(2.2);
        0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2)
    }
}

/// What a node itself says of its colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Paint {
    /// The colour of its text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ink: Option<Colour>,
    /// Its background colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paper: Option<Colour>,
    /// Its background is an image, a gradient or something else that no one colour describes.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pictured: bool,
}

#[cfg(feature = "browser")]
impl Paint {
    /// From a browser's computed `-webkit-text-fill-color`, `background-color`, `background-image` and `text-shadow`.
    pub fn computed(ink: &str, paper: &str, image: &str, shadow: &str) -> Self {
        let paper = Colour::parse(paper);
        Self {
            // A shadow of another colour outlines the letters.
            ink: Colour::parse(ink).filter(|_| shadow == "none" || shadow.starts_with(ink)),
            pictured: image != "none" || paper.is_none(),
            paper: paper.filter(|paper| !paper.is_clear()),
        }
    }
}

impl Paint {
    pub fn has_background(&self) -> bool {
        self.pictured || self.paper.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::Colour;

    #[test]
    fn only_text_that_is_gone_vanishes() {
        let on_white = |ink| Colour::parse(ink).unwrap().vanishes_on(Colour::WHITE);
        assert!(["#fff", "WHITE", "rgb(250, 250, 250)", "rgb(0 0 0 / 2%)", "transparent"].into_iter().all(on_white));
        let wide = ["hsl(0 0% 100%)", "oklch(0.99 0 0)", "lab(100 0 0)", "color(srgb 1 1 1)", "oklab(0.5 0 0 / 0)"];
        assert!(wide.into_iter().all(on_white));
        assert!(
            !["#ccc", "oklch(0.6 0.2 30)", "color(display-p3 1 0 0)", "yellow", "rgba(0, 0, 0, 0.3)"]
                .into_iter()
                .any(on_white)
        );
    }
}
