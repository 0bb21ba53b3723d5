//! A scratch folder to run `sixfold` in, and what a run printed.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const SIXFOLD: &str = env!("CARGO_BIN_EXE_sixfold");

pub struct Desk(TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    /// The folder's name would trip a tool that was given it unquoted.
    pub fn new() -> Desk {
        Desk(tempfile::Builder::new().prefix("a desk; ").tempdir().unwrap())
    }

    /// For a tool that takes no folder with a space in its name.
    pub fn plainly_named() -> Desk {
        Desk(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn has(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// How many lines a file has so far; none if it is not there yet.
    pub fn lines(&self, file: &str) -> usize {
        fs::read(self.path(file)).map_or(0, |it| it.split_inclusive(|&byte| byte == b'\n').count())
    }

    #[track_caller]
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        assert!(self.read(file).contains(old), "{file} has no {old}");
        self.write(file, self.read(file).replace(old, new));
    }

    /// The arguments are split at spaces; a `~` stands for a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(SIXFOLD);
        command.args(arguments.split(' ').map(|word| word.replace('~', " "))).current_dir(&self.0);
        command
    }

    /// Runs `sixfold` with `typed` as its input.
    pub fn run(&self, arguments: &str, typed: &str) -> Ran {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(typed.as_bytes()).and_then(|()| input.rewind()).unwrap();
        run(self.command(arguments).stdin(input))
    }

    #[track_caller]
    pub fn exits(&self, code: i32, arguments: &str) -> Ran {
        let ran = self.run(arguments, "");
        assert_eq!(ran.code, code, "{arguments}: {}{}", ran.out, ran.err);
        ran
    }

    #[track_caller]
    pub fn json(&self, code: i32, arguments: &str) -> Value {
        serde_json::from_str(&self.exits(code, &format!("{arguments} --json")).out).unwrap()
    }

    /// The result of an event with no time limit, since the machine may be busy.
    #[track_caller]
    pub fn untimed(&self, arguments: &str) -> Value {
        self.json(0, &format!("{arguments} --time none"))
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, complaint: &str) {
        let errors = self.exits(2, arguments).err;
        assert!(errors.contains(complaint), "{arguments}: {errors}");
    }
}

pub fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    Ran { code: output.status.code().expect("a signal ended it"), out, err }
}

impl Ran {
    /// Checks that the command succeeded, and printed these in this order.
    #[track_caller]
    pub fn printed(&self, parts: &[&str]) {
        assert_eq!(self.code, 0, "{}", self.err);
        parts.iter().fold(self.out.as_str(), |rest, part| match rest.split_once(part) {
            Some((_, rest)) => rest,
            None => panic!("{part:?} is missing from:\n{}", self.out),
        });
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.code, 0, "{}", self.err);
        serde_json::from_str(&self.out).unwrap()
    }

    /// Checks that the command printed nothing but its complaint.
    #[track_caller]
    pub fn assert_fails(&self, code: i32, complaint: &str) {
        assert!(self.err.contains(complaint), "{}", self.err);
        assert_eq!((self.code, &*self.out), (code, ""));
    }
}
