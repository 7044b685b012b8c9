//! What the static site's worker calls. wasm-bindgen writes the glue and its types.

use std::cell::RefCell;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use super::api::Api;
use crate::engine::bench;
use crate::eval::network::{NINE, Network};
use crate::{Control, Rules, Settings, host};

thread_local! {
    static API: RefCell<Api> = RefCell::default();
}

/// This target has no source of chance of its own.
#[wasm_bindgen]
pub fn seed(seed: u32) {
    fastrand::seed(seed.into());
}

/// Takes a file that the engine has started without.
#[wasm_bindgen]
pub fn supply(path: String, bytes: Vec<u8>) {
    host::FETCHED.with_borrow_mut(|files| files.insert(path, bytes.leak()));
    // The engines remember what they lack.
    API.take();
}

/// The JSON that answers a request. A refusal is thrown as a string.
#[wasm_bindgen]
pub fn answer(route: &str, body: &[u8]) -> Result<String, String> {
    let answer = match route {
        "needs" => Ok(needs(String::from_utf8_lossy(body).parse().unwrap_or_default())),
        "bench" => serde_json::from_slice(body).map(measure).map_err(Into::into),
        _ => API.with_borrow(|api| api.answer(route, body, &Control::default())),
    };
    answer.map_err(|error| error.to_string())
}

/// The files that the engine reads under `rules`, and starts without.
fn needs(rules: Rules) -> String {
    let network = Vec::from_iter(Some(Network::nearest(rules).path).filter(|&it| it != NINE.path));
    json!({"network": network, "values": crate::tables::bundles_for(rules)}).to_string()
}

/// What `muehle bench` does.
fn measure(depth: u32) -> String {
    let all: Vec<_> = bench(Rules::HOUSE, depth, &Settings::default()).flatten().collect();
    let seconds: f64 = all.iter().map(|work| work.time.as_secs_f64()).sum();
    json!({"nodes": all.iter().map(|work| work.nodes).sum::<u64>(), "seconds": seconds}).to_string()
}
