//! Where on a control the mouse acts.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// CSS pixels from the top left corner of a control, or of the window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// Where a dragged control is let go.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// At this point of the target.
    At(Point),
    /// Just ahead of the target's row.
    Before,
    /// Just behind the target's row.
    After,
}

/// Reads `120,80`, also in brackets, with `px`, or with a space or semicolon between.
impl FromStr for Point {
    type Err = ();

    fn from_str(written: &str) -> Result<Self, ()> {
        let parts = written.split([',', ';', ' ', '(', ')', '[', ']']).filter(|part| !part.is_empty());
        let numbers = parts.map(|part| part.trim_end_matches("px").parse().ok().filter(|at: &f64| at.is_finite()));
        match numbers.collect::<Option<Vec<_>>>().as_deref() {
            Some(&[x, y]) => Ok(Self { x, y }),
            _ => Err(()),
        }
    }
}

impl FromStr for Place {
    type Err = ();

    fn from_str(written: &str) -> Result<Self, ()> {
        match written.trim().to_ascii_lowercase().as_str() {
            "before" => Ok(Self::Before),
            "after" => Ok(Self::After),
            point => point.parse().map(Self::At),
        }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(point) => point.fmt(f),
            Self::Before => f.write_str("before"),
            Self::After => f.write_str("after"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_read_as_people_write_it() {
        for written in ["120,80.5", " 120, 80.5 ", "(120, 80.5)", "120 80.5", "120px;80.5px"] {
            assert_eq!(written.parse(), Ok(Point { x: 120.0, y: 80.5 }), "{written}");
        }
        for written in ["", "120", "1,2,3", "a,b", "NaN,1", "inf,1"] {
            assert_eq!(written.parse::<Point>(), Err(()), "{written}");
        }
    }
}
