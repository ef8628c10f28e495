//! The requests of many tabs, open and closed.

use std::sync::{Arc, Mutex, Weak};

use super::probe::probe;
use super::records::Records;
use super::records::requests::Exchange;
use super::records::retired::Retired;
use crate::browser::lock;
use crate::browser::page::Page;

#[derive(Default)]
pub struct Archive {
    open: Mutex<Vec<Weak<Mutex<Records>>>>,
    retired: Arc<Mutex<Retired>>,
}

impl Archive {
    /// Takes in a page that is being recorded, and its popups. With `keeps_bodies`, some outlast their page.
    pub fn follow(&self, page: &Page, keeps_bodies: bool) {
        let (records, mut open) = (&probe(page).records, lock(&self.open));
        open.retain(|records| records.strong_count() > 0);
        if open.iter().all(|known| known.as_ptr() != Arc::as_ptr(records)) {
            open.push(Arc::downgrade(records));
            let requests = &mut lock(records).requests;
            requests.heirs.push(self.retired.clone());
            requests.keeps_bodies |= keeps_bodies;
        }
    }

    /// Every request that is kept, oldest first and with the headers of the wire, and how many were dropped.
    pub fn exchanges(&self) -> (Vec<Exchange>, u64) {
        let open: Vec<_> = lock(&self.open).iter().filter_map(Weak::upgrade).collect();
        // All are held at once, so that no request retires between the two readings.
        let held: Vec<_> = open.iter().map(|records| lock(records)).collect();
        let retired = lock(&self.retired);
        let mut all = Vec::from_iter(retired.exchanges.iter().cloned());
        for Records { requests, .. } in held.iter().map(|records| &**records) {
            all.extend(requests.exchanges.iter().map(|exchange| requests.on_the_wire(exchange)));
        }
        all.sort_by(|a, b| a.began.total_cmp(&b.began));
        (all, retired.dropped)
    }
}
