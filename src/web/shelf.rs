//! The page's games on disk, as a browser's own storage is another one for each port.
//!
//! Each is a file `ID.json` with the page's entry, whose version and meaning are the page's.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use serde::de::IgnoredAny;

use crate::files::Output;

const LONGEST_ID: usize = 40;
const START: &str = r#"{"version":"#;

pub struct Shelf(pub PathBuf);

impl Shelf {
    /// One JSON object with every entry under its id. A damaged file is left out, and left alone.
    pub fn read(&self) -> io::Result<String> {
        let files = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok("{}".into()),
            files => files?,
        };
        let member = |file: fs::DirEntry| {
            let name = file.file_name().into_string().ok()?;
            let id = name.strip_suffix(".json").filter(|id| is_id(id))?;
            let entry = fs::read_to_string(file.path()).ok().filter(|text| is_entry(text))?;
            Some(format!("\"{id}\":{entry}"))
        };
        Ok(format!("{{{}}}", Vec::from_iter(files.flatten().filter_map(member)).join(",")))
    }

    pub fn write(&self, id: &str, entry: &[u8]) -> io::Result<()> {
        if !is_id(id) || !str::from_utf8(entry).is_ok_and(is_entry) {
            return Err(io::Error::new(ErrorKind::InvalidInput, "that is no game of the page"));
        }
        fs::create_dir_all(&self.0)?;
        let path = self.0.join(format!("{id}.json"));
        Output::to(&path).ours_if(&|head| head.starts_with(START)).write(|it| it.write_all(entry))
    }
}

fn is_id(id: &str) -> bool {
    (1..=LONGEST_ID).contains(&id.len()) && id.bytes().all(|it| matches!(it, b'0'..=b'9' | b'-'))
}

fn is_entry(text: &str) -> bool {
    text.starts_with(START) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}
