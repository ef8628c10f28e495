//! How the programs behave on the network. As a proxy, a server on loopback plays the public sites.

mod access;
mod batches;
pub mod certificates;
#[cfg(all(unix, feature = "lightpanda"))]
pub mod engines;
mod plain;
mod proxies;
mod sheets;
