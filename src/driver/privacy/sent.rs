//! The credentials that a request and its response carry, by which they are known wherever else they turn up.

use super::confidence::is_distinctive;
use super::redact::{UNIQUE_BYTES, is_telling};
use crate::browser::inspect::{Body, Exchange};

/// How a cookie is known. A short value such as `true` means something else wherever it stands without its name.
pub fn cookie(name: &str, value: &str) -> String {
    if value.len() < UNIQUE_BYTES { format!("{name}={value}") } else { value.into() }
}

pub fn credentials(exchange: &Exchange) -> Vec<String> {
    let of_pair = |pair: &str| pair.split_once('=').map(|(name, value)| cookie(name.trim(), value.trim()));
    let mut found = in_parameters(exchange);
    for (name, value) in exchange.headers.iter().chain(&exchange.response_headers) {
        match name.as_str() {
            "cookie" => found.extend(value.split(';').filter_map(of_pair)),
            "set-cookie" => found.extend(value.split(';').next().and_then(of_pair)),
            // What follows a scheme such as `Bearer`.
            _ if is_telling(name) => {
                found.extend(value.rsplit(' ').next().filter(|value| value.len() >= UNIQUE_BYTES).map(String::from));
            }
            _ => {}
        }
    }
    found
}

/// A token of a form or an address also stands in markup and scripts, where no name comes just before it.
fn in_parameters(exchange: &Exchange) -> Vec<String> {
    let query = exchange.url.split_once('?').map_or("", |(_, query)| query);
    let form: &[u8] = match &exchange.body {
        Body::Kept(body) if exchange.sends_form() => body,
        _ => &[],
    };
    let parameters = [query.as_bytes(), form].into_iter().flat_map(url::form_urlencoded::parse);
    let telling =
        parameters.filter(|(name, value)| is_telling(name) && value.len() >= UNIQUE_BYTES && is_distinctive(value));
    telling.map(|(_, value)| value.into_owned()).collect()
}
