//! Learns expressions from values that pages are known to have.
