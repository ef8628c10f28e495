//! The headers and HTTP credentials among the secrets: how they are given, and what of them is masked.

use super::{MIN_CHARS, Secrets};
use crate::driver::privacy::{BLANK, is_distinctive, spellings};
use crate::net::{Header, HostPattern, Login};
use crate::text::secret_names::{Place, is_secret};

impl Secrets {
    /// Sends a header with each request to these hosts, and with no other. The value may hold `{{secret:NAME}}`.
    ///
    /// If it does, or if the name is a credential's, the header is masked in answers, goes only over https or to
    /// loopback, and lets no other site's page read or write with it.
    pub fn add_header(&mut self, hosts: &[HostPattern], name: &str, value: &str) -> Result<(), String> {
        self.add_header_as(hosts, name, value, false)
    }

    /// `is_credential` makes it one whatever its name.
    pub(super) fn add_header_as(
        &mut self,
        hosts: &[HostPattern],
        name: &str,
        value: &str,
        is_credential: bool,
    ) -> Result<(), String> {
        let (is_telling, has_secret) = (is_secret(name.trim(), Place::Address), Self::are_named_in(value));
        let is_credential = is_credential || is_telling || has_secret;
        let header = Header::new(hosts, name, &self.expand_for(value, hosts)?, is_credential)?;
        self.access.headers.push(header);
        if has_secret || !is_credential {
            return Ok(());
        }
        // A page may repeat what follows a scheme such as `Bearer` without it.
        let parts = [Some(value.trim()), value.split_whitespace().nth(1)].into_iter().flatten();
        self.mask(parts.filter(|part| is_telling || is_distinctive(part)))
    }

    /// Answers these hosts' demands for Basic or Digest authentication, over https or on loopback.
    ///
    /// Both texts may hold `{{secret:NAME}}`.
    pub fn add_credentials(&mut self, hosts: &[HostPattern], username: &str, password: &str) -> Result<(), String> {
        let (username, password) = (self.expand_for(username, hosts)?, self.expand_for(password, hosts)?);
        if hosts.is_empty() {
            return Err("credentials need a host".into());
        }
        if username.contains(':') || username.chars().chain(password.chars()).any(char::is_control) {
            return Err("HTTP allows no colon in a username, and no line break in it or in a password".into());
        }
        let login = Login { hosts: hosts.into(), username, password };
        // Some services take a key as the name, with a dummy for a password.
        let is_key = login.password.chars().count() < MIN_CHARS && is_distinctive(&login.username);
        let kept = if is_key { &login.username } else { &login.password };
        self.mask([kept.as_str(), login.encoded().trim_end_matches('=')])?;
        self.access.logins.push(login);
        Ok(())
    }

    /// Masks a page that came without a browser, whose server may repeat what it was sent.
    #[cfg(feature = "cli")]
    pub(crate) fn conceal_fetched(&self, mut page: crate::Snapshot) -> crate::Snapshot {
        if self.access.is_empty() {
            return page;
        }
        page.rewrite(|text| self.conceal(text));
        let headers = page.headers().map(|(name, value)| (name.to_owned(), self.conceal(value).into_owned()));
        let headers: Vec<_> = headers.collect();
        page.set_headers(headers);
        if let Some(address) = page.url().and_then(|address| self.conceal(address).parse().ok()) {
            page.set_address(address);
        }
        page
    }

    /// Puts the values in place of their names, for a text that goes to these hosts.
    fn expand_for(&self, text: &str, hosts: &[HostPattern]) -> Result<String, String> {
        self.expand_if(text, |name, own| match hosts.iter().all(|host| own.iter().any(|own| own.covers(host))) {
            true => Ok(()),
            false => Err(format!("the secret {name} is not for all of these hosts; list them under its own `hosts`")),
        })
    }

    fn mask<'v>(&mut self, values: impl IntoIterator<Item = &'v str>) -> Result<(), String> {
        let values = values.into_iter().filter(|value| value.trim().chars().count() >= MIN_CHARS);
        self.masks.extend(values.flat_map(spellings).map(|spelling| (spelling, BLANK.to_owned())));
        self.build_finder()
    }
}
