//! The files that a user names. What is written is whole or absent, and costs no other data.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use same_file::Handle;

/// So much of a file's beginning tells whether it is ours.
const HEAD: u64 = 4096;

/// Opens an input. It must not be where standard output goes, or it would never end.
pub fn open(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    let (source, handle): (Box<dyn Read + Send>, _) = match path {
        _ if path == Path::new("-") => (Box::new(io::stdin()), regular(Handle::stdin())),
        _ if path.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        _ => (Box::new(File::open(path)?), handle(path)),
    };
    if handle.is_some() && handle == regular(Handle::stdout()) {
        return Err(io::Error::other("the output goes to this file"));
    }
    Ok(source)
}

pub fn is_standard_output(path: &Path) -> bool {
    handle(path).is_some_and(|file| Some(file) == regular(Handle::stdout()))
}

/// Only of a regular file, as opening a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// A terminal is rightly both input and output.
fn regular(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// A file to write. It must be new, empty or ours. Every error names it.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    path: &'a Path,
    is_ours: &'a dyn Fn(&str) -> bool,
    is_spared: bool,
}

impl<'a> Output<'a> {
    pub fn to(path: &'a Path) -> Self {
        Self { path, is_ours: &|_| false, is_spared: false }
    }

    /// Allows a file whose beginning passes `test`.
    pub fn ours_if(self, test: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_ours: test, ..self }
    }

    /// Refuses the command's inputs and other outputs, by whatever name or link. `-` is stdin.
    pub fn sparing(mut self, others: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let own = handle(self.path);
        let place = |path: &Path| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        };
        self.is_spared |= others.into_iter().any(|other| match (other.as_ref(), &own) {
            (other, Some(_)) if other == Path::new("-") => own == regular(Handle::stdin()),
            (other, Some(_)) => own == handle(other),
            (other, None) => place(other).is_some() && place(other) == place(self.path),
        });
        self
    }

    /// What [`Self::write`] and [`Self::append`] ask first; worth asking before long work too.
    pub fn check(self) -> io::Result<()> {
        self.named(self.allow())
    }

    /// Writes beside the file and then takes its place, so that a failure leaves all as it was.
    pub fn write(self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let fill = |file: &File| {
            let mut file = BufWriter::new(file);
            contents(&mut file).and_then(|()| file.flush())
        };
        if self.is_stream() {
            let stream = self.append()?;
            return self.named(fill(&stream));
        }
        self.named(self.allow().and_then(|()| {
            // A link stays, and leads to the new contents.
            let path = self.path.canonicalize().unwrap_or_else(|_| self.path.to_owned());
            let (folder, old) = (path.parent().unwrap_or(&path), fs::metadata(&path).ok());
            let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
            old.map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
            fill(draft.as_file())?;
            draft.as_file().sync_all()?;
            self.allow()?;
            Ok(draft.persist(path).map(drop)?)
        }))
    }

    /// For a log or a journal, which is of use however far it has come.
    pub fn append(self) -> io::Result<File> {
        let open = |()| File::options().append(true).create(true).open(self.path);
        self.named(self.allow().and_then(open))
    }

    /// A pipe, a device, or a name such as `/dev/stdout`.
    fn is_stream(self) -> bool {
        ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|name| self.path.starts_with(name))
            || fs::metadata(self.path).is_ok_and(|file| !file.is_file() && !file.is_dir())
    }

    fn allow(self) -> io::Result<()> {
        let refuse = |cause: &str| Err(io::Error::new(io::ErrorKind::AlreadyExists, cause));
        if self.is_stream() {
            return Ok(());
        }
        if self.is_spared || is_standard_output(self.path) {
            return refuse("the command uses it otherwise; this output needs a file of its own");
        }
        let mut head = Vec::new();
        match File::open(self.path).and_then(|file| file.take(HEAD).read_to_end(&mut head)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                fs::metadata(Path::new(".").join(self.path).parent().unwrap_or(self.path)).map(drop)
            }
            Err(error) => Err(error),
            Ok(1..) if !(self.is_ours)(&String::from_utf8_lossy(&head)) => {
                refuse("it exists already; choose another name")
            }
            Ok(_) if fs::metadata(self.path)?.permissions().readonly() => refuse("it is read-only"),
            Ok(_) => Ok(()),
        }
    }

    fn named<T>(self, result: io::Result<T>) -> io::Result<T> {
        let path = self.path.display();
        result.map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot write to {path}: {cause}"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_all_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        let output = Output::to(&path).ours_if(&|head| head == "ours");
        let fail = |file: &mut dyn Write| {
            file.write_all(&[0; 99_999]).and(Err(io::ErrorKind::StorageFull.into()))
        };
        assert!(output.write(fail).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        output.write(|file| file.write_all(b"ours")).unwrap();
        assert!(output.write(fail).is_err());
        assert_eq!(fs::read(&path).unwrap(), b"ours");
        output.write(|file| file.write_all(b"theirs")).unwrap();
        assert!(
            output.write(|_| Ok(())).unwrap_err().to_string().contains("out: it exists already")
        );
        assert!(output.append().is_err());
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
    }

    #[test]
    fn another_file_of_the_command_is_spared_by_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let [path, link, other] = ["in", "link", "other"].map(|name| folder.path().join(name));
        assert!(Output::to(&path).sparing([folder.path().join("./in")]).check().is_err());
        assert!(Output::to(&path.join("below")).check().is_err());
        fs::write(&path, "").unwrap();
        fs::hard_link(&path, &link).unwrap();
        assert!(Output::to(&link).sparing([&other, &path]).append().is_err());
        assert!(Output::to(&link).sparing([&other]).append().is_ok());
    }
}
