//! A request to stop that wakes every waiting thread at once.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};

use crossbeam_channel::{Receiver, Sender, TryRecvError};

/// The exit status after Ctrl-C, as shells report it.
pub const INTERRUPTED: u8 = 130;

/// Its clones share one request. It is a channel that never carries a message, only its end.
#[derive(Clone)]
pub struct Stop {
    keep_going: Arc<Mutex<Option<Sender<Infallible>>>>,
    /// Becomes ready when the stop is requested.
    pub signal: Receiver<Infallible>,
}

impl Stop {
    /// A stop that Ctrl-C requests. A second Ctrl-C ends the program at once.
    pub fn on_interrupt() -> anyhow::Result<Self> {
        let (sender, signal) = crossbeam_channel::bounded(1);
        let stop = Self { keep_going: Arc::new(Mutex::new(Some(sender))), signal };
        let shared = stop.clone();
        ctrlc::set_handler(move || {
            if shared.is_requested() {
                std::process::exit(INTERRUPTED.into());
            }
            shared.request();
        })?;
        Ok(stop)
    }

    pub fn request(&self) {
        if let Ok(mut sender) = self.keep_going.lock() {
            *sender = None;
        }
    }

    pub fn is_requested(&self) -> bool {
        self.signal.try_recv() == Err(TryRecvError::Disconnected)
    }
}
