//! The contest's rules for an entry. They are read from what the compiler made of it, so that
//! comments, strings and unused branches do not count.

const FORBIDDEN_MACROS: [&str; 5] = ["black", "white", "empty", "blue", "green"];

/// A way in which an entry breaks the contest's rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Breach {
    /// The file has this name, which no C function can have.
    #[error("the file's name, {0:?}, cannot be a C function's; use letters, digits and _")]
    FileName(String),
    /// It defines `main`.
    #[error("it has a main function; the engine has its own, so remove it")]
    Main,
    /// It exports no function of this name.
    #[error("it must define, not static, void {0}(int pass[][14], int color, int temp[2])")]
    NoFunction(String),
    /// The function of this name has other parameters, or another result.
    #[error("its function must be declared void {0}(int pass[][14], int color, int temp[2])")]
    Prototype(String),
    /// Another function's name does not start with the team's.
    #[error("the function {function} must start with {team}_; rename it {team}_{function}")]
    Prefix {
        /// That function.
        function: String,
        /// The team's name.
        team: String,
    },
    /// It defines a macro that the contest reserves.
    #[error("line {line} defines the macro {name}, which is the engine's; rename or remove it")]
    Macro {
        /// The macro.
        name: String,
        /// The line, from 1.
        line: usize,
    },
}

pub fn list(breaches: &[Breach]) -> String {
    breaches.iter().map(|breach| format!("\n  {breach}")).collect()
}

pub fn file_name(team: &str) -> Option<Breach> {
    let is_name = team.starts_with(|first: char| !first.is_ascii_digit())
        && team.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    (!is_name).then(|| Breach::FileName(team.to_owned()))
}

/// The forbidden macros that `file` defines, in the output of `cc -E -dD`.
pub fn macros(file: &str, preprocessed: &str) -> Vec<Breach> {
    let (mut breaches, mut line, mut in_file) = (Vec::new(), 0, false);
    for text in preprocessed.lines() {
        let mut words = text.split([' ', '(']);
        match (words.next(), words.next()) {
            (Some("#"), Some(number)) => {
                line = number.parse().unwrap_or(line);
                in_file = words.next().is_some_and(|name| name.trim_matches('"') == file);
                continue;
            }
            (Some("#define"), Some(name)) if in_file && FORBIDDEN_MACROS.contains(&name) => {
                breaches.push(Breach::Macro { name: name.to_owned(), line });
            }
            _ => {}
        }
        line += 1;
    }
    breaches
}

/// The misnamed functions, in the output of `nm -P`.
pub fn functions(team: &str, symbols: &str) -> Vec<Breach> {
    let (mut breaches, mut found) = (Vec::new(), false);
    for symbol in symbols.lines() {
        let mut words = symbol.split(' ');
        let (Some(name), Some(kind @ ("T" | "t"))) = (words.next(), words.next()) else { continue };
        // Names with two underscores are the C library's own.
        if name == "main" {
            breaches.push(Breach::Main);
        } else if name == team {
            found = kind == "T";
        } else if !name.starts_with(&format!("{team}_")) && !name.starts_with("__") {
            breaches.push(Breach::Prefix { function: name.to_owned(), team: team.to_owned() });
        }
    }
    breaches.extend((!found).then(|| Breach::NoFunction(team.to_owned())));
    breaches
}
