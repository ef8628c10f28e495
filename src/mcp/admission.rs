//! What a transport knows of a call as it arrives, and hands on to the task that runs it.

use std::sync::Arc;

use rmcp::model::Extensions;

use super::line::Turn;
#[cfg(feature = "http")]
use super::sessions::{Owner, Seat};

pub enum Admission {
    /// The call works in the server's own session.
    Own(Turn),
    /// It works in the session that its request named.
    #[cfg(feature = "http")]
    Seated(Turn, Arc<Seat>),
    /// Its arguments name the session. The turn is among all calls of its owner, and only for finding that.
    #[cfg(feature = "http")]
    ByHandle(Turn, Owner),
}

impl Admission {
    /// The form in which it travels among a request's extensions, which hold only what can be cloned.
    pub fn packed(self) -> Arc<Self> {
        Arc::new(self)
    }

    pub fn unpack(extensions: &mut Extensions) -> Option<Self> {
        #[cfg(feature = "http")]
        if let Some(head) = extensions.get_mut::<axum::http::request::Parts>() {
            return head.extensions.remove::<Arc<Self>>().and_then(Arc::into_inner);
        }
        extensions.remove::<Arc<Self>>().and_then(Arc::into_inner)
    }
}
