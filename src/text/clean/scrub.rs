//! Blanks credentials in logs and error messages.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::secret_names::{Place, endings, whole_names};

/// In each alternative, the one group is what stays.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?xi)
          (://) [^/\s"?\#]+ @
        | ( [?&\#;] (?: [a-z0-9_.-]* ENDINGS | WHOLE ) = ) [^&\s"'`\#\\]+
        | ( (?-u:\b) (?: bearer | authorization:\x20basic ) \x20 ) [a-z0-9._~+/=-]{8,}
        | ( /devtools/browser/ ) [a-z0-9-]+
        | (?-u:\b) () (?-i: eyJ[\w-]{8,}\.[\w-]+\.[\w-]* | (?: sk|pk|rk|ghp|gho|xox[abp] ) [-_] [\w-]{16,} | AKIA[0-9A-Z]{16} )"#;
    let pattern = pattern.replace("ENDINGS", &endings(Place::Address)).replace("WHOLE", &whole_names(Place::Address));
    Regex::new(&pattern).expect("the pattern is valid")
});

/// Blanks passwords in addresses, query values with telling names, bearer tokens and well-known key formats.
pub fn scrub(text: &str) -> Cow<'_, str> {
    CREDENTIAL.replace_all(text, |found: &Captures| {
        let kept = found.iter().skip(1).flatten().next().map_or("", |kept| kept.as_str());
        format!("{kept}***{}", if kept == "://" { "@" } else { "" })
    })
}

#[cfg(test)]
mod tests {
    use super::scrub;

    #[test]
    fn credentials_go_and_the_rest_stays() {
        assert_eq!(
            scrub("at wss://me:p@ss@a.test/x?q=coat&apiKey=abc#top"),
            "at wss://***@a.test/x?q=coat&apiKey=***#top"
        );
        assert_eq!(
            scrub("Bearer abcdefgh.1 or eyJhbGciOiJ9.e30.c2ln or sk-abcdefghijklmnopq"),
            "Bearer *** or *** or ***"
        );
        assert_eq!(scrub("/pay?cvv=737&pin=1234&spin=2"), "/pay?cvv=***&pin=***&spin=2");
        assert_eq!(scrub("https://a.test/@me?keyword=2 task-list"), "https://a.test/@me?keyword=2 task-list");
    }
}
