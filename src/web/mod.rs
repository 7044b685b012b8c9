//! The board in the browser: the page, its requests, and the two ways to answer them.
//!
//! No game is kept here. Each tab holds its own and sends it with every request, so tabs cannot
//! disturb each other, and a reload or a restart of the server loses nothing.

pub mod api;
#[cfg(not(target_family = "wasm"))]
mod guard;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(target_family = "wasm")]
mod wasm;
