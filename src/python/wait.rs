//! Waiting for another thread without the GIL.

use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError};
use pyo3::prelude::*;

/// Python runs its signal handlers only when it is asked to, so Ctrl-C takes this long at most.
const SIGNAL_POLL: Duration = Duration::from_millis(20);

/// The next message, `None` if the sender has gone, or what a signal handler raises meanwhile.
pub fn receive<T: Send>(py: Python<'_>, receiver: &Receiver<T>) -> PyResult<Option<T>> {
    loop {
        py.check_signals()?;
        match py.detach(|| receiver.recv_timeout(SIGNAL_POLL)) {
            Err(RecvTimeoutError::Timeout) => {}
            message => return Ok(message.ok()),
        }
    }
}
