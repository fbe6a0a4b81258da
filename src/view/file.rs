use std::path::Path;

use crate::error::{Error, Result, require};

/// Writes finished contents, so that a failure to draw never costs the file that was there.
pub(super) fn save(path: &Path, extension: &str, contents: &[u8]) -> Result<()> {
    require!(
        path.extension().is_none_or(|given| given.eq_ignore_ascii_case(extension)),
        "the path is \"{}\", but this is saved as {}: end the name in .{extension}",
        path.display(),
        extension.to_uppercase()
    );
    std::fs::write(path, contents)
        .map_err(|error| Error::new(format!("the path \"{}\" can't be written: {error}", path.display())))
}
