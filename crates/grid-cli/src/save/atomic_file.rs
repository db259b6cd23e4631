//! Replaces a file atomically, and leaves no temporary file behind.
//!
//! The atomic-write-file crate does less: outside Linux its temporary file outlives a killed process,
//! and it replaces a symbolic link in place of the link's target.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::error::SaveError;
use crate::signals::defer_signals;
use crate::terminal::is_stdin;

/// The longest chain of symbolic links that Linux follows.
const MAX_LINKS: usize = 40;

pub struct AtomicFile {
    path: PathBuf,
    /// The metadata of the file to replace, if it exists.
    original: Option<Metadata>,
    /// The new contents. This file has no name, so it is deleted even if the process is killed.
    pub contents: File,
}

impl AtomicFile {
    /// Fails if `path` cannot be written, or resolves to one of the `inputs`.
    pub fn open(path: &Path, inputs: &[PathBuf]) -> Result<Self, SaveError> {
        let path = resolve_links(path)?;
        let original = match fs::metadata(&path) {
            Ok(it) if !it.is_file() || it.permissions().readonly() => {
                return Err(SaveError::NotWritable);
            }
            Ok(_) if is_input(&path, inputs)? => return Err(SaveError::IsInput),
            // Renaming needs only the directory's permission, so this checks the file's own.
            Ok(_) => Some(File::options().write(true).open(&path)?.metadata()?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error.into()),
        };
        Ok(Self { contents: tempfile::tempfile_in(get_directory(&path))?, path, original })
    }

    /// Copies the contents to a named temporary file, and renames that to the target.
    pub fn commit(mut self) -> io::Result<()> {
        self.contents.rewind()?;
        defer_signals(|| {
            let create = |path: &Path| File::create_new(path);
            let mut temporary =
                tempfile::Builder::new().make_in(get_directory(&self.path), create)?;
            self.original
                .iter()
                .try_for_each(|original| copy_metadata(original, temporary.as_file()))?;
            io::copy(&mut self.contents, temporary.as_file_mut())?;
            temporary.as_file().sync_all()?;
            // Unlike tempfile's `persist`, this works with long paths on Windows.
            fs::rename(temporary.path(), &self.path)?;
            temporary.disable_cleanup(true);
            Ok(())
        })
    }
}

/// Follows symbolic links to an absolute path, which need not exist.
fn resolve_links(path: &Path) -> Result<PathBuf, SaveError> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = get_directory(&path).join(path.read_link()?);
    }
    Err(SaveError::LinkCycle)
}

fn get_directory(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn is_input(path: &Path, inputs: &[PathBuf]) -> io::Result<bool> {
    // Opening a named pipe for a second time could block.
    for input in inputs.iter().filter(|input| is_stdin(input) || input.is_file()) {
        let input = if is_stdin(input) { Handle::stdin()? } else { Handle::from_path(input)? };
        if input == Handle::from_path(path)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Gives `target` the permissions of `source`, and its owner and group where that is permitted.
fn copy_metadata(source: &Metadata, target: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(target, None, Some(source.gid()));
        _ = fchown(target, Some(source.uid()), None);
    }
    target.set_permissions(source.permissions())
}
