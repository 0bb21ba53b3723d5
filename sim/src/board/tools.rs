//! Runs the outside tools, and keeps what they make.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use sha2::{Digest, Sha256};

use super::BoardError;

/// Lines of a tool's complaint that are worth showing.
const QUOTED_LINES: usize = 20;

/// An outside program, found on `PATH`.
#[derive(Clone, Copy)]
pub(super) enum Tool {
    Verilator,
    Compiler,
    Yosys,
}

impl Tool {
    pub(super) fn command(self) -> Command {
        Command::new(match self {
            Tool::Verilator => "verilator".into(),
            Tool::Compiler => env::var_os("CXX").unwrap_or("g++".into()),
            Tool::Yosys => "yosys".into(),
        })
    }

    fn cure(self) -> &'static str {
        match self {
            Tool::Verilator => {
                "run `sixfold doctor --install verify`, or use the player `twin`, which needs no tools"
            }
            Tool::Yosys => "run `sixfold doctor --install netlist`",
            Tool::Compiler => {
                "Verilator needs a C++ compiler: install g++ (`apt install g++`), or set CXX"
            }
        }
    }

    /// Runs one of this tool's commands to its end, and returns its standard output.
    pub(super) fn run(self, command: &mut Command) -> Result<String, BoardError> {
        let tool = command.get_program().to_string_lossy().into_owned();
        log::debug!("running {command:?}");
        let output = match command.stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(BoardError::MissingTool { tool, cure: self.cure() });
            }
            Err(error) => return Err(BoardError::ToolFailed { tool, log: error.to_string() }),
        };
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned());
        }
        let complaint = String::from_utf8_lossy(&output.stderr);
        let lines: Vec<_> = complaint.lines().take(QUOTED_LINES).collect();
        Err(BoardError::ToolFailed {
            tool,
            log: format!("{}\n{}", output.status, lines.join("\n")),
        })
    }
}

/// The file that `make` makes from `ingredients`, made only if the cache does not hold it.
///
/// `make` is given an empty folder and returns the name of its product there. Threads and
/// processes that want the same file wait for the one that is making it.
pub(super) fn cached(
    extension: &str,
    ingredients: &[&str],
    make: impl FnOnce(&Path) -> Result<&'static str, BoardError>,
) -> Result<PathBuf, BoardError> {
    let folder = cache_folder()?;
    let product = folder.join(digest(ingredients)).with_extension(extension);
    if product.exists() {
        return Ok(product);
    }
    let in_cache = |source| BoardError::Cache { folder: folder.clone(), source };
    fs::create_dir_all(&folder).map_err(in_cache)?;
    let lock = File::create(product.with_extension("lock")).map_err(in_cache)?;
    lock.lock().map_err(in_cache)?;
    if !product.exists() {
        // The lock makes the folder ours, even if a build that was killed left it behind.
        let workshop = product.with_extension("build");
        let _ = fs::remove_dir_all(&workshop);
        fs::create_dir(&workshop).map_err(in_cache)?;
        let made = make(&workshop)
            .and_then(|name| fs::rename(workshop.join(name), &product).map_err(in_cache));
        let _ = fs::remove_dir_all(&workshop);
        made?;
    }
    Ok(product)
}

/// Writes one of a tool's input files into the folder that [`cached`] gave.
pub(super) fn write(folder: &Path, name: &str, text: &str) -> Result<(), BoardError> {
    fs::write(folder.join(name), text).map_err(in_folder(folder))
}

pub(super) fn in_folder(folder: &Path) -> impl Fn(io::Error) -> BoardError {
    |source| BoardError::Cache { folder: folder.to_owned(), source }
}

fn cache_folder() -> Result<PathBuf, BoardError> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let root = variable("SIXFOLD_CACHE").unwrap_or_else(|| {
        let home = || env::home_dir().unwrap_or_default().join(".cache");
        variable("XDG_CACHE_HOME").unwrap_or_else(home).join("sixfold")
    });
    std::path::absolute(root.join("models")).map_err(in_folder(&root))
}

fn digest(ingredients: &[&str]) -> String {
    let mut hash = Sha256::new();
    for ingredient in ingredients {
        hash.update(ingredient.len().to_le_bytes());
        hash.update(ingredient);
    }
    hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
