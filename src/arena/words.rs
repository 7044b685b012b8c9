//! The `key=value` words that `--engine`, `--openings` and `--sprt` take.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail, ensure};

/// One `key=value`.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub key: &'a str,
    pub value: &'a str,
}

/// Hands each word to `apply`, and names the word in any error.
pub fn for_each(
    words: &[impl AsRef<str>],
    mut apply: impl FnMut(Word) -> Result<()>,
) -> Result<()> {
    words.iter().map(AsRef::as_ref).try_for_each(|text| {
        // A tag in the PGN could not keep these.
        let breaks_a_line = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        ensure!(!text.contains(breaks_a_line), "{text:?} holds a control character");
        let Some((key, value)) = text.split_once('=') else {
            bail!("expected KEY=VALUE, found {text:?}");
        };
        apply(Word { key, value }).with_context(|| text.to_owned())
    })
}

impl Word<'_> {
    pub fn number(&self) -> Result<f64> {
        let number = self.value.parse::<f64>().ok().filter(|number| number.is_finite());
        number.context("expected a number, like 0.5")
    }

    /// A whole number of at least `least`.
    pub fn count<T: FromStr + PartialOrd + From<u8>>(&self, least: u8) -> Result<T> {
        let count = self.value.parse().ok().filter(|count| *count >= T::from(least));
        count.with_context(|| format!("expected a whole number from {least}"))
    }

    /// The variant that the value names, in any letter case.
    pub fn variant<T: strum::VariantArray + ToString + Copy>(&self) -> Result<T> {
        self.choice(&Vec::from_iter(T::VARIANTS.iter().map(|&one| (one.to_string(), one))))
    }

    /// What the value stands for among `choices`, in any letter case.
    pub fn choice<T: Copy>(&self, choices: &[(impl AsRef<str>, T)]) -> Result<T> {
        let chosen =
            choices.iter().find(|(name, _)| name.as_ref().eq_ignore_ascii_case(self.value));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|(name, _)| name.as_ref()).collect();
            anyhow!("choose one of {}", names.join(", "))
        })
    }
}
