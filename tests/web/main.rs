//! `muehle serve` over real sockets. `tests/browser` tests the page.
#![cfg(feature = "web")]

mod api;
mod client;
mod guards;
mod limits;
#[path = "../support/mod.rs"]
pub mod support;
