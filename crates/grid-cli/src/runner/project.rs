//! A temporary copy of the user's project, for a program that opens a fixed file.
//!
//! Links are copied as the files that they point to, so that no write in the copy reaches an original.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

use super::{RunError, format_path};
use crate::signals::check_interrupt;

/// A larger project would take more than a few seconds to copy.
pub const MAX_FILE_COUNT: usize = 50_000;
pub const MAX_BYTES: u64 = 1 << 30;

/// Directories of history, build output and packages, which are not copied.
const SKIPPED_NAMES: [&str; 5] =
    [".git", "target", PACKAGE_DIRECTORY, "__pycache__", ".stack-work"];

/// node finds packages only through a directory of this name, so the copy has a link to it.
const PACKAGE_DIRECTORY: &str = "node_modules";

pub struct ProjectCopy {
    original_root: PathBuf,
    root: PathBuf,
    original_working_directory: PathBuf,
    pub working_directory: PathBuf,
    pub input_file: PathBuf,
}

impl ProjectCopy {
    /// Copies the project of the working directory and `input_path` into `directory`.
    pub fn create(input_path: &Path, directory: &Path) -> Result<Self, RunError> {
        let working_directory = env::current_dir()?;
        let input_file = normalize_path(&working_directory.join(input_path));
        let repository = working_directory.ancestors().find(|it| it.join(".git").exists());
        let start = repository.unwrap_or(&working_directory);
        // A program that opens an absolute path would not read the copy.
        let mut roots =
            start.ancestors().take(if input_path.is_absolute() { 1 } else { usize::MAX });
        let original_root = roots.find(|root| input_file.starts_with(root) && !input_file.is_dir());
        let original_root = original_root
            .ok_or_else(|| RunError::InputPathOutsideProject(format_path(input_path)))?;

        let root = directory.join(original_root.file_name().unwrap_or("project".as_ref()));
        let to_copy = |path: &Path| root.join(path.strip_prefix(original_root).unwrap_or(path));
        let project = Self {
            working_directory: to_copy(&working_directory),
            input_file: to_copy(&input_file),
            original_root: original_root.into(),
            original_working_directory: working_directory.clone(),
            root: root.clone(),
        };
        // These exist first, so that neither can lie behind a link to a package directory.
        fs::create_dir_all(&project.working_directory)?;
        fs::create_dir_all(project.input_file.parent().unwrap_or(&root))?;
        for (path, is_directory) in list_entries(original_root, directory)? {
            check_interrupt()?;
            match copy_entry(&path, &to_copy(&path), is_directory) {
                // What the user cannot read, the program cannot use either.
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::PermissionDenied | io::ErrorKind::AlreadyExists
                    ) => {}
                result => result?,
            }
        }
        Ok(project)
    }

    /// If `argument` is a path in the project, returns that of its copy, or for a file that was not
    /// copied, such as `.venv/bin/python`, the absolute path of the original.
    pub fn map_argument(&self, argument: &OsString) -> OsString {
        let original = normalize_path(&self.original_working_directory.join(argument));
        let copy =
            original.strip_prefix(&self.original_root).map(|relative| self.root.join(relative));
        let is_bare_name = Path::new(argument).components().count() == 1;
        match copy {
            Ok(copy) if copy.exists() && Path::new(argument).is_absolute() => copy.into(),
            Ok(copy) if copy.exists() => argument.clone(),
            _ if original.exists() && !is_bare_name => original.into(),
            _ => argument.clone(),
        }
    }
}

/// Resolves `.` and `..` without following links.
fn normalize_path(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = normalized.pop(),
            other => normalized.push(other),
        }
    }
    normalized
}

/// Returns the paths under `root` to copy, each with whether it is a directory, without those in
/// `destination`. It checks the limits before anything is copied.
fn list_entries(root: &Path, destination: &Path) -> Result<Vec<(PathBuf, bool)>, RunError> {
    let (mut entries, mut byte_count) = (Vec::new(), 0);
    let mut walker = WalkDir::new(root).min_depth(1).follow_links(true).into_iter();
    while let Some(entry) = walker.next() {
        // The errors are dangling links, cycles and unreadable directories.
        let Ok(entry) = entry else { continue };
        let (path, file_type) = (entry.path(), entry.file_type());
        if file_type.is_dir() && (is_skipped(path) || path == destination) {
            walker.skip_current_dir();
            entries.extend(path.ends_with(PACKAGE_DIRECTORY).then(|| (path.into(), true)));
        } else if file_type.is_dir() || file_type.is_file() && !path.ends_with(".git") {
            byte_count += entry.metadata().map_or(0, |metadata| metadata.len());
            entries.push((path.into(), file_type.is_dir()));
        }
        if entries.len() > MAX_FILE_COUNT || byte_count > MAX_BYTES {
            return Err(RunError::ProjectTooLarge(format_path(root)));
        }
    }
    Ok(entries)
}

/// Whether `directory` holds no source: it has one of the names above, or is a Python environment.
pub fn is_skipped(directory: &Path) -> bool {
    SKIPPED_NAMES.iter().any(|name| directory.ends_with(name))
        || ["pyvenv.cfg", "conda-meta"].iter().any(|marker| directory.join(marker).exists())
}

fn copy_entry(original: &Path, copy: &Path, is_directory: bool) -> io::Result<()> {
    if !is_directory {
        fs::copy(original, copy).map(drop)
    } else if !original.ends_with(PACKAGE_DIRECTORY) {
        fs::create_dir(copy)
    } else {
        cfg_select! {
            // Most accounts may not create links, and most programs import no package.
            windows => std::os::windows::fs::symlink_dir(original, copy).or(Ok(())),
            _ => std::os::unix::fs::symlink(original, copy),
        }
    }
}
