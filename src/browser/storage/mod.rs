//! Cookies and web storage: read, written, and carried from one context to another.

mod logins;
#[cfg(feature = "storage")]
mod state;
#[cfg(feature = "storage")]
mod stores;

pub use logins::{copy_session_storage, origins};
#[cfg(feature = "storage")]
pub use state::{SameSite, StorageState, StoredCookie};
#[cfg(feature = "storage")]
pub use stores::WebStorage;
