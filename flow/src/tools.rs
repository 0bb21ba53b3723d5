//! The outside programs: where they are and which versions they have.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

/// The folder for all that sixfold can fetch or build again.
pub fn cache_folder() -> PathBuf {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    variable("SIXFOLD_CACHE").unwrap_or_else(|| {
        variable("XDG_CACHE_HOME")
            .or_else(|| env::home_dir().map(|home| home.join(".cache")))
            .unwrap_or_else(env::temp_dir)
            .join("sixfold")
    })
}

/// `PATH`, followed by the folder in which the set-up script puts the tools.
pub fn search_path() -> OsString {
    let path = env::var_os("PATH").unwrap_or_default();
    let installed = cache_folder().join("tools/bin");
    let installed = std::path::absolute(&installed).unwrap_or(installed);
    env::join_paths(env::split_paths(&path).chain([installed])).unwrap_or(path)
}
