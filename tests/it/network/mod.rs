//! How the programs behave on the network. As a proxy, a server on loopback plays the public sites.

mod access;
mod batches;
pub mod certificates;
mod plain;
mod proxies;
mod sheets;
