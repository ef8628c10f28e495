//! The Public Suffix List. `psl` is inline code that each module which calls it compiles anew, so only this one does.

/// `shop.co.uk` for `www.shop.co.uk`.
#[inline(never)]
pub fn registered_domain(host: &str) -> Option<&str> {
    psl::domain_str(host)
}

/// `co.uk` for `www.shop.co.uk`.
#[cfg(feature = "cli")]
#[inline(never)]
pub fn public_suffix(host: &str) -> Option<&str> {
    psl::suffix_str(host)
}

/// Whether a name has a label before a suffix that is on the list.
#[cfg(feature = "cli")]
#[inline(never)]
pub fn has_known_suffix(host: &str) -> bool {
    psl::domain(host.as_bytes()).is_some_and(|domain| domain.suffix().is_known())
}

/// `www.shop` for `www.shop.co.uk`. None under a private suffix such as `github.io`, where anyone can take any name.
#[inline(never)]
pub fn without_registry_suffix(host: &str) -> Option<&str> {
    let suffix = psl::suffix(host.as_bytes()).filter(|suffix| suffix.typ() != Some(psl::Type::Private))?;
    host[..host.len() - suffix.as_bytes().len()].strip_suffix('.')
}
