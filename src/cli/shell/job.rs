//! What a command, or one step of `do`, comes to.

use crate::shell::Order;

pub enum Job {
    Call(Order),
    /// A call on an address that is opened first, in a browser of its own unless a session is named.
    Aside {
        url: String,
        order: Order,
    },
    Close,
}

impl Job {
    pub fn within(mut self, timeout: Option<u32>) -> Self {
        if let Self::Call(order) | Self::Aside { order, .. } = &mut self {
            order.timeout = timeout;
        }
        self
    }
}
