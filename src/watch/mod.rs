//! Tells what changed on pages since they were last read.
