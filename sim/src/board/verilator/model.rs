//! The foreign-function edge: a running instance of a library that `build` made.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use libloading::Library;

use crate::board::BoardError;

/// The levels that the harness drives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inputs {
    pub rx: bool,
    pub reset: bool,
    pub switches: u8,
}

/// The levels that the design drives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outputs {
    pub tx: bool,
    pub leds: u8,
}

type Open = unsafe extern "C" fn(*const c_char, u64) -> *mut c_void;
type Run = unsafe extern "C" fn(*mut c_void, u8, u64, *mut u8) -> u64;
type Failure = unsafe extern "C" fn(*const c_void) -> *const c_char;
type Close = unsafe extern "C" fn(*mut c_void);

pub(super) struct Model {
    board: *mut c_void,
    outputs: u8,
    run: Run,
    failure: Failure,
    end_waveform: Close,
    close: Close,
}

// SAFETY: an instance owns its Verilator context, which the harness makes current on every call.
unsafe impl Send for Model {}

impl Model {
    /// `waveform` may be given only if the library was built to trace.
    pub(super) fn open(
        library: &Path,
        waveform: Option<&Path>,
        clock_hz: u64,
    ) -> Result<Model, BoardError> {
        let unloadable = |source| BoardError::Load { library: library.to_owned(), source };
        let waveform = waveform.map_or(&[][..], |path| path.as_os_str().as_bytes());
        let waveform = CString::new(waveform).unwrap_or_default();
        // SAFETY: the library was built from harness.cpp, whose functions have these types. It is
        // never unloaded, as Verilator's thread-local destructors may run until the process ends.
        unsafe {
            let library = Box::leak(Box::new(Library::new(library).map_err(unloadable)?));
            let open = *library.get::<Open>(b"board_open").map_err(unloadable)?;
            Ok(Model {
                run: *library.get(b"board_run").map_err(unloadable)?,
                failure: *library.get(b"board_failure").map_err(unloadable)?,
                end_waveform: *library.get(b"board_end_waveform").map_err(unloadable)?,
                close: *library.get(b"board_close").map_err(unloadable)?,
                board: open(waveform.as_ptr(), clock_hz),
                outputs: 1,
            })
        }
    }

    /// Runs for `cycles`, at least one, or until `tx` changes. Returns the cycles run.
    pub(super) fn run(&mut self, inputs: Inputs, cycles: u64) -> io::Result<u64> {
        let levels = u8::from(inputs.rx) | u8::from(inputs.reset) << 1 | (inputs.switches & 7) << 2;
        // SAFETY: `board` is live until `drop`.
        match unsafe { (self.run)(self.board, levels, cycles.max(1), &mut self.outputs) } {
            0 => {
                // SAFETY: the text ends in a zero, and lives as long as `board`.
                let why = unsafe { CStr::from_ptr((self.failure)(self.board)) }.to_string_lossy();
                Err(io::Error::other(format!("the simulated design stopped: {why}")))
            }
            run => Ok(run),
        }
    }

    /// Finishes the waveform's file. The design runs on without it.
    pub(super) fn end_waveform(&mut self) {
        // SAFETY: `board` is live until `drop`.
        unsafe { (self.end_waveform)(self.board) }
    }

    pub(super) fn outputs(&self) -> Outputs {
        Outputs { tx: self.outputs & 1 == 1, leds: self.outputs >> 1 }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: `board` came from this library's `board_open`, and is not used again.
        unsafe { (self.close)(self.board) }
    }
}
