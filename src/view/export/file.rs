use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result, require};
use crate::progress::is_in_notebook;

/// Writes finished contents, so that a failure to draw never costs the file that was there.
///
/// In a notebook it says how that went, since a cell drops the result of a line that ends in `;`.
pub(crate) fn save(path: &Path, extension: &str, contents: Result<Vec<u8>>) -> Result<()> {
    let result = contents.and_then(|contents| write(path, extension, &contents));
    if is_in_notebook() {
        let here = std::env::current_dir().unwrap_or_default();
        match (&result, here.file_name().filter(|_| path.is_relative())) {
            (Ok(()), Some(folder)) => println!("Saved \"{}\", in the folder \"{}\".", path.display(), folder.display()),
            (Ok(()), None) => println!("Saved \"{}\".", path.display()),
            (Err(error), _) => println!("Not saved: {error}."),
        }
    }
    result
}

fn write(path: &Path, extension: &str, contents: &[u8]) -> Result<()> {
    let (name, kind) = (path.display(), extension.to_uppercase());
    let is_ours = |given: &std::ffi::OsStr| given.eq_ignore_ascii_case(extension);
    require!(
        path.extension().is_none_or(is_ours),
        "the path is \"{name}\", but this is saved as {kind}: end the name in .{extension}"
    );
    // Where the name doesn't say what a file is, or is a link to one that says otherwise, its first bytes must.
    if let Some(old) = path.canonicalize().ok().filter(|old| old.is_file() && !old.extension().is_some_and(is_ours)) {
        let opening = contents.split_inclusive(|&byte| matches!(byte, b'\n' | b'=')).next().unwrap_or_default();
        let mut found = Vec::new();
        let read = File::open(old).and_then(|file| file.take(opening.len() as u64).read_to_end(&mut found));
        require!(
            read.is_ok() && (found.is_empty() || found == opening),
            "\"{name}\" is already a file of another kind, so it was left alone: choose a new name that ends in \
             .{extension}"
        );
    }
    fs::write(path, contents).map_err(|error| Error::new(format!("the path \"{name}\" can't be written: {error}")))
}
