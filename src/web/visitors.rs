//! Bounds the open connections, and with them the threads and the memory for requests.

use std::net::{Shutdown, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const MAX_CONNECTIONS: usize = 32;
/// How long a newcomer waits for room before a connection is closed for it.
const GRACE: Duration = Duration::from_millis(20);

/// The open connections.
#[derive(Default)]
pub struct Visitors(Arc<Register>);

#[derive(Default)]
struct Register {
    /// The oldest first.
    open: Mutex<Vec<Arc<Visitor>>>,
    departure: Condvar,
}

struct Visitor {
    stream: TcpStream,
    /// Set while the server works for the client instead of waiting for it.
    busy: AtomicBool,
}

/// A connection's place among the [`Visitors`], which it leaves when dropped.
pub struct Visit {
    visitor: Arc<Visitor>,
    register: Arc<Register>,
}

impl Visitors {
    /// Waits for room. The oldest connection that keeps the server waiting has to make it, so
    /// stalled clients cannot lock the player out.
    pub fn admit(&self, stream: TcpStream) -> Visit {
        let is_full = |open: &mut Vec<_>| open.len() >= MAX_CONNECTIONS;
        let mut open = self.0.lock();
        while is_full(&mut open) {
            let waited = self.0.departure.wait_timeout_while(open, GRACE, is_full);
            (open, _) = waited.unwrap_or_else(PoisonError::into_inner);
            if is_full(&mut open)
                && let Some(idler) = open.iter().find(|open| !open.busy.load(Ordering::Relaxed))
            {
                // This fails only if the connection is closed already.
                let _ = idler.stream.shutdown(Shutdown::Both);
            }
        }
        let visitor = Arc::new(Visitor { stream, busy: AtomicBool::new(false) });
        open.push(Arc::clone(&visitor));
        Visit { visitor, register: Arc::clone(&self.0) }
    }
}

impl Register {
    fn lock(&self) -> MutexGuard<'_, Vec<Arc<Visitor>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Visit {
    pub fn stream(&self) -> &TcpStream {
        &self.visitor.stream
    }

    /// Runs `work`, during which the connection is not closed for another.
    pub fn while_busy<T>(&self, work: impl FnOnce() -> T) -> T {
        self.visitor.busy.store(true, Ordering::Relaxed);
        let result = work();
        self.visitor.busy.store(false, Ordering::Relaxed);
        result
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.register.lock().retain(|open| !Arc::ptr_eq(open, &self.visitor));
        self.register.departure.notify_one();
    }
}
