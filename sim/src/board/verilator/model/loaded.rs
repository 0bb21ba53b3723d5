//! The foreign-function edge: a design of our own, loaded into this process.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use libloading::Library;

use super::{Hold, Model, Outputs, Step, stopped};
use crate::board::{BoardError, Recording};

type Open = unsafe extern "C" fn(*const c_char, u64, u32) -> *mut c_void;
type Run = unsafe extern "C" fn(*mut c_void, u8, u64, *mut u8) -> u64;
type Failure = unsafe extern "C" fn(*const c_void) -> *const c_char;
type Close = unsafe extern "C" fn(*mut c_void);

pub(in crate::board::verilator) struct Loaded {
    board: *mut c_void,
    outputs: u8,
    run: Run,
    failure: Failure,
    end_waveform: Close,
    close: Close,
}

// SAFETY: an instance owns its Verilator context, which the harness makes current on every call.
unsafe impl Send for Loaded {}

impl Loaded {
    /// `recording` may be given only if the library was built to trace.
    pub fn open(
        library: &Path,
        recording: Option<&Recording>,
        clock_hz: u64,
    ) -> Result<Loaded, BoardError> {
        let unloadable = |source| BoardError::Load { library: library.to_owned(), source };
        let waveform = recording.map_or(&[][..], |it| it.path.as_os_str().as_bytes());
        let turn = recording.and_then(|it| it.turn).map_or(0, u32::from);
        let waveform = CString::new(waveform).unwrap_or_default();
        // SAFETY: the library was built from harness.cpp, whose functions have these types. It is
        // never unloaded, as Verilator's thread-local destructors may run until the process ends.
        unsafe {
            let library = Box::leak(Box::new(Library::new(library).map_err(unloadable)?));
            let open = *library.get::<Open>(b"board_open").map_err(unloadable)?;
            Ok(Loaded {
                run: *library.get(b"board_run").map_err(unloadable)?,
                failure: *library.get(b"board_failure").map_err(unloadable)?,
                end_waveform: *library.get(b"board_end_waveform").map_err(unloadable)?,
                close: *library.get(b"board_close").map_err(unloadable)?,
                board: open(waveform.as_ptr(), clock_hz, turn),
                outputs: Outputs::AT_REST,
            })
        }
    }
}

impl Model for Loaded {
    fn run_to_edge(&mut self, Hold { inputs, cycles }: Hold) -> io::Result<Step> {
        // SAFETY: `board` is live until `drop`.
        match unsafe { (self.run)(self.board, inputs.bits(), cycles, &mut self.outputs) } {
            // SAFETY: the text ends in a zero, and lives as long as `board`.
            0 => Err(stopped(
                &unsafe { CStr::from_ptr((self.failure)(self.board)) }.to_string_lossy(),
            )),
            cycles => Ok(Step { cycles, outputs: Outputs::from_bits(self.outputs) }),
        }
    }

    fn run(&mut self, holds: &[Hold]) -> io::Result<Vec<Step>> {
        let mut steps = Vec::new();
        for mut hold in holds.iter().copied() {
            while hold.cycles > 0 {
                let step = self.run_to_edge(hold)?;
                hold.cycles -= step.cycles;
                steps.push(step);
            }
        }
        Ok(steps)
    }

    fn end_waveform(&mut self) {
        // SAFETY: `board` is live until `drop`.
        unsafe { (self.end_waveform)(self.board) }
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // SAFETY: `board` came from this library's `board_open`, and is not used again.
        unsafe { (self.close)(self.board) }
    }
}
