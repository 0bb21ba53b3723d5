//! Which files a design has, and their text.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::outline::Outline;
use super::vhdl;
use crate::board::BoardError;

pub(super) const MOST_MIB: usize = 256;
const MOST_FILES: usize = 10_000;
const DEEPEST_FOLDER: usize = 16;

/// A subfolder that holds one of these was made by `sixfold bitstream`.
const BUILD_MARKS: [&str; 2] = [".sixfold-build", "synthesis.ys"];
const TEST_FOLDERS: [&str; 5] = ["tb", "test", "tests", "testbench", "sim"];
/// The endings of the folders in which Vivado keeps its copies and products.
const VIVADO_PRODUCTS: [&str; 7] = ["cache", "hw", "ip_user_files", "runs", "sdk", "sim", "tmp"];

const VERILOG: [&str; 2] = ["v", "sv"];
const VHDL: [&str; 2] = ["vhd", "vhdl"];

#[derive(Default)]
pub(super) struct Files {
    /// The Verilog to compile, in order.
    pub sources: Vec<PathBuf>,
    pub vhdl: Vec<PathBuf>,
    /// What Vivado made for a project's cores, such as a clocking wizard.
    generated: Vec<PathBuf>,
    /// The folders that were named, and those of the files that were.
    roots: Vec<PathBuf>,
    /// Every file in the folders that were named.
    all: Vec<PathBuf>,
}

impl Files {
    pub(super) fn find<'a>(paths: impl Iterator<Item = &'a Path>) -> Result<Files, BoardError> {
        let mut files = Files::default();
        for path in paths {
            if path.is_dir() {
                files.add_folder(path)?;
            } else if has_ending(path, VHDL) {
                return Err(BoardError::Design(vhdl::complaint(path)));
            } else {
                files.sources.push(path.to_owned());
                files.roots.extend(path.parent().map(Path::to_owned));
            }
        }
        Ok(files)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), BoardError> {
        let mut found = Vec::new();
        walk(folder, 0, &mut found, &mut self.generated).map_err(|why| unreadable(folder, why))?;
        let written_in = |endings| {
            let is_source = |file: &&PathBuf| has_ending(file, endings) && is_logic(file, folder);
            Vec::from_iter(found.iter().filter(is_source).cloned())
        };
        let (verilog, vhdl) = (written_in(VERILOG), written_in(VHDL));
        if verilog.is_empty() {
            let cure = vhdl.first().map(|file| format!(": {}", vhdl::complaint(file)));
            let is_crate = folder.join("Cargo.toml").is_file();
            let cure = cure.or(is_crate.then(|| "; give a crate as rust:DIR or --rust DIR".into()));
            return Err(BoardError::Design(format!(
                "{} holds no .v or .sv file{}",
                folder.display(),
                cure.as_deref().unwrap_or(", testbenches aside")
            )));
        }
        self.sources.extend(verilog);
        self.vhdl.extend(vhdl);
        self.roots.push(folder.to_owned());
        self.all.extend(found);
        Ok(())
    }

    /// The generated files that are named after a module which these texts use and lack.
    pub(super) fn generated_for<'a>(&self, texts: impl Iterator<Item = &'a str>) -> Vec<&PathBuf> {
        if self.generated.is_empty() {
            return Vec::new();
        }
        let text = String::from_iter(texts);
        let file_of = |module: &str| {
            let is_named = |it: &&PathBuf| it.file_stem().is_some_and(|stem| stem == module);
            self.generated.iter().filter(is_named).find(|file| has_ending(file, VERILOG))
        };
        Outline::of(&text).undefined().filter_map(file_of).collect()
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

fn walk(
    folder: &Path,
    depth: usize,
    found: &mut Vec<PathBuf>,
    generated: &mut Vec<PathBuf>,
) -> io::Result<()> {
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
            match vivado_role(&path) {
                Some("gen") => walk(&path, depth + 1, generated, &mut Vec::new())?,
                Some(role) if VIVADO_PRODUCTS.contains(&role) => {}
                _ if BUILD_MARKS.iter().any(|mark| path.join(mark).exists()) => {}
                _ => walk(&path, depth + 1, found, generated)?,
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

/// The ending of a folder that Vivado keeps beside a project, such as `runs` for `lab.runs`.
fn vivado_role(folder: &Path) -> Option<&str> {
    let is_project = ["xpr", "srcs"].iter().any(|ending| folder.with_extension(ending).exists());
    folder.extension()?.to_str().filter(|_| is_project)
}

fn has_ending(file: &Path, endings: [&str; 2]) -> bool {
    file.extension().is_some_and(|it| endings.iter().any(|ending| it.eq_ignore_ascii_case(ending)))
}

/// Whether a file in a design's folder is neither a testbench nor a stand-in.
fn is_logic(file: &Path, folder: &Path) -> bool {
    let is_vivados = |within: &str| file.to_string_lossy().contains(&format!(".srcs/{within}"));
    let name = file.strip_prefix(folder).unwrap_or(file).with_extension("");
    let name = name.to_string_lossy().to_lowercase();
    let mut parts = name.rsplit('/');
    let stem = parts.next().unwrap_or_default();
    let is_testbench = stem.split(['_', '-', '.']).any(|word| ["tb", "testbench"].contains(&word))
        || parts.any(|folder| TEST_FOLDERS.contains(&folder))
        || is_vivados("sim_");
    // Vivado writes two more copies of each of its cores.
    let is_stand_in =
        is_vivados("") && ["_stub", "_sim_netlist"].iter().any(|it| stem.ends_with(it));
    !is_testbench && !is_stand_in
}

pub(super) fn read_text(path: &Path) -> Result<String, BoardError> {
    sixfold_rules::text::read(path, MOST_MIB as u64).map_err(|why| unreadable(path, why))
}

fn unreadable(path: &Path, why: io::Error) -> BoardError {
    BoardError::Design(format!("cannot read {}: {why}", path.display()))
}
