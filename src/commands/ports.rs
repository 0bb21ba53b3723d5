use std::io::Write;
use std::process::ExitCode;

use anyhow::Context;
use sixfold_referee::link::{Likelihood, list_ports};

use crate::options::Options;

/// List the serial ports, and mark those that may lead to a board
///
/// No port is opened: each is judged by its USB descriptors. An Arty shows two ports, and only
/// the second is its UART.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sixfold ports")]
pub struct Args {}

pub fn run(_args: Args, options: &Options) -> anyhow::Result<ExitCode> {
    let ports = list_ports().context("cannot list the serial ports")?;
    let mut out = std::io::stdout().lock();
    if options.json {
        writeln!(out, "{}", serde_json::json!({ "ports": ports }))?;
        return Ok(ExitCode::SUCCESS);
    }
    let width = ports.iter().map(|port| port.path.len()).max().unwrap_or(0);
    for port in &ports {
        let mark = match port.board {
            Likelihood::Likely => "likely a board",
            Likelihood::Possible => "maybe a board",
            Likelihood::Jtag => "JTAG, not the UART",
            Likelihood::Unlikely => "-",
        };
        let usb_id = port.usb_id.as_deref().unwrap_or_default();
        writeln!(out, "{:width$}  {mark:18}  {usb_id:9}  {}", port.path, port.description)?;
    }
    match ports.first().filter(|port| port.board <= Likelihood::Possible) {
        Some(port) => eprintln!("Next: sixfold probe serial:{}", port.path),
        None => eprintln!("No port looks like a board. Check that its USB cable carries data."),
    }
    Ok(ExitCode::SUCCESS)
}
