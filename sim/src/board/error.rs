use std::io;
use std::path::PathBuf;

/// Why a simulated board could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    #[error("{tool} was not found on PATH; {cure}")]
    MissingTool { tool: String, cure: &'static str },
    #[error("{tool} failed on the design: {log}")]
    ToolFailed { tool: String, log: String },
    #[error("{0}")]
    Design(String),
    #[error("cannot use the cache folder {folder}; set SIXFOLD_CACHE to another")]
    Cache { folder: PathBuf, source: io::Error },
    #[error("cannot load {library}; delete it to have it built again")]
    Load { library: PathBuf, source: libloading::Error },
    #[error("cannot write the waveform {path}")]
    Waveform { path: PathBuf, source: io::Error },
}
