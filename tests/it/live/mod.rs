//! End-to-end tests in real Chromium, through a real MCP client.

mod acting;
mod application;
mod attach;
mod authoring;
#[cfg(feature = "awp")]
mod awp;
mod barriers;
mod cart;
mod cases;
#[cfg(feature = "cdp")]
mod cdp;
mod changes;
pub mod client;
mod clients;
mod commands;
mod consent;
mod controls;
mod downloads;
mod editors;
mod emulation;
mod extracting;
mod faults;
mod faulty_site;
mod form_values;
mod frameworks;
mod gestures;
mod guards;
#[cfg(feature = "heal")]
mod healing;
#[cfg(feature = "http")]
mod hosting;
#[cfg(feature = "inspect")]
mod inspect;
mod leaving;
mod library;
mod lifecycle;
mod looking;
mod names;
mod node_red;
#[cfg(feature = "plans")]
mod plans;
#[cfg(all(unix, feature = "plasmate"))]
mod plasmate;
mod privacy;
mod random_faults;
mod read_back;
mod reading;
mod recycling;
mod refs;
mod saving;
#[cfg(target_os = "linux")]
mod shell;
mod shop;
pub mod site;
#[cfg(feature = "storage")]
mod storage;
mod structure;
mod tabs;
mod toggling;
mod unawaited;
mod undeclared;
mod waiting;
#[cfg(feature = "plans")]
mod watch;
