//! Keeps what a HAR is made of, also of tabs and sessions that have ended, and writes it out.

use std::sync::{Arc, Mutex};

use indexmap::IndexMap;
use serde_json::json;

use super::entry::{entry, page};
use super::scrubber::Scrubber;
use crate::browser::inspect::{Archive, Exchange};
use crate::browser::lock;
use crate::driver::answer::texts;
use crate::driver::privacy::redact::Redactor;
use crate::driver::privacy::{Confidences, Secrets, is_distinctive, sent};

/// A HAR 1.2 file.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Har {
    /// Its JSON.
    pub bytes: Vec<u8>,
    /// How many older requests it lacks, since the log was full.
    pub dropped: u64,
}

impl Har {
    /// Says what it lacks, if anything.
    pub(crate) fn lack(&self) -> Option<String> {
        lack(self.dropped)
    }
}

fn lack(dropped: u64) -> Option<String> {
    (dropped > 0).then(|| format!("{dropped} older requests were dropped, since the log was full."))
}

// Each of its texts has passed the redactor.
texts!(none in Har);

#[derive(Default)]
pub struct Journal {
    pub archive: Archive,
    /// Those of each session in it.
    confidences: Mutex<Vec<Confidences>>,
}

impl Journal {
    pub fn mind(&self, confidences: &Confidences) {
        lock(&self.confidences).push(confidences.clone());
    }

    /// `known` are the credentials that only open tabs can tell. It takes a while, so it is for another thread.
    pub fn har(
        &self,
        (exchanges, dropped): (Vec<Exchange>, u64),
        bodies: bool,
        secrets: Secrets,
        mut known: Vec<String>,
    ) -> Har {
        let mut confidences = lock(&self.confidences).clone();
        confidences.retain(|session| !session.is_empty());
        known.extend(confidences.iter().flat_map(Confidences::texts));
        known.extend(exchanges.iter().flat_map(sent::credentials));
        let extra = &secrets.access().headers;
        let values = extra.iter().map(|header| String::from_utf8_lossy(header.value.as_bytes()).into_owned());
        known.extend(values.filter(|value| is_distinctive(value)));
        let extra_headers = extra.iter().map(|header| header.name.to_string()).collect();
        let scrubber = Scrubber { redactor: Redactor::new(secrets, known), confidences, extra_headers };
        let (mut pages, mut entries) = (IndexMap::new(), Vec::new());
        for exchange in &exchanges {
            let page_id = exchange.page.as_ref().map(|load| {
                let id = format!("page_{}", pages.len() + 1);
                pages.entry(Arc::as_ptr(load)).or_insert_with(|| page(load, &id, &scrubber))["id"].clone()
            });
            entries.push(entry(exchange, page_id, bodies, &scrubber));
        }
        let comments = ["Credentials are blanked.".to_owned()].into_iter().chain(lack(dropped));
        let har = json!({"log": {
            "version": "1.2",
            "creator": {"name": env!("CARGO_PKG_NAME"), "version": env!("CARGO_PKG_VERSION")},
            "comment": comments.collect::<Vec<_>>().join(" "),
            "pages": pages.into_values().collect::<Vec<_>>(),
            "entries": entries,
        }});
        Har { bytes: format!("{har:#}\n").into_bytes(), dropped }
    }
}
