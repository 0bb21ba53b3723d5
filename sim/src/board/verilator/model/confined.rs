//! Somebody's own design, in a process of its own with an empty folder and limits. `host.cpp` is
//! that process, and defines the words on its pipes.

use std::io::{self, BufReader, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{self, Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::{self, JoinHandle};

use rustix::process::Signal;
use tempfile::TempDir;

use super::{Console, Hold, Model, Outputs, Step, stopped};
use crate::board::tools::{cached, compiler, run, write};
use crate::board::{BoardError, Recording};

const HOST: &str = include_str!("host.cpp");
const FLAGS: &str = "-std=gnu++17 -w -O1 -rdynamic host.cpp -o host -ldl";

#[derive(Clone, Copy)]
enum Order {
    Run,
    RunToEdge,
    EndWaveform,
}

pub(in crate::board::verilator) struct Confined {
    host: Child,
    replies: BufReader<ChildStdout>,
    printer: Option<JoinHandle<()>>,
    /// Why the design has stopped, once it has.
    failure: Option<String>,
    _folder: TempDir,
}

impl Confined {
    /// `recording` may be given only if the library was built to trace.
    pub fn open(
        library: &Path,
        recording: Option<&Recording>,
        clock_hz: u64,
        console: Console,
    ) -> Result<Confined, BoardError> {
        let program = host_program()?;
        let start = || {
            let folder = TempDir::new()?;
            let waveform =
                recording.map(|it| path::absolute(&it.path)).transpose()?.unwrap_or_default();
            let turn = recording.and_then(|it| it.turn).map_or(0, u32::from);
            let mut command = Command::new(&program);
            command.arg(library).arg(waveform).args([clock_hz.to_string(), turn.to_string()]);
            command.current_dir(&folder);
            // Ctrl-C must not look like the design's failure. It ends when its input does.
            command.process_group(0);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            let mut host = command.spawn()?;
            let replies = BufReader::new(host.stdout.take().expect("it was piped"));
            let printed = host.stderr.take().expect("it was piped");
            let printer = Some(thread::spawn(move || console.show(printed)));
            Ok(Confined { host, replies, printer, failure: None, _folder: folder })
        };
        start().map_err(BoardError::Process)
    }

    fn send(&mut self, order: Order, holds: &[Hold]) -> io::Result<()> {
        let words = holds.iter().map(|hold| hold.cycles << 8 | u64::from(hold.inputs.bits()));
        let words = [order as u64, holds.len() as u64].into_iter().chain(words);
        let mut requests = self.host.stdin.as_ref().ok_or(io::ErrorKind::BrokenPipe)?;
        requests.write_all(&Vec::from_iter(words.flat_map(u64::to_ne_bytes)))
    }

    fn word(&mut self) -> io::Result<u64> {
        let mut bytes = [0; 8];
        self.replies.read_exact(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
    }

    fn ask(&mut self, order: Order, holds: &[Hold]) -> io::Result<Vec<Step>> {
        if self.failure.is_none() {
            // A host that has gone takes no request, but may have left its reason.
            let _ = self.send(order, holds);
            let step = |word| Step { cycles: word >> 8, outputs: Outputs::from_bits(word as u8) };
            let steps: io::Result<Vec<Step>> =
                self.word().and_then(|count| (0..count).map(|_| self.word().map(step)).collect());
            match steps {
                Ok(steps) if !steps.is_empty() => return Ok(steps),
                _ => self.failure = Some(self.last_words()),
            }
        }
        Err(stopped(self.failure.as_deref().unwrap_or_default()))
    }

    fn last_words(&mut self) -> String {
        let mut words = Vec::new();
        self.host.stdin = None;
        let _ = self.replies.read_to_end(&mut words);
        match (String::from_utf8_lossy(&words).as_ref(), self.host.wait()) {
            ("", Ok(status)) if status.signal() == Some(Signal::PROF.as_raw()) => {
                "its simulation makes no headway".into()
            }
            ("", Ok(status)) => format!("its process ended ({status})"),
            ("std::bad_alloc", _) => "it needs more memory than a design may have".into(),
            (words, _) => words.into(),
        }
    }
}

impl Model for Confined {
    fn run_to_edge(&mut self, hold: Hold) -> io::Result<Step> {
        self.ask(Order::RunToEdge, &[hold]).map(|steps| steps[0])
    }

    fn run(&mut self, holds: &[Hold]) -> io::Result<Vec<Step>> {
        self.ask(Order::Run, holds)
    }

    fn end_waveform(&mut self) {
        // The next request reports a host that has gone.
        let _ = self.send(Order::EndWaveform, &[]);
    }
}

impl Drop for Confined {
    fn drop(&mut self) {
        // This closes the host's input first, on which it finishes its waveform and ends.
        let _ = self.host.wait();
        let _ = self.printer.take().map(JoinHandle::join);
    }
}

fn host_program() -> Result<PathBuf, BoardError> {
    cached("host", &[HOST, FLAGS], |folder| {
        write(folder, "host.cpp", HOST)?;
        run(compiler().current_dir(folder).args(FLAGS.split(' ')))?;
        Ok("host")
    })
}
