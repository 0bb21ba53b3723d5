//! The starter in rust-hdl: a crate with its own copy of the libraries, so that it builds anywhere.

use toml::{Table, Value};

/// By their paths in the workspace; see `build.rs`.
const LIBRARIES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/libraries.rs"));

macro_rules! own {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../starter/rust/", $name)))),*]
    };
}

/// Each file's path and text.
pub fn files() -> Vec<(String, String)> {
    let own = own!(
        "README.md",
        "src/engine.rs",
        "src/main.rs",
        "src/stones.rs",
        "src/tests.rs",
        "src/window.rs"
    );
    let mut manifest = include_str!("../../../starter/rust/Cargo.toml.in")
        .replace("VERSION", env!("CARGO_PKG_VERSION"));
    let mut files = Vec::from_iter(own.map(|(name, text)| (name.to_owned(), text.to_owned())));
    files.push((".gitignore".into(), "/target\n".into()));
    if let Some(workspace) = workspace() {
        files
            .extend(LIBRARIES.iter().map(|&(path, text)| (format!("sixfold/{path}"), text.into())));
        files.push(("sixfold/Cargo.toml".into(), workspace));
        files.push(("Cargo.lock".into(), include_str!("../../../Cargo.lock").into()));
        manifest += "\n# sixfold's libraries, as they were when this crate was written.\n[patch.crates-io]\n";
        manifest
            .extend(members().map(|name| format!("sixfold-{name}.path = \"sixfold/{name}\"\n")));
    }
    files.push(("Cargo.toml".into(), manifest));
    files
}

/// The settings that the libraries inherit. A published package has neither them nor the libraries.
fn workspace() -> Option<String> {
    let mut manifest: Table = include_str!("../../../Cargo.toml").parse().ok()?;
    let Value::Table(mut workspace) = manifest.remove("workspace")? else { return None };
    workspace.insert("members".into(), Vec::from_iter(members()).into());
    workspace.remove("default-members");
    Some(Table::from_iter([("workspace".into(), workspace.into())]).to_string())
}

fn members() -> impl Iterator<Item = &'static str> {
    LIBRARIES.iter().filter_map(|(path, _)| path.strip_suffix("/Cargo.toml"))
}
