//! The requests that their tabs keep no more, since a tab's log is short and ends with it.

use std::collections::VecDeque;

use super::requests::{Body, Exchange};

const KEPT_REQUESTS: usize = 10_000;
/// Of addresses, headers and request bodies.
const KEPT_BYTES: usize = 64 << 20;
/// Response bodies have room of their own, so that none takes a request's place.
const KEPT_BODY_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Retired {
    pub exchanges: VecDeque<Exchange>,
    pub dropped: u64,
    bytes: usize,
    body_bytes: usize,
}

impl Retired {
    pub(super) fn add(&mut self, mut exchange: Exchange) {
        exchange.response_body.take_if(|body| self.body_bytes + body.len() > KEPT_BODY_BYTES);
        self.bytes += bytes_of(&exchange);
        self.body_bytes += exchange.kept_response_bytes();
        self.exchanges.push_back(exchange);
        while (self.exchanges.len() > KEPT_REQUESTS || self.bytes > KEPT_BYTES)
            && let Some(oldest) = self.exchanges.pop_front()
        {
            self.bytes -= bytes_of(&oldest);
            self.body_bytes -= oldest.kept_response_bytes();
            self.dropped += 1;
        }
    }
}

fn bytes_of(exchange: &Exchange) -> usize {
    let headers = exchange.headers.iter().chain(&exchange.response_headers);
    let body = if let Body::Kept(body) = &exchange.body { body.len() } else { 0 };
    exchange.url.len() + body + headers.map(|(name, value)| name.len() + value.len()).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_go_first_and_are_counted_and_a_body_costs_no_request_its_place() {
        let (mut retired, body) = (Retired::default(), std::sync::Arc::<[u8]>::from(vec![0; 1 << 20]));
        for number in 0..KEPT_REQUESTS as u64 + 5 {
            retired.add(Exchange { number, response_body: Some(body.clone()), ..Exchange::default() });
        }
        assert_eq!((retired.dropped, retired.exchanges[0].number), (5, 5));
        assert!(retired.exchanges.iter().map(Exchange::kept_response_bytes).sum::<usize>() <= KEPT_BODY_BYTES);
    }
}
