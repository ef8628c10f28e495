//! The way to a browser that runs already: by its address, or by what it has written in its folder.

mod address;
mod folders;
mod header;
mod line;
mod port_file;

use std::path::PathBuf;

pub use header::CdpHeader;

use crate::browser::protocol::Connection;
use crate::browser::{Error, Result};
use crate::net::NetOptions;

pub enum Remote {
    At {
        address: String,
        headers: Vec<CdpHeader>,
    },
    /// The one that the person has open, with its data in this folder or else in a usual one.
    Open {
        folder: Option<PathBuf>,
    },
}

impl Remote {
    /// May take minutes, since a browser can ask its person first.
    pub(super) async fn connect(&self, net: &NetOptions) -> Result<Connection> {
        let client = line::client(net).map_err(Error::Attach)?;
        match self {
            Self::At { address, headers } => address::connect(client, address, headers).await,
            Self::Open { folder } => port_file::connect(client, folder.as_deref()).await,
        }
        .map_err(Error::Attach)
    }
}
