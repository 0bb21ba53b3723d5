use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};
use sixfold_rules::Fault;

use super::{Program, ProgramError};

/// The most that a program may print, on both streams, between two lines sent to it.
const FLOOD_BYTES: usize = 16 << 20;
const LONGEST_LINE: usize = 64 << 10;
/// How much of a dying program's standard error is quoted.
const LAST_WORDS: usize = 200;
/// How long a full pipe may hold up a line.
const WRITE_PATIENCE: Duration = Duration::from_secs(10);
/// How often to look for a program that has died while a child of its own holds its output open.
const PULSE: Duration = Duration::from_millis(200);

/// A running program that is spoken to in lines. Dropping it ends the program and its children.
#[derive(Debug)]
pub struct Process {
    name: String,
    child: Child,
    _group: Group,
    input: ChildStdin,
    output: ChildStdout,
    /// `None` once the program has closed it.
    errors: Option<ChildStderr>,
    unread: Vec<u8>,
    last_words: Vec<u8>,
    printed: usize,
}

/// A process group, led by a shell that kills the group when our end of its pipe closes.
/// So even `kill -9` on the referee leaves no engine behind.
#[derive(Debug)]
struct Group(Child);

impl Group {
    fn new() -> io::Result<Group> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read -r _; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Group)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The leader has not been reaped, so the group's number cannot have gone to another.
        kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
        self.0.wait().ok();
    }
}

impl Process {
    pub fn spawn(program: &Program) -> Result<Process, ProgramError> {
        if let Some(folder) = program.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(ProgramError::NoFolder(folder.clone()));
        }
        Process::start(program).map_err(|why| ProgramError::CannotRun(program.path.clone(), why))
    }

    fn start(program: &Program) -> io::Result<Process> {
        let group = Group::new()?;
        let mut command = Command::new(&program.path);
        command.args(&program.arguments).process_group(group.0.id() as i32);
        if let Some(folder) = &program.folder {
            command.current_dir(folder);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let process = Process {
            name: program.name(),
            input: child.stdin.take().expect("it was piped"),
            output: child.stdout.take().expect("it was piped"),
            errors: child.stderr.take(),
            child,
            _group: group,
            unread: Vec::new(),
            last_words: Vec::new(),
            printed: 0,
        };
        rustix::io::ioctl_fionbio(&process.input, true)?;
        Ok(process)
    }

    /// Sends one line; the line end is added here.
    pub fn send(&mut self, line: &str) -> Result<(), Fault> {
        log::trace!("to {}: {line}", self.name);
        self.printed = 0;
        let line = format!("{line}\n");
        let mut rest = line.as_bytes();
        while !rest.is_empty() {
            match self.input.write(rest) {
                Ok(written) => rest = &rest[written..],
                Err(why) if why.kind() == ErrorKind::Interrupted => {}
                Err(why) if why.kind() == ErrorKind::WouldBlock => {
                    if !wait(&mut [PollFd::new(&self.input, PollFlags::OUT)], WRITE_PATIENCE) {
                        return Err(Fault::Gone("the program does not read its input".to_owned()));
                    }
                }
                Err(_) => return Err(self.gone()),
            }
        }
        Ok(())
    }

    /// The next line of standard output, without its line end.
    pub fn receive(&mut self, deadline: Option<Instant>) -> Result<String, Fault> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.unread[..end]).trim_end().to_owned();
                self.unread.drain(..=end);
                log::trace!("from {}: {line}", self.name);
                return Ok(line);
            }
            let left = deadline.map_or(PULSE, |end| end.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return Err(Fault::Late);
            }
            let ended = !matches!(self.child.try_wait(), Ok(None));
            if !self.read(left.min(PULSE))? && ended {
                return Err(self.gone());
            }
        }
    }

    /// Throws away what has been printed so far, lest it be taken for the next answer.
    pub fn discard_output(&mut self) -> Result<(), Fault> {
        loop {
            self.unread.clear();
            if !self.read(Duration::ZERO)? {
                return Ok(());
            }
        }
    }

    /// Gives the program a moment to end by itself, after it has been asked to.
    pub fn await_exit(mut self) {
        let deadline = Instant::now() + PULSE;
        while self.receive(Some(deadline)).is_ok() {}
    }

    /// Takes in what either stream has ready, and says whether there was anything.
    fn read(&mut self, patience: Duration) -> Result<bool, Fault> {
        let mut streams = vec![PollFd::new(&self.output, PollFlags::IN)];
        streams.extend(self.errors.as_ref().map(|errors| PollFd::new(errors, PollFlags::IN)));
        let any = wait(&mut streams, patience);
        let ready: Vec<bool> = streams.iter().map(|stream| !stream.revents().is_empty()).collect();

        if ready.get(1) == Some(&true) {
            self.read_errors();
        }
        if ready[0] {
            let mut chunk = [0; 4096];
            match self.output.read(&mut chunk) {
                Ok(count @ 1..) => {
                    self.unread.extend(&chunk[..count]);
                    self.printed += count;
                }
                _ => return Err(self.gone()),
            }
        }
        if self.printed > FLOOD_BYTES || self.unread.len() > LONGEST_LINE {
            return Err(Fault::Garbage("a flood of output".to_owned()));
        }
        Ok(any)
    }

    fn read_errors(&mut self) {
        let mut chunk = [0; 4096];
        match self.errors.as_mut().map(|errors| errors.read(&mut chunk)) {
            Some(Ok(count @ 1..)) => {
                log::trace!("{} says: {}", self.name, String::from_utf8_lossy(&chunk[..count]));
                self.printed += count;
                self.last_words.extend(&chunk[..count]);
                self.last_words.drain(..self.last_words.len().saturating_sub(LAST_WORDS));
            }
            _ => self.errors = None,
        }
    }

    /// Says how the program ended, once one of its pipes has closed.
    fn gone(&mut self) -> Fault {
        let deadline = Instant::now() + 10 * PULSE;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        let readable = |errors| wait(&mut [PollFd::new(errors, PollFlags::IN)], Duration::ZERO);
        if self.errors.as_ref().is_some_and(readable) {
            self.read_errors();
        }
        let how = match self.child.try_wait() {
            Ok(Some(status)) => format!("the program ended ({status})"),
            _ => "the program closed its input or output".to_owned(),
        };
        Fault::Gone(match String::from_utf8_lossy(&self.last_words).trim().lines().last() {
            Some(words) => format!("{how}, saying {words:?}"),
            None => how,
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Whether any of the streams became ready in time.
fn wait(streams: &mut [PollFd<'_>], patience: Duration) -> bool {
    let patience = Timespec::try_from(patience).ok();
    rustix::io::retry_on_intr(|| poll(streams, patience.as_ref())).is_ok_and(|ready| ready > 0)
}
