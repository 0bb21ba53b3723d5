//! A real serial port.
//!
//! These hold for serialport 4.10 on Linux pseudo-terminals. None has been tried on a USB adapter.
//!
//! - Opening keeps the bytes that came before, so the input is cleared after the settling time.
//! - A pseudo-terminal refuses modem lines, and on macOS a baud rate, so DTR is set only on opening.
//! - Opening takes `TIOCEXCL` and `flock`, and reports a taken port as `NoDevice`. A killed program
//!   does not give `TIOCEXCL` back, so `sixfold board` clears it while its line is idle.
//! - A write's timeout covers only its first byte, so bytes are written one at a time.
//! - A read fails as `TimedOut` or `Interrupted` if nothing came, and as `BrokenPipe` on a hang-up.
//! - Listing ports panics without `/sys/class/tty`.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort};
use sixfold_rules::wire::BAUD;
use sixfold_rules::{Clock, Line, WallClock};

/// With no flow control a port takes a byte at once, unless it is a pseudo-terminal that nobody
/// reads.
const WRITE_TIMEOUT: Duration = Duration::from_secs(2);

/// How to open a port. It is always raw, 8N1, with no flow control, and for this program alone.
#[derive(Clone, Copy, Debug)]
pub struct PortSettings {
    /// Bits a second.
    pub baud: u32,
    /// The level to give DTR; `None` leaves it to the system. Linux raises it for a moment on
    /// opening in any case, so a board that DTR resets needs a settling time as well.
    pub dtr: Option<bool>,
    /// How long to leave the board alone after opening. What it says meanwhile is thrown away.
    pub settle: Duration,
}

impl Default for PortSettings {
    fn default() -> Self {
        PortSettings { baud: BAUD, dtr: None, settle: Duration::from_millis(50) }
    }
}

/// Why a port cannot be used, and what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum PortError {
    /// There is no port of this name.
    #[error("there is no port {0}; plug the board in, and see `sixfold ports`")]
    Missing(String),
    /// Another program has this port open.
    #[error("{0} is in use; close the terminal program or the other referee that has it open")]
    Busy(String),
    /// The user may not open this port.
    #[error(
        "no permission to open {0}; join the group that owns it (on Debian, \
         `sudo adduser $USER dialout`) and log in again"
    )]
    Forbidden(String),
    /// The file is no serial port, or not at this rate.
    #[error("cannot use {path} as a serial port at {baud} baud ({cause}); see `sixfold ports`")]
    Unusable {
        /// The port.
        path: String,
        /// The rate that was asked for.
        baud: u32,
        /// The system's reason.
        cause: String,
    },
    /// A write to this port timed out.
    #[error("{0} takes no more bytes; is anything reading its other end?")]
    Blocked(String),
    /// The port failed while it was open.
    #[error("lost {path} ({cause}); check the cable and the board's power")]
    Lost {
        /// The port.
        path: String,
        /// The system's reason.
        cause: io::Error,
    },
}

/// A serial port, timed by the wall clock. One that fails is opened afresh when it is next used,
/// so a board that is plugged in again plays its next game.
pub struct Port {
    path: String,
    settings: PortSettings,
    device: Option<Box<dyn SerialPort>>,
    arrived: VecDeque<u8>,
    clock: WallClock,
}

impl Port {
    /// Opens the port, and waits for the board to settle.
    pub fn open(path: &str, settings: PortSettings) -> Result<Port, PortError> {
        let device = Some(open_device(path, settings)?);
        let (arrived, clock) = Default::default();
        Ok(Port { path: path.into(), settings, device, arrived, clock })
    }

    fn with_device<T>(
        &mut self,
        work: impl FnOnce(&mut dyn SerialPort) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut device = match self.device.take() {
            Some(device) => device,
            None => open_device(&self.path, self.settings).map_err(io::Error::other)?,
        };
        let done = work(device.as_mut()).map_err(|cause| match cause.kind() {
            ErrorKind::TimedOut => io::Error::other(PortError::Blocked(self.path.clone())),
            _ => io::Error::other(PortError::Lost { path: self.path.clone(), cause }),
        })?;
        self.device = Some(device);
        Ok(done)
    }
}

impl Line for Port {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.with_device(|device| {
            device.set_timeout(WRITE_TIMEOUT)?;
            // The timeout covers only the wait for room for one byte; a longer write could block.
            bytes.chunks(1).try_for_each(|byte| device.write_all(byte))?;
            device.flush()
        })
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        while self.arrived.is_empty() {
            let wait = deadline.saturating_sub(self.clock.now());
            let mut buffer = [0; 256];
            let count = self.with_device(|device| read_within(device, &mut buffer, wait))?;
            self.arrived.extend(&buffer[..count]);
            if wait.is_zero() {
                break;
            }
        }
        Ok(self.arrived.pop_front())
    }

    fn clock(&self) -> Arc<dyn Clock> {
        Arc::new(self.clock)
    }
}

/// Reads what comes first, or nothing if the wait runs out or a signal cuts it short.
fn read_within(
    device: &mut dyn SerialPort,
    buffer: &mut [u8],
    wait: Duration,
) -> io::Result<usize> {
    device.set_timeout(wait)?;
    match device.read(buffer) {
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Err(error) if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => Ok(0),
        result => result,
    }
}

fn open_device(path: &str, settings: PortSettings) -> Result<Box<dyn SerialPort>, PortError> {
    let open = |baud| {
        let builder = serialport::new(path, baud);
        // The crate lets a pseudo-terminal refuse this.
        match settings.dtr {
            Some(level) => builder.dtr_on_open(level),
            None => builder.preserve_dtr_on_open(),
        }
        .open()
    };
    // On macOS a pseudo-terminal refuses any baud rate, and 0 tells the crate not to set one.
    let pseudo_terminal_on_macos = cfg!(target_os = "macos")
        && std::fs::canonicalize(path)
            .is_ok_and(|it| it.to_string_lossy().starts_with("/dev/ttys"));
    open(if pseudo_terminal_on_macos { 0 } else { settings.baud })
        .and_then(|device| {
            thread::sleep(settings.settle);
            device.clear(ClearBuffer::Input).map(|()| device)
        })
        .map_err(|error| explain(error, path.into(), settings.baud))
}

fn explain(error: serialport::Error, path: String, baud: u32) -> PortError {
    match error.kind {
        serialport::ErrorKind::Io(ErrorKind::NotFound) => PortError::Missing(path),
        serialport::ErrorKind::Io(ErrorKind::PermissionDenied) => PortError::Forbidden(path),
        serialport::ErrorKind::NoDevice => PortError::Busy(path),
        _ => PortError::Unusable { path, baud, cause: error.description },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Root may open anything, so a test cannot count on meeting a forbidden port.
    #[test]
    fn a_forbidden_port_names_the_group_to_join() {
        let refusal = io::Error::from(ErrorKind::PermissionDenied).into();
        let message = explain(refusal, "/dev/ttyUSB1".into(), BAUD).to_string();
        assert!(message.contains("/dev/ttyUSB1") && message.contains("dialout"), "{message}");
    }
}
