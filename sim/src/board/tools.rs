//! Runs the outside tools, and keeps what they make.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use sha2::{Digest, Sha256};
use sixfold_flow::tools::{Tool, cache_folder};

use super::BoardError;

/// Lines of a tool's complaint that are worth showing.
const QUOTED_LINES: usize = 20;

/// A command for one of the tools that sixfold installs.
pub(super) fn command(tool: Tool) -> Result<Command, BoardError> {
    let cure = match tool.group {
        "verify" => {
            "run `sixfold doctor --install verify`, or use the player `twin`, which needs no tools"
        }
        _ => "run `sixfold doctor --install netlist`",
    };
    tool.command().map_err(|_| BoardError::MissingTool { tool: tool.name.to_owned(), cure })
}

/// A command for the C++ compiler, which is the system's own.
pub(super) fn compiler() -> Command {
    Command::new(env::var_os("CXX").unwrap_or("g++".into()))
}

/// Runs a tool's command to its end, and returns its standard output.
pub(super) fn run(command: &mut Command) -> Result<String, BoardError> {
    let program = Path::new(command.get_program());
    let tool = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
    log::debug!("running {command:?}");
    let output = match command.stdin(Stdio::null()).output() {
        Ok(output) => output,
        // Any other tool was found before its command was made.
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let cure = match tool.as_str() {
                "cargo" => "a crate needs Rust: install it with rustup",
                "timeout" => "install coreutils",
                _ => "Verilator needs a C++ compiler: install g++ (`apt install g++`), or set CXX",
            };
            return Err(BoardError::MissingTool { tool, cure });
        }
        Err(error) => return Err(BoardError::ToolFailed { tool, log: error.to_string() }),
    };
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    // A tool's warnings come before its errors, and Verilator's pointers to its manual after them.
    let lines = complaint.lines().skip(complaint.lines().position(is_error).unwrap_or(0));
    let is_news = |line: &&str| !line.contains("https://") && !line.contains("Exiting due to");
    let lines: Vec<_> = lines.filter(is_news).take(QUOTED_LINES).collect();
    // 101 is Cargo's own status for an error.
    let is_plain = matches!(output.status.code(), Some(1 | 101));
    let heading = if is_plain { "" } else { &output.status.to_string() };
    Err(BoardError::ToolFailed { tool, log: format!("{heading}\n{}", lines.join("\n")) })
}

fn is_error(line: &str) -> bool {
    let is_panic = line.starts_with("thread '") && line.contains(" panicked at ");
    is_panic || ["%Error", "error", "timeout: "].iter().any(|start| line.starts_with(start))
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
    let folder = cache_folder().join("models");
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

pub(super) fn digest(ingredients: &[impl AsRef<[u8]>]) -> String {
    let mut hash = Sha256::new();
    for ingredient in ingredients.iter().map(AsRef::as_ref) {
        hash.update(ingredient.len().to_le_bytes());
        hash.update(ingredient);
    }
    hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}
