//! What WebAssembly has from its host instead of a system: the time, and large files.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use clock::Instant;

/// Starts its bytes at a cache line.
#[repr(align(64))]
pub struct Aligned<Bytes: ?Sized>(pub Bytes);

/// The bytes of a file beside the source. If a place is named, the static site starts without
/// them, and they are empty until its page has put them there.
macro_rules! embedded_bytes {
    ($path:literal) => {{
        static BYTES: &$crate::host::Aligned<[u8]> = &$crate::host::Aligned(*include_bytes!($path));
        &BYTES.0
    }};
    ($path:literal, $place:ident) => {{
        #[cfg(all(target_family = "wasm", feature = "web"))]
        let bytes: &'static [u8] = $crate::host::$place.get().map_or(&[], Vec::as_slice);
        #[cfg(not(all(target_family = "wasm", feature = "web")))]
        let bytes: &'static [u8] = $crate::host::embedded_bytes!($path);
        bytes
    }};
}
pub(crate) use embedded_bytes;

#[cfg(target_family = "wasm")]
pub static VALUES: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();
#[cfg(target_family = "wasm")]
pub static TWELVE_NETWORK: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();

#[cfg(target_family = "wasm")]
mod clock {
    use std::time::Duration;

    #[link(wasm_import_module = "muehle")]
    unsafe extern "C" {
        /// Milliseconds since any fixed moment, as from `performance.now()`.
        safe fn now() -> f64;
    }

    /// The part of [`std::time::Instant`] that the search uses.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((now() * 1000.0) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }
    }
}
