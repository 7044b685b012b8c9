//! The engine's faults in parts, so that the page can word them in its own language.

use serde::Serialize;

use crate::notation::Notation;
use crate::protocol::Fault;

#[derive(Serialize)]
pub struct Refusal {
    code: &'static str,
    details: Vec<String>,
    /// In English, for a code that the page has no words for.
    text: String,
    ply: Option<usize>,
}

impl From<&Fault> for Refusal {
    fn from(fault: &Fault) -> Self {
        let ((code, details), ply) = match fault {
            Fault::Game(refusal) => (refusal.reason.code(Notation::Grid), refusal.move_number),
            Fault::Dialogue(..) => (("other", vec![]), None),
        };
        Self { code, details, text: fault.to_string(), ply }
    }
}
