//! Looks up site packs by host.

use rustc_hash::FxHashMap;

use crate::text;

/// Host patterns, each with the number of its site. `shop.com` covers its subdomains; `shop.*` every public suffix.
#[derive(Debug, Default)]
pub struct Hosts(FxHashMap<String, usize>);

impl Hosts {
    pub fn is_pattern(pattern: &str) -> bool {
        let name = pattern.strip_suffix(".*").unwrap_or(pattern);
        name.split('.').all(|label| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'))
    }

    /// A later claim on a pattern wins.
    pub fn claim(&mut self, pattern: &str, site: usize) {
        self.0.insert(pattern.to_ascii_lowercase(), site);
    }

    /// The site with the most exact pattern for a host.
    pub fn find(&self, host: &str) -> Option<usize> {
        let host = host.trim_end_matches('.');
        let name = text::without_registry_suffix(host).unwrap_or_default();
        let mut starts = std::iter::once(0).chain(host.match_indices('.').map(|(dot, _)| dot + 1));
        starts.find_map(|start| {
            let any_suffix = || self.0.get(&format!("{}.*", name.get(start..)?));
            self.0.get(&host[start..]).or_else(any_suffix).copied()
        })
    }

    /// Whether some host fits both patterns.
    #[cfg(feature = "cli")]
    pub fn overlap(one: &str, other: &str) -> bool {
        let (one, other) = (&one.to_ascii_lowercase(), &other.to_ascii_lowercase());
        let fits =
            |pattern: &str, host: &str| Self([(pattern.to_owned(), 0)].into_iter().collect()).find(host).is_some();
        let covers = |wide: &str, narrow: &str| {
            let host = narrow.replace('*', text::public_suffix(wide).filter(|suffix| *suffix != "*").unwrap_or("com"));
            fits(wide, &host) && fits(narrow, &host)
        };
        covers(one, other) || covers(other, one)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_subdomains_and_endings_but_no_lookalikes() {
        let mut hosts = Hosts::default();
        hosts.claim("shop.*", 0);
        hosts.claim("store.com", 1);
        let found =
            ["www.shop.co.uk", "shop.de", "a.b.store.com", "shop.evil.com", "mystore.com"].map(|host| hosts.find(host));
        assert_eq!(found, [Some(0), Some(0), Some(1), None, None]);
    }

    #[test]
    fn a_star_is_a_suffix_that_a_registry_runs() {
        let mut hosts = Hosts::default();
        hosts.claim("shop.*", 0);
        hosts.claim("github.*", 0);
        for host in ["shop.com.br", "shop.gov.uk", "m.shop.gen.tr", "shop.example", "shop.de."] {
            assert_eq!(hosts.find(host), Some(0), "{host}");
        }
        for host in ["shop.github.io", "shop.pages.dev", "shop.com.de", "shop.or.de", "shop", ""] {
            assert_eq!(hosts.find(host), None, "{host}");
        }
        hosts.claim("shop.github.io", 1);
        assert_eq!(hosts.find("shop.github.io"), Some(1));
    }

    #[cfg(feature = "cli")]
    #[test]
    fn patterns_overlap_where_a_host_fits_both() {
        for other in ["shop.co.uk", "www.shop.de", "Shop.COM", "shop.*", "m.shop.*"] {
            assert!(Hosts::overlap("shop.*", other) && Hosts::overlap(other, "shop.*"), "{other}");
        }
        assert!(Hosts::overlap("shop.de", "www.shop.de") && Hosts::overlap("shop.co.uk", "m.shop.*"));
        for other in ["shop.github.io", "shop.evil.com", "myshop.de", "store.*"] {
            assert!(!Hosts::overlap("shop.*", other), "{other}");
        }
        assert!(!Hosts::overlap("a.shop.de", "b.shop.de") && !Hosts::overlap("shop.de", "shop.fr"));
    }
}
