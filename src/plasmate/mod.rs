//! `pagelens mcp`: the MCP tools that Plasmate's SDKs call, with their names, arguments and answers.

mod arguments;
mod fit;
mod narrow;
mod pages;
mod sdk;
mod server;
mod tools;

pub use server::serve_stdio;
pub use tools::Setup;
