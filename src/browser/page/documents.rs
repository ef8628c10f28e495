//! Numbers the documents of a page's frames, and reads what a script in one gives back.

use std::sync::atomic::{AtomicU32, Ordering};

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::browser::{Error, Result};

/// Enough to know a page again on the way back through history.
const REMEMBERED_DOCUMENTS: usize = 1024;

/// One load of one frame.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Document {
    /// Never given to another document, in any tab.
    pub number: u32,
    pub session: String,
    pub frame: String,
    /// Also the id of the request that brought it.
    pub loader: String,
    pub parent: Option<String>,
    /// The address that failed to load, if this is the browser's error page.
    pub unreachable: Option<String>,
}

/// Numbers by frame and loader, with the latest use last.
#[derive(Default)]
pub struct Documents(IndexMap<(String, String), u32>);

impl Documents {
    pub fn number(&mut self, frame: &str, loader: &str) -> u32 {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        let key = (frame.to_owned(), loader.to_owned());
        let number = self.0.shift_remove(&key).unwrap_or_else(|| NEXT.fetch_add(1, Ordering::Relaxed));
        self.0.insert(key, number);
        if self.0.len() > REMEMBERED_DOCUMENTS {
            self.0.shift_remove_index(0);
        }
        number
    }
}

pub fn decode<T: DeserializeOwned>(mut result: Value) -> Result<T> {
    serde_json::from_value(result["value"].take()).map_err(|error| script_fault(&error.to_string()))
}

pub fn script_fault(message: &str) -> Error {
    Error::Protocol { method: "Runtime.callFunctionOn", message: message.to_owned() }
}
