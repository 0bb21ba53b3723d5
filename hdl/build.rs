//! Digests the logic of each game's gateware, so that a design's hash follows it and yet costs
//! nothing when a twin starts.

use std::path::Path;
use std::{fs, io};

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use sha2::{Digest, Sha256};

/// The frames' layout is built into the link. In a published crate, the version stands for it.
const WIRE_FORMAT: &str = "../rules/src/wire/mod.rs";
/// Its modules that no link is built from.
const HOSTS_PART: [&str; 2] = ["game", "request"];

fn main() -> io::Result<()> {
    for folder in ["src/lib.rs", WIRE_FORMAT].map(|root| Path::new(root).with_file_name("")) {
        if folder.exists() {
            println!("cargo::rerun-if-changed={}", folder.display());
        }
    }
    let mut games = Vec::new();
    for entry in fs::read_dir("src")? {
        let folder = entry?;
        if folder.path().join("design.rs").exists() {
            games.push(folder.file_name().to_string_lossy().into_owned());
        }
    }
    for game in &games {
        // The code that prints the Verilog, or wraps other engines, has no say in what it does.
        let others = games.iter().filter(|&other| other != game).map(String::as_str);
        let left_out = Vec::from_iter(others.chain(["verilog", "player"]));
        let wire = logic(Path::new(WIRE_FORMAT), &HOSTS_PART);
        let digest = Sha256::digest(logic(Path::new("src/lib.rs"), &left_out) + &wire);
        println!("cargo::rustc-env={}_LOGIC={digest:x}", game.to_uppercase());
    }
    Ok(())
}

/// The tokens of a file and of the modules that it declares, but for those that are `left_out`.
/// It has no layout, no comment and no item that is only for tests.
pub fn logic(file: &Path, left_out: &[&str]) -> String {
    // The compiler is next, and says better what is wrong with a file that cannot be read.
    let words = words(fs::read_to_string(file).unwrap_or_default().parse().unwrap_or_default());
    let mut text = words.join(" ");
    for declaration in words.windows(3).filter(|words| words[0] == "mod" && words[2] == ";") {
        let name = &declaration[1];
        if !left_out.contains(&name.as_str()) {
            let alone = file.with_file_name(format!("{name}.rs"));
            let in_folder = file.with_file_name(name).join("mod.rs");
            text += &logic(if alone.exists() { &alone } else { &in_folder }, &[]);
        }
    }
    text
}

fn words(tokens: TokenStream) -> Vec<String> {
    let (mut tokens, mut kept) = (tokens.into_iter(), Vec::<String>::new());
    while let Some(token) = tokens.next() {
        let TokenTree::Group(group) = &token else {
            kept.push(token.to_string());
            continue;
        };
        let inside = words(group.stream()).join(" ");
        let hash = kept.iter().rposition(|word| word != "!").filter(|&at| kept[at] == "#");
        match hash {
            Some(at) if inside.starts_with("doc =") => kept.truncate(at),
            Some(at) if inside == "cfg Parenthesis(test)" => {
                kept.truncate(at);
                tokens.by_ref().find(ends_an_item);
            }
            _ => kept.push(format!("{:?}({inside})", group.delimiter())),
        }
    }
    kept
}

fn ends_an_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        other => other.to_string() == ";",
    }
}
