//! Lists the libraries' sources, which `starter --language rust` copies into the crate that it writes.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const LIBRARIES: [&str; 5] = ["flow", "hdl", "referee", "rules", "sim"];
/// What a library may need beside its `src`.
const BESIDE: [&str; 5] = ["Cargo.toml", "LICENSE", "build.rs", "hex-weights.toml", "weights.toml"];
/// A file with another ending is a stray, such as a waveform or an editor's backup.
const ENDINGS: [&str; 7] = ["c", "cpp", "h", "py", "rs", "txt", "v"];

fn main() -> io::Result<()> {
    // A published package has no libraries beside it. Its starter takes the published ones.
    let mut files = Vec::new();
    println!("cargo::rerun-if-changed=build.rs");
    for library in LIBRARIES.map(Path::new).into_iter().filter(|library| library.exists()) {
        println!("cargo::rerun-if-changed={}", library.join("src").display());
        files.extend(BESIDE.map(|name| library.join(name)).into_iter().filter(|it| it.exists()));
        gather(&library.join("src"), &mut files)?;
    }
    files.sort();
    let mut list = String::new();
    for file in files {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {file:?})"#);
        let _ = writeln!(list, "({file:?}, include_str!({path})),");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("libraries.rs"), format!("&[{list}]"))
}

fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = folder.join(&name);
        let is_source = name.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending));
        if path.is_dir() {
            gather(&path, files)?;
        } else if is_source && !name.starts_with('.') {
            files.push(path);
        }
    }
    Ok(())
}
