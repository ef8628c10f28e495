//! Data from a page: by a schema, by expressions, by examples, and its tables.

#[cfg(feature = "cli")]
mod examples;
mod expressions;
mod schema;
mod tables;
