//! Ties a child and its children to our own life, through a job that ends with its last handle.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};

use win32job::{ExtendedLimitInfo, Job};

/// Keeps the console's Ctrl-C from the child, where it would pass for a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

pub struct Guard(Option<Job>);

impl Guard {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let mut limits = ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            log::warn!("an engine may outlive the match: {error}");
        }
        Ok((Self(Some(job)), child))
    }

    pub fn kill_all(&mut self) {
        drop(self.0.take());
    }
}

/// Whether the process was told to end, and did not fail by itself.
pub fn was_terminated(status: ExitStatus) -> bool {
    status.code().map(i32::cast_unsigned) == Some(STATUS_CONTROL_C_EXIT)
}
