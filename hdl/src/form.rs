//! The forms in which a design is handed out, and the names that each has in Verilog.

use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

/// What surrounds the engine. No form has a vendor's primitive; `docs/reference/verilog.md` has their ports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// The module `top`: the engine behind its serial link, with the ports that a pin file names.
    #[default]
    Board,
    /// The same as the module `sixfold`, for another design to hold.
    Portable(Reset),
    /// The module `sixfold_core`: the engine behind a parallel port.
    Core(Reset),
}

/// The level that resets, and so the name of the port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reset {
    /// `reset_n`
    #[default]
    ActiveLow,
    /// `reset`
    ActiveHigh,
}

const NAMES: [(Form, &str); 5] = [
    (Form::Board, "board"),
    (Form::Portable(Reset::ActiveLow), "portable"),
    (Form::Portable(Reset::ActiveHigh), "portable-high"),
    (Form::Core(Reset::ActiveLow), "core"),
    (Form::Core(Reset::ActiveHigh), "core-high"),
];

impl FromStr for Form {
    type Err = String;

    fn from_str(text: &str) -> Result<Form, String> {
        let known = NAMES.iter().find(|(_, name)| *name == text).map(|&(form, _)| form);
        known.ok_or_else(|| format!("the forms are {}", NAMES.map(|(_, name)| name).join(", ")))
    }
}

impl Form {
    /// What it is called in the arguments of [`Player::main`](crate::Player::main).
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(form, _)| *form == self).expect("each has a name").1
    }

    pub(crate) fn resets_when_high(self) -> bool {
        matches!(self, Form::Portable(Reset::ActiveHigh) | Form::Core(Reset::ActiveHigh))
    }

    /// Names what rust-hdl can only name after a field: the modules, the reset, and the ports of
    /// an interface, which it prefixes.
    pub(crate) fn rename(self, verilog: &str) -> String {
        static MODULE_NAMES: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?m)^module top\b|^    top(\$\S+ \S+\($)").expect("the pattern is fixed")
        });
        static OWN_PORTS: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"([^.$\w])port\$").expect("the pattern is fixed"));

        let (top, rest) = verilog.split_at(verilog.find("endmodule").unwrap_or_default());
        let top =
            top.replace("reset_pin", if self.resets_when_high() { "reset" } else { "reset_n" });
        let verilog = OWN_PORTS.replace_all(&top, "$1") + rest;
        let module = match self {
            Form::Board => "top",
            Form::Portable(_) => "sixfold",
            Form::Core(_) => "sixfold_core",
        };
        let renamed = |found: &regex::Captures| found[0].replacen("top", module, 1);
        MODULE_NAMES.replace_all(&verilog, renamed).into_owned()
    }
}
