//! A limit on how many requests are worked on at once.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

/// Long enough for a search that was just called off to end.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Each message in the channel is a seat that is taken.
pub struct Seats(Sender<()>, Receiver<()>);

/// Free again when dropped.
pub struct Seat<'a>(&'a Receiver<()>);

impl Seats {
    pub fn new(count: usize) -> Self {
        let (sender, receiver) = bounded(count);
        Self(sender, receiver)
    }

    pub fn take(&self) -> Option<Seat<'_>> {
        self.0.send_timeout((), LONGEST_WAIT).ok().map(|()| Seat(&self.1))
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        // This seat's own message is in the channel, so there is one to take.
        let _ = self.0.recv();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_is_free_again_once_it_is_left() {
        let seats = Seats::new(2);
        let (first, second) = (seats.take(), seats.take());
        assert!(first.is_some() && second.is_some() && seats.take().is_none());
        drop(first);
        assert!(seats.take().is_some());
    }
}
