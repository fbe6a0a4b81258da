//! Writes a file, and never loses one that someone else wrote or changed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::records;
use crate::error::{Error, Result, require};

/// Gives the new path of the file that was there, if that had to be kept.
pub(super) fn write(given: &Path, extension: &str, contents: &[u8]) -> Result<Option<PathBuf>> {
    let name = given.display();
    let failure = |error| Error::new(format!("the path \"{name}\" can't be written: {error}"));
    // A device, such as /dev/stdout, holds nothing to lose, and a folder refuses.
    if given.exists() && !given.is_file() {
        return fs::write(given, contents).map(|()| None).map_err(failure);
    }
    let path = past_links(given).map_err(failure)?;
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        // A rename would take no notice of who may write to the file.
        require!(!old.permissions().readonly(), "\"{name}\" is read-only, so it was left alone: choose a new name");
        File::options().append(true).open(&path).map_err(failure)?;
    }
    let is_same = |length| length == contents.len() as u64 && fs::read(&path).is_ok_and(|old| old == contents);
    let must_keep =
        old.as_ref().is_some_and(|old| old.len() > 0 && !is_same(old.len()) && !records::is_as_saved(&path));
    // To rename a program or a notebook could break whatever uses it.
    require!(
        !must_keep || path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension)),
        "\"{name}\" is already a file of another kind, so it was left alone: choose a new name that ends in .{extension}"
    );

    let (draft, mut file) =
        new_file(|number| path.with_file_name(format!(".impish-draft{number}"))).map_err(failure)?;
    if let Some(old) = old {
        // Some disks have no permissions to set.
        _ = file.set_permissions(old.permissions());
    }
    let written = file.write_all(contents);
    drop(file);
    let kept = written.and_then(|()| put_in_place(&draft, &path, must_keep)).map_err(|error| {
        _ = fs::remove_file(&draft);
        failure(error)
    })?;
    records::remember(&path, contents);
    Ok(kept)
}

/// The canonical path, of a file that need not exist yet.
fn past_links(path: &Path) -> io::Result<PathBuf> {
    let error = match path.canonicalize() {
        Err(error) if error.kind() == ErrorKind::NotFound => error,
        found => return found,
    };
    let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    let name = path.file_name().filter(|_| !is_folder).ok_or(error)?;
    let folder = path.with_file_name(".").canonicalize()?;
    fs::read_link(path).map_or_else(|_| Ok(folder.join(name)), |target| past_links(&folder.join(target)))
}

/// Takes the first free name, by a numbering that goes "", "2", "3". No other process can take the same one.
fn new_file(path_for: impl Fn(&str) -> PathBuf) -> io::Result<(PathBuf, File)> {
    let mut count = 1;
    loop {
        let path = path_for(&if count == 1 { String::new() } else { count.to_string() });
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => count += 1,
            made => return Ok((path, made?)),
        }
    }
}

fn put_in_place(draft: &Path, path: &Path, must_keep: bool) -> io::Result<Option<PathBuf>> {
    if !must_keep {
        return fs::rename(draft, path).map(|()| None);
    }
    let extension = path.extension().unwrap_or_default().display();
    let (kept, _) = new_file(|number| path.with_extension(format!("old{number}.{extension}")))?;
    fs::rename(path, &kept).inspect_err(|_| _ = fs::remove_file(&kept))?;
    fs::rename(draft, path).inspect_err(|_| _ = fs::rename(&kept, path))?;
    Ok(Some(kept))
}
