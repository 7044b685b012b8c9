//! `--option`, for every command that starts an engine.

use crate::protocol::{Fault, Options};

#[derive(clap::Args)]
pub struct Presets {
    /// Set an engine option, such as Rules=standard or Hash=256; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
}

impl Presets {
    pub fn options(&self) -> Result<Options, Fault> {
        let mut options = Options::default();
        self.options.iter().try_for_each(|(name, value)| options.set(name, value))?;
        Ok(options)
    }

    #[cfg(feature = "web")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|(name, _)| name.as_str())
    }
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}
