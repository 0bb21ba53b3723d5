use std::io;
use std::path::PathBuf;

/// Why a simulated board could not be made.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    /// Verilator, Yosys or the C++ compiler is not installed.
    #[error("{tool} was not found on PATH; {cure}")]
    MissingTool {
        /// Its name.
        tool: String,
        /// How to install it.
        cure: &'static str,
    },
    /// A tool refused the design.
    #[error("{tool} failed on the design: {log}")]
    ToolFailed {
        /// Its name.
        tool: String,
        /// The lines of its output that say why.
        log: String,
    },
    /// The design cannot be a board; it lacks a pin, for example.
    #[error("{0}")]
    Design(String),
    /// The folder of compiled designs cannot be used.
    #[error("cannot use the cache folder {folder}; set SIXFOLD_CACHE to another")]
    Cache {
        /// The folder.
        folder: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A compiled design cannot be loaded.
    #[error("cannot load {library}; delete it to have it built again")]
    Load {
        /// Its shared library.
        library: PathBuf,
        /// What the loader said.
        source: libloading::Error,
    },
    /// The process for somebody's own design cannot be started.
    #[error("cannot start a process for the design, in a temporary folder")]
    Process(#[source] io::Error),
    /// The waveform's file cannot be written.
    #[error("cannot write the waveform {path}")]
    Waveform {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}
