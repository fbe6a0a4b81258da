//! Which files impish wrote. A CSV has no room for a mark, and each cell starts afresh, so the cache folder holds a
//! record for each path: the length and CRC-32 of what was saved there, and the path. `impish_lab/saving.py` keeps the
//! same records.
//!
//! A record that is lost, or can't be written, only means that a file is kept which need not have been.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

/// Where `./lab` has its cache.
fn cache() -> Option<PathBuf> {
    let named = |variable| env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    let usual = || Some(env::home_dir()?.join(if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" }));
    named("IMPISH_CACHE").or_else(|| Some(named("XDG_CACHE_HOME").or_else(usual)?.join("impish")))
}

fn place_of_record(path: &Path) -> Option<PathBuf> {
    Some(cache()?.join(format!("saved/{:08x}", crc32fast::hash(path.as_os_str().as_encoded_bytes()))))
}

fn record(path: &Path, contents: &[u8]) -> Vec<u8> {
    let head = format!("{} {:08x} ", contents.len(), crc32fast::hash(contents));
    [head.as_bytes(), path.as_os_str().as_encoded_bytes()].concat()
}

/// The path must be canonical, here and below.
pub(super) fn remember(path: &Path, contents: &[u8]) {
    if let Some(place) = place_of_record(path) {
        _ = place.parent().map(fs::create_dir_all);
        _ = fs::write(place, record(path, contents));
    }
}

pub(super) fn is_as_saved(path: &Path) -> bool {
    let saved = place_of_record(path).and_then(|place| fs::read(place).ok());
    saved.is_some_and(|saved| fs::read(path).is_ok_and(|contents| record(path, &contents) == saved))
}
