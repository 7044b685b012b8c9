//! A refusal in parts, so that the page can word it in its own language.

use serde::Serialize;

use crate::notation::{self, Notation};

#[derive(Serialize)]
pub struct RefusalParts {
    code: &'static str,
    details: Vec<String>,
    /// In English, for a code that the page has no words for.
    text: String,
    ply: Option<usize>,
}

impl RefusalParts {
    pub fn new(code: &'static str, details: Vec<String>, text: impl ToString) -> Self {
        Self { code, details, text: text.to_string(), ply: None }
    }

    pub fn other(text: String) -> Self {
        Self::new("other", Vec::new(), text)
    }
}

impl From<notation::Refusal> for RefusalParts {
    fn from(refusal: notation::Refusal) -> Self {
        let (code, details) = refusal.reason.code(Notation::Grid);
        Self { ply: refusal.move_number, ..Self::new(code, details, refusal) }
    }
}
