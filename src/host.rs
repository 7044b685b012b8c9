//! What WebAssembly has from its host instead of a system: the time, and large files.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use web_time::Instant;

/// Starts its bytes at a cache line.
#[repr(align(64))]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

/// The bytes of a file beside the source. The static site starts without one that is `fetched`, and it
/// is empty until the page has fetched it.
macro_rules! embedded_bytes {
    ($path:literal) => {{
        static BYTES: &$crate::host::Aligned<[u8]> = &$crate::host::Aligned(*include_bytes!($path));
        &BYTES.0
    }};
    ($path:literal, fetched) => {{
        #[cfg(all(target_family = "wasm", feature = "web"))]
        let bytes: &'static [u8] =
            $crate::host::FETCHED.with_borrow(|it| it.get($path).copied().unwrap_or_default());
        #[cfg(not(all(target_family = "wasm", feature = "web")))]
        let bytes: &'static [u8] = $crate::host::embedded_bytes!($path);
        bytes
    }};
}
pub(crate) use embedded_bytes;

#[cfg(target_family = "wasm")]
thread_local! {
    /// The marked files that have come, by their paths.
    pub static FETCHED: std::cell::RefCell<std::collections::HashMap<String, &'static [u8]>> = Default::default();
}
