//! What an engine's words run: a program, and maybe a script.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow};

/// Programs whose name says nothing of the engine that they run.
const LAUNCHERS: &str = "bash bun deno dotnet env java julia lua luajit mono nice node perl php \
                         powershell pwsh py pypy python rscript ruby sh timeout uv wine zsh";
/// What `python -m` and `java` add to their argument.
const IMPLIED_ENDINGS: [&str; 3] = ["", ".py", ".class"];
/// Files that an engine writes rather than runs.
const OUTPUT_ENDINGS: [&str; 3] = [".log", ".out", ".txt"];

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub command: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    /// Whether that folder holds this engine and no other.
    pub owns_folder: bool,
}

impl Program {
    pub(super) fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// A relative path starts at `dir`. A bare name is looked up there, if given, and in `PATH`.
    pub(super) fn file(&self) -> PathBuf {
        let in_folder = self.folder().join(&self.command);
        let in_folder = std::path::absolute(&in_folder).unwrap_or(in_folder);
        let is_bare = Path::new(&self.command).components().count() == 1;
        if is_bare && self.folder.is_none() {
            return which::which(&self.command).unwrap_or_else(|_| self.command.clone().into());
        }
        let on_path = || which::which(&self.command).ok().filter(|_| is_bare);
        which::which(&in_folder).ok().or_else(on_path).unwrap_or(in_folder)
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(self.file());
        command.args(&self.arguments).current_dir(self.folder());
        command
    }

    /// The first file among the arguments, also within one, as after `sh -c`.
    pub fn script(&self) -> Option<PathBuf> {
        let words =
            self.arguments.iter().flat_map(|one| [&**one].into_iter().chain(one.split(' ')));
        words
            .filter(|word| !OUTPUT_ENDINGS.iter().any(|ending| word.ends_with(ending)))
            .flat_map(|word| {
                IMPLIED_ENDINGS.map(|ending| self.folder().join(format!("{word}{ending}")))
            })
            .find(|file| file.is_file())
    }

    /// The program's name, or that of the script which it runs.
    pub(super) fn name(&self) -> String {
        let script = self.script().filter(|_| is_launcher(&self.command));
        stem(&script.unwrap_or_else(|| self.command.clone().into()))
    }

    /// Why the program did not start, with the words that the user may have meant.
    pub(super) fn explain(&self, error: io::Error) -> anyhow::Error {
        let command = &self.command;
        let hint = match command.split_once(' ') {
            _ if !self.folder().is_dir() => "; that folder does not exist".to_owned(),
            _ if self.folder().join(command).is_file() => format!(
                "; give an executable as cmd=./{0}, and a script as in cmd=python3 arg={0}",
                command.trim_start_matches("./")
            ),
            Some((program, rest)) => format!("; give arguments apart: cmd={program} args='{rest}'"),
            None => String::new(),
        };
        let place = self.folder.as_ref().map(|folder| format!(" in {}", folder.display()));
        anyhow!("cannot run {command}{}: {error}{hint}", place.unwrap_or_default())
    }
}

pub(super) fn stem(file: &Path) -> String {
    file.file_stem().map_or("engine".into(), |stem| stem.to_string_lossy().trim().to_owned())
}

pub fn is_launcher(command: &str) -> bool {
    let stem = stem(Path::new(command));
    let versionless = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    LAUNCHERS.split(' ').any(|name| name.eq_ignore_ascii_case(versionless))
}

/// Whether `file` has one of `endings`, among which `-` stands for none.
pub(super) fn ends_in(file: &Path, endings: &str) -> bool {
    let own = file.extension().unwrap_or("-".as_ref());
    endings.split(' ').any(|ending| own.eq_ignore_ascii_case(ending))
}

/// Some disks call every file executable, so the ending must fit too.
pub(super) fn is_program(file: &Path) -> bool {
    ends_in(file, "- exe bat cmd out")
        && std::path::absolute(file).is_ok_and(|it| which::which(it).is_ok())
}

/// Splits as a shell does. In the paths of Windows a backslash is no escape.
pub(super) fn split_arguments(text: &str, keeps_backslashes: bool) -> Result<Vec<String>> {
    // No word holds a control character, so one can stand in.
    let hidden = if keeps_backslashes { text.replace('\\', "\u{1}") } else { text.to_owned() };
    let words = shlex::split(&hidden).context("a quote is not closed")?;
    Ok(words.iter().map(|word| word.replace('\u{1}', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_paths_of_windows_stay_as_typed() {
        let typed = r#"--option TablePath=C:\tables\x "C:\my files\" \\server\share 'a\b'"#;
        let words =
            ["--option", r"TablePath=C:\tables\x", r"C:\my files\", r"\\server\share", r"a\b"];
        assert_eq!(split_arguments(typed, true).unwrap(), words);
        assert_eq!(split_arguments(r"my\ bot", false).unwrap(), ["my bot"]);
    }
}
