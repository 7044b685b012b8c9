//! The board in the browser: the page, its requests, and the two ways to answer them.
//!
//! Each tab holds its own game and sends it with every request, so tabs cannot
//! disturb each other, and a reload or a restart of the server loses nothing.

pub mod api;
#[cfg(not(target_family = "wasm"))]
mod guard;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(not(target_family = "wasm"))]
pub mod shelf;
#[cfg(target_family = "wasm")]
mod wasm;
