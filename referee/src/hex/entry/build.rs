use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Breach, EntryError, check};

const MOST_MIB: u64 = 4;
const MOST_COMPLAINTS: usize = 20;
const HOST: &str = include_str!("host.c");
const PRELUDE: &str = include_str!("prelude.h");
/// Headers that came with Dev-C++. The prelude has what entries take from them.
const OLD_HEADERS: [&str; 3] = ["conio.h", "dos.h", "windows.h"];

/// As Dev-C++ built them: unoptimised, and with the habits of C89 that newer compilers refuse.
const DIALECT: [&str; 12] = [
    "-std=c99",
    "-O0",
    "-w",
    "-fgnu89-inline",
    "-Wno-implicit-int",
    "-Wno-implicit-function-declaration",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-mismatch",
    "-I.",
    "-include",
    "prelude.h",
];

/// An entry that keeps the contest's rules, built into a program of its own.
#[derive(Debug)]
pub struct Entry {
    team: String,
    source: PathBuf,
    folder: TempDir,
}

impl Entry {
    /// Checks the file against the rules, and compiles it with `cc`.
    pub fn build(source: &Path) -> Result<Entry, EntryError> {
        let text = sixfold_rules::text::read_for_compiler(source, MOST_MIB)
            .map_err(|why| EntryError::Unreadable(source.to_owned(), why))?;
        let team = source.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let entry = Entry { team, source: source.to_owned(), folder: TempDir::new()? };
        entry.refuse(Vec::from_iter(check::file_name(&entry.team)))?;

        let (team, folder) = (&entry.team, entry.folder.path());
        let file = format!("{team}.c");
        fs::write(folder.join(&file), text)?;
        fs::write(folder.join("contest-host.c"), HOST)?;
        fs::write(folder.join("prelude.h"), PRELUDE)?;
        OLD_HEADERS.iter().try_for_each(|header| fs::write(folder.join(header), ""))?;

        let compile = |arguments: &[&str]| entry.run("cc", &[&DIALECT, arguments].concat());
        let mut breaches = check::macros(&file, &compile(&["-E", "-dD", &file])?);
        match compile(&["-c", &file, "-o", "entry.o"]) {
            Ok(_) => breaches.extend(check::functions(team, &entry.run("nm", &["-P", "entry.o"])?)),
            // A forbidden macro may well be the cause, and is the clearer message.
            Err(error) if breaches.is_empty() => return Err(error),
            Err(_) => {}
        }
        if breaches.is_empty() && !entry.has_prototype(&file)? {
            breaches.push(Breach::Prototype(team.clone()));
        }
        entry.refuse(breaches)?;
        // Under its own name it could clash with one that the host uses, such as `read` or `temp`.
        compile(&[&format!("-D{team}=contest_entry"), "-c", &file, "-o", "entry.o"])?;
        entry.run("cc", &["contest-host.c", "entry.o", "-lm", "-o", "entry"])?;
        Ok(entry)
    }

    /// The name of the file and of its function.
    pub fn team(&self) -> &str {
        &self.team
    }

    pub(super) fn program(&self) -> PathBuf {
        self.folder.path().join("entry")
    }

    /// Whether the compiler lets the contest's declaration follow the entry's definition. An
    /// implicit `int` for the result does no harm, and nor does a board that is `const`.
    fn has_prototype(&self, file: &str) -> Result<bool, EntryError> {
        const CHECK: &str = "contest-prototype.c";
        for (result, board) in [("void", "int"), ("int", "int"), ("void", "const int")] {
            let declaration = format!("{result} {}({board} (*)[14], int, int *);", self.team);
            let text = format!("#include \"{file}\"\n{declaration}\n");
            fs::write(self.folder.path().join(CHECK), text)?;
            if self.run("cc", &[&DIALECT[..], &["-fsyntax-only", CHECK]].concat()).is_ok() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn refuse(&self, breaches: Vec<Breach>) -> Result<(), EntryError> {
        match breaches[..] {
            [] => Ok(()),
            _ => Err(EntryError::BreaksRules(self.source.clone(), breaches)),
        }
    }

    /// What a tool prints, run in the entry's folder.
    fn run(&self, tool: &str, arguments: &[&str]) -> Result<String, EntryError> {
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(&self.folder).stdin(Stdio::null());
        let output = command.output().map_err(|why| EntryError::NoTool(tool.to_owned(), why))?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        let complaints = String::from_utf8_lossy(&output.stderr);
        let first: Vec<&str> = complaints.lines().take(MOST_COMPLAINTS).collect();
        Err(EntryError::DoesNotCompile(self.source.clone(), first.join("\n")))
    }
}
