//! Why an address was refused or could not be reached.

/// A refusal or a network failure. It names hosts but never a path or query, where tokens live.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is its variant's description")]
pub enum NetError {
    #[error("`{scheme}:` addresses are refused; give an http or https address")]
    Scheme { scheme: String },
    #[error("{host} is a private or loopback address, which is refused; start pagelens with --allow-local to open it")]
    Local { host: String },
    #[error("{host} is a link-local, cloud metadata or reserved address, which is always refused")]
    Shut { host: String },
    #[error("port {port} of this machine controls the browser, and is always refused")]
    ControlPort { port: u16 },
    #[error("{host} is refused by --deny-host")]
    Denied { host: String },
    #[error("{host} is refused because no --allow-host names it")]
    NotAllowed { host: String },
    #[error("robots.txt of {host} disallows this page; start pagelens with --ignore-robots to open it anyway")]
    Robots { host: String },
    #[error(
        "robots.txt of {host} could not be read ({cause}), so a crawler must stay out; \
         try later, or start pagelens with --ignore-robots"
    )]
    RobotsUnreadable { host: String, cause: String },
    #[error("the address leads to one of {host} that is outside the crawl")]
    OutOfScope { host: String },
    #[error("cannot find the host {host} ({cause}); check its spelling and your connection")]
    Unresolved { host: String, cause: String },
    #[error("cannot reach {host} ({cause}); check the address, or try later")]
    Unreachable { host: String, cause: String },
    #[error(
        "cannot reach {host} through the proxy ({cause}); check --proxy, or else HTTPS_PROXY, HTTP_PROXY and ALL_PROXY"
    )]
    Proxy { host: String, cause: String },
    #[error(
        "the certificate of {host} is refused ({cause}); it must be in date, name that host, and come from an \
         authority of the system or of --ca-cert FILE"
    )]
    Certificate { host: String, cause: String },
    #[error("{host} refused the credentials that --secrets has for it (status 401); have the user correct them")]
    Credentials { host: String },
    #[error("{host} wants credentials (status 401), and they are sent only over https; open the https address")]
    CredentialsInClear { host: String },
    #[error("{host} wants Digest authentication, which only the browser does; leave out --no-browser")]
    Digest { host: String },
    #[error(
        "{host} limits the rate of requests, and was not asked again; try in {seconds} s, or raise --timeout to wait"
    )]
    Busy { host: String, seconds: u64 },
    #[error("{host} gave no whole answer within {seconds} s; try later, or raise --timeout")]
    Late { host: String, seconds: u64 },
    #[error("the answer of {host} was cut short after {bytes} bytes ({cause}), so none of it is read; try again")]
    CutShort { host: String, bytes: usize, cause: String },
    #[error("the page is larger than the limit of {limit} bytes; raise it with --max-bytes")]
    TooLarge { limit: usize },
    #[error("cannot set up the network ({cause}); check that this process may listen on 127.0.0.1")]
    Setup { cause: String },
}

impl NetError {
    /// Whether pagelens chose not to go there, as opposed to having tried and failed.
    pub fn is_refusal(&self) -> bool {
        use NetError::*;
        matches!(
            self,
            Scheme { .. }
                | Local { .. }
                | Shut { .. }
                | ControlPort { .. }
                | Denied { .. }
                | NotAllowed { .. }
                | Robots { .. }
                | RobotsUnreadable { .. }
                | OutOfScope { .. }
        )
    }
}

/// The innermost error, which is the one that says what happened.
pub fn root_cause(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
