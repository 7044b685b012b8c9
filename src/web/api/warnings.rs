//! What the engines go on without, such as a damaged table, told to whoever started the server.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use crate::protocol::Fault;

/// Each request's engine meets the same faults anew, so each is printed once.
#[derive(Default)]
pub struct Warnings(Mutex<HashSet<String>>);

impl Warnings {
    pub fn report(&self, fault: &Fault) {
        if self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(fault.to_string()) {
            // The game matters more than the warning, so a closed stderr stops nothing.
            writeln!(io::stderr(), "muehle: {fault}").ok();
        }
    }
}
