//! Which files a design has, and their text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::board::BoardError;

pub(super) const MOST_MIB: usize = 256;
const MOST_FILES: usize = 10_000;
const DEEPEST_FOLDER: usize = 16;

/// A subfolder that holds one of these was made by `sixfold bitstream`.
const BUILD_MARKS: [&str; 2] = [".sixfold-build", "synthesis.ys"];
const TEST_FOLDERS: [&str; 5] = ["tb", "test", "tests", "testbench", "sim"];

#[derive(Default)]
pub(super) struct Files {
    /// The Verilog to compile, in order.
    pub sources: Vec<PathBuf>,
    /// The folders that were named, and those of the files that were.
    roots: Vec<PathBuf>,
    /// Every file in the folders that were named.
    all: Vec<PathBuf>,
}

impl Files {
    pub(super) fn find<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<Files, BoardError> {
        let mut files = Files::default();
        for path in paths {
            if !path.is_dir() {
                files.sources.push(path.to_owned());
                files.roots.extend(path.parent().map(Path::to_owned));
                continue;
            }
            let mut found = Vec::new();
            walk(path, 0, &mut found).map_err(|why| unreadable(path, why))?;
            let before = files.sources.len();
            let is_source = |file: &&PathBuf| is_source(file.strip_prefix(path).unwrap_or(file));
            files.sources.extend(found.iter().filter(is_source).cloned());
            if files.sources.len() == before {
                let why = format!("{} holds no .v or .sv file, testbenches aside", path.display());
                return Err(BoardError::Design(why));
            }
            files.roots.push(path.to_owned());
            files.all.extend(found);
        }
        Ok(files)
    }

    /// The file that `from` calls `name`: beside it, in the design's folder, or failing those the
    /// only one in the design with that last name in any case, as its author's tools found it.
    pub(super) fn resolve(&self, name: &str, from: &Path) -> Option<PathBuf> {
        let name = name.replace("\\\\", "/").replace('\\', "/");
        let folders = from.parent().into_iter().chain(self.roots.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(&name)).find(|path| path.is_file()).or_else(|| {
            let last = name.rsplit('/').next()?;
            let has_name =
                |it: &&PathBuf| it.file_name().is_some_and(|it| it.eq_ignore_ascii_case(last));
            let mut namesakes = self.all.iter().filter(has_name);
            namesakes.next().filter(|_| namesakes.next().is_none()).cloned()
        })
    }
}

fn walk(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) -> io::Result<()> {
    if depth > DEEPEST_FOLDER {
        return Err(io::Error::other(format!("its folders nest over {DEEPEST_FOLDER} deep")));
    }
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(|entry| entry.file_name());
    // Hidden files include the `._top.v` that macOS leaves beside `top.v`.
    for entry in entries.iter().filter(|it| !it.file_name().to_string_lossy().starts_with('.')) {
        let path = entry.path();
        // A link to a folder is not followed, since it may lead round in a circle.
        if entry.file_type()?.is_dir() {
            if !BUILD_MARKS.iter().any(|mark| path.join(mark).exists()) {
                walk(&path, depth + 1, found)?;
            }
        } else if path.is_file() {
            found.push(path);
        }
        if found.len() > MOST_FILES {
            return Err(io::Error::other(format!("it holds over {MOST_FILES} files")));
        }
    }
    Ok(())
}

/// Whether a file, named from its design's folder, is Verilog and no testbench.
fn is_source(file: &Path) -> bool {
    let name = file.to_string_lossy().to_lowercase();
    let Some(stem) = name.strip_suffix(".v").or(name.strip_suffix(".sv")) else { return false };
    let mut parts = stem.rsplit('/');
    let stem = parts.next().unwrap_or_default();
    let is_testbench = stem.split(['_', '-', '.']).any(|word| ["tb", "testbench"].contains(&word));
    !is_testbench && !parts.any(|folder| TEST_FOLDERS.contains(&folder))
}

/// A file as the tools want it, however its editor saved it.
pub(super) fn read_text(path: &Path) -> Result<String, BoardError> {
    let read = || {
        let (mut bytes, most) = (Vec::new(), MOST_MIB as u64 * (1 << 20));
        let file = File::open(path)?;
        if file.metadata()?.len() > most
            || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most
        {
            return Err(io::Error::other(format!("it is larger than {MOST_MIB} MiB")));
        }
        // This follows a byte-order mark. What a code page garbles can only be in comments.
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        if text.contains('\0') {
            return Err(io::Error::other("it is UTF-16 or not text; save it as UTF-8"));
        }
        const END_OF_DOS_FILE: char = '\x1a';
        Ok(text.trim_end_matches(END_OF_DOS_FILE).replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().map_err(|why| unreadable(path, why))
}

fn unreadable(path: &Path, why: io::Error) -> BoardError {
    BoardError::Design(format!("cannot read {}: {why}", path.display()))
}
