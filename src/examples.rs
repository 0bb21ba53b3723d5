//! The commands that the help and the manual show are commands that sixfold takes.

use std::path::Path;
use std::{fs, process};

use clap::{Command, CommandFactory, Parser};

use crate::Cli;

/// The arguments that a script gives `sixfold`. It runs in an empty folder, with no other program.
fn commands(script: &str) -> Vec<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    let noting = r#"PATH=; sixfold() { printf '%s\0' sixfold "$@" >> noted; echo >> noted; }"#;
    let mut shell = process::Command::new("bash");
    shell.args(["-c", &format!("{noting}\n{script}")]).env("HOME", folder.path());
    shell.current_dir(&folder).output().unwrap();
    let noted = fs::read_to_string(folder.path().join("noted")).unwrap_or_default();
    noted.lines().map(|line| line.split_terminator('\0').map(String::from).collect()).collect()
}

fn check(place: &str, commands: &[Vec<String>]) {
    for words in commands {
        if let Err(error) = Cli::try_parse_from(words) {
            panic!("{place} shows `{}`: {error}", words.join(" "));
        }
    }
}

fn check_help(parent: &Command) {
    for command in parent.get_subcommands() {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        // A redirection, or a remark after two spaces, ends the arguments.
        let lines = help.lines().filter_map(|line| Some(line.split_once(" sixfold ")?.1));
        let arguments = lines.filter_map(|line| line.split("  ").next()?.split(" > ").next());
        let shown = commands(&String::from_iter(arguments.map(|it| format!("sixfold {it}\n"))));
        let name = command.get_name();
        assert!(shown.iter().flatten().any(|word| word == name), "{name} has no example");
        check(name, &shown);
        check_help(command);
    }
}

#[test]
fn every_subcommands_help_has_examples_that_parse() {
    check_help(&Cli::command());
}

#[test]
fn the_manuals_commands_parse() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = ". docs docs/guides docs/reference starter/connect6 starter/hex starter/rust";
    let files = folders.split(' ').flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let pages = files.map(|file| file.unwrap().path());
    let mut count = 0;
    for page in pages.filter(|page| page.extension() == Some("md".as_ref())) {
        let text = fs::read_to_string(&page).unwrap().replace("scripts/run ", "sixfold ");
        for script in text.split("```").filter_map(|block| block.strip_prefix("sh\n")) {
            let shown = commands(script);
            check(&page.to_string_lossy(), &shown);
            count += shown.len();
        }
    }
    assert!(count > 60, "only {count} commands were found");
}
