//! Lists the libraries' sources, which `starter --language rust` copies into the crate that it writes.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const LIBRARIES: [&str; 5] = ["flow", "hdl", "referee", "rules", "sim"];
/// A library builds without these.
const LEFT_OUT: [&str; 4] = ["examples", "formal", "tests", "__pycache__"];

fn main() -> io::Result<()> {
    // A published package has no libraries beside it. Its starter takes the published ones.
    let mut files = Vec::new();
    println!("cargo::rerun-if-changed=build.rs");
    for library in LIBRARIES.map(Path::new).into_iter().filter(|library| library.exists()) {
        println!("cargo::rerun-if-changed={}", library.join("src").display());
        gather(library, &mut files)?;
    }
    files.sort();
    let mut list = String::new();
    for file in files {
        let _ = writeln!(list, "({file:?}, include_str!({:?})),", std::path::absolute(&file)?);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(out.join("libraries.rs"), format!("&[{list}]"))
}

fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = folder.join(&name);
        if name.starts_with('.') || LEFT_OUT.contains(&name.as_str()) {
            continue;
        }
        if path.is_dir() { gather(&path, files)? } else { files.push(path) }
    }
    Ok(())
}
