//! What the static site's worker calls. `site/worker.js` is the other side.
//!
//! One buffer carries both ways: in goes a route, a line break and the body, and out comes an
//! HTTP status, a line break and the answer.

use std::cell::RefCell;

use serde_json::json;

use super::api::Api;
use crate::engine::bench;
use crate::{Control, Rules, Settings, host};

thread_local! {
    static API: RefCell<Api> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// This target has no source of chance of its own.
#[unsafe(no_mangle)]
extern "C" fn muehle_seed(seed: u32) {
    fastrand::seed(seed.into());
}

/// Makes the buffer `length` bytes long, and tells where it is.
#[unsafe(no_mangle)]
extern "C" fn muehle_buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer by its answer, and returns the length of that.
#[unsafe(no_mangle)]
extern "C" fn muehle_answer() -> usize {
    let request = BUFFER.take();
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let route = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let body = parts.next().unwrap_or_default();
    let answer = match route.split_once(' ').unwrap_or((&route, "")) {
        ("data", path) => {
            host::FETCHED.with_borrow_mut(|files| files.insert(path.into(), body.to_vec().leak()));
            // The engines remember what they lack.
            API.take();
            Ok(String::new())
        }
        ("needs", _) => Ok(needs(String::from_utf8_lossy(body).parse().unwrap_or_default())),
        ("bench", _) => serde_json::from_slice(body).map(measure).map_err(Into::into),
        _ => API.with_borrow(|api| api.answer(&route, body, &Control::default())),
    };
    let text = answer.map_or_else(|error| format!("400\n{error}"), |json| format!("200\n{json}"));
    let length = text.len();
    BUFFER.set(text.into_bytes());
    length
}

/// The files that the engine reads under `rules`, and starts without.
fn needs(rules: Rules) -> String {
    let network = Vec::from_iter(rules.has_diagonals().then_some("twelve.bin"));
    json!({"network": network, "values": crate::tables::bundles_for(rules)}).to_string()
}

/// What `muehle bench` does.
fn measure(depth: u32) -> String {
    let all: Vec<_> = bench(Rules::HOUSE, depth, &Settings::default()).flatten().collect();
    let seconds: f64 = all.iter().map(|work| work.time.as_secs_f64()).sum();
    json!({"nodes": all.iter().map(|work| work.nodes).sum::<u64>(), "seconds": seconds}).to_string()
}
