//! Output files, which appear whole or not at all, and never in the place of something else.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PersistError};

use crate::failure::{Failure, Result};
use crate::sim::plan::FORMAT;
use crate::text::file_name;

const MAX_SPARE_NAMES: u32 = 99;

#[derive(Clone, Copy)]
pub enum Kind {
    Csv,
    Report,
    Results,
}

pub struct Destination {
    /// The file's name, as it was typed.
    name: String,
    /// `None` for a pipe or a device, which is written in place.
    folder: Option<PathBuf>,
    path: PathBuf,
}

impl Destination {
    /// Finds the usual mistakes before the run, which may take hours.
    pub fn prepare(path: &Path, kind: Kind) -> Result<Destination> {
        let mut destination = Destination { name: file_name(path), folder: None, path: path.into() };
        destination.locate(kind).map_err(|error| destination.failure(error))?;
        Ok(destination)
    }

    fn locate(&mut self, kind: Kind) -> io::Result<()> {
        let is_folder = self.path.is_dir() || self.path.to_string_lossy().ends_with(std::path::is_separator);
        let name = self.path.file_name().filter(|_| !is_folder);
        let name = name.ok_or_else(|| io::Error::other("it is a folder; name a file"))?;
        if self.path.is_file() {
            kind.check_replaceable(&self.path)?;
            self.path = self.path.canonicalize()?;
        } else if self.path.exists() {
            return Ok(());
        } else {
            let folder = self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
            self.path = folder.canonicalize()?.join(name);
        }
        self.folder = self.path.parent().map(Path::to_owned);
        self.folder().map_or(Ok(()), |folder| partial_file(folder).map(drop))
    }

    pub fn check_apart(all: [Option<&Destination>; 3]) -> Result<()> {
        let files: Vec<_> = all.into_iter().flatten().filter(|each| each.folder.is_some()).collect();
        match files.iter().find(|one| files.iter().filter(|other| other.path == one.path).count() > 1) {
            Some(shared) => Err(shared.failure(io::Error::other("two flags name it"))),
            None => Ok(()),
        }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let fill = |file: &File| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            fill(&mut out).and_then(|()| out.flush())
        };
        let Some(folder) = self.folder() else {
            return File::create(&self.path)
                .and_then(|file| fill(&file))
                .map_err(|error| self.failure(error));
        };
        let partial = partial_file(folder).and_then(|partial| fill(partial.as_file()).map(|()| partial));
        self.keep(partial.map_err(|error| self.failure(error))?)
    }

    /// Gives a finished [`partial_file`] its name. Windows refuses that while Excel has the old file open, and then
    /// the new one is kept under another name, because the run may have taken hours.
    pub fn keep(&self, partial: NamedTempFile) -> Result<()> {
        partial.as_file().sync_all().map_err(|error| self.failure(error))?;
        let Err(PersistError { error, mut file }) = partial.persist(&self.path) else { return Ok(()) };
        let extension = self.path.extension().unwrap_or_default().to_string_lossy();
        for number in 2..=MAX_SPARE_NAMES {
            let spare = self.path.with_extension(format!("{number}.{extension}"));
            match file.persist_noclobber(&spare) {
                Ok(_) => {
                    return Err(self.failure(io::Error::other(format!(
                        "{error}; it is in {} instead",
                        file_name(&spare)
                    ))));
                }
                Err(failure) => file = failure.file,
            }
        }
        Err(self.failure(error))
    }

    pub fn failure(&self, error: io::Error) -> Failure {
        Failure::Refusal(format!("cannot write {}: {error}", self.name))
    }
}

impl Kind {
    /// Fails if the existing file is of another kind, so that a mistyped command does not overwrite a game or results.
    fn check_replaceable(self, path: &Path) -> io::Result<()> {
        let mut start = Vec::new();
        File::open(path)?.take(64).read_to_end(&mut start)?;
        let start = String::from_utf8_lossy(&start);
        let has_extension = |wanted| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(wanted));
        let (is_alike, what) = match self {
            Kind::Csv => (has_extension("csv") || start.starts_with("\u{feff}seed,"), "CSV"),
            Kind::Report => (has_extension("html") || start.starts_with("<!doctype html>"), "a web page"),
            Kind::Results => (start.contains(&format!("\"{FORMAT}\"")), "a result file"),
        };
        if is_alike || start.is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!("it exists and is not {what}; remove it, or name another file")))
    }
}

/// Creates a hidden temporary file, which is removed unless it is kept. It has the permissions of any new file.
pub fn partial_file(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".rulec-")
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_replace_its_file_is_kept_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let destination = Destination::prepare(&folder.path().join("rows.csv"), Kind::Csv).unwrap();
        // No system lets a file replace a folder.
        std::fs::create_dir(folder.path().join("rows.csv")).unwrap();
        let failure = destination.write(|file| file.write_all(b"rows")).unwrap_err();
        assert!(failure.to_string().ends_with("rows.2.csv instead"), "{failure}");
        assert_eq!(std::fs::read(folder.path().join("rows.2.csv")).unwrap(), b"rows");
    }
}
