use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use sixfold_rules::wire::frame::IDLE_BYTE_TIMES;
use sixfold_rules::wire::{FramedGame, Identity, Reply, Request, layout};
use sixfold_rules::{Clock, Fault, Line, game_in_words};

use super::exchange::Exchange;
use super::wire::Wire;
use super::wire_log::WireLog;
use super::{Protocol, Settings};

/// Identify frames sent to a board that may not know what they are.
const DETECTION_TRIES: usize = 6;
/// Margins for which a reply to the last of them is awaited, in case the host is busy.
const DETECTION_MARGINS: u32 = 16;
/// Unanswered sendings after which a board that should speak frames is taken for dead.
pub(super) const TRIES: usize = 100;

/// A board on a line, and what has been found out about it.
pub struct Connection {
    pub(super) wire: Wire,
    pub(super) settings: Settings,
    /// The next request's sequence number.
    pub(super) sequence: u16,
    identity: Option<Identity>,
    /// The board has been asked what it is.
    greeted: bool,
    /// The board holds a budget for plain games that is not its own.
    has_plain_budget: bool,
}

/// Why a board cannot be seated.
#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    /// The line failed while the board was being greeted.
    #[error(transparent)]
    Line(#[from] Fault),
    /// The wire log cannot be opened.
    #[error("cannot write the wire log {}: {cause}", .path.display())]
    Log {
        /// Its file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// The board answers no frame, and what is named here needs them.
    #[error(
        "the board answers no frame, and {0} needs the framed protocol; check the port, the baud \
         rate and that a sixfold bitstream is loaded"
    )]
    NoFrames(&'static str),
    /// The board speaks this version of the framed protocol, which is not ours.
    #[error(
        "the board speaks version {0} of the framed protocol, and this program version {ours}; \
         update the older one, or use protocol=plain",
        ours = layout::VERSION
    )]
    Version(u8),
    /// The board's design is for another game, or another size.
    #[error("the board plays {plays}, not {wanted}; give it another design, or change the game")]
    Game {
        /// The board's game.
        plays: String,
        /// The game to be played.
        wanted: String,
    },
    /// This game can be played only in frames.
    #[error("{0} has no plain protocol; leave out protocol=plain")]
    NoPlainProtocol(&'static str),
}

impl Connection {
    /// Throws away what is waiting on the line and, if the settings call for that, asks the board
    /// what it is.
    pub fn open(line: impl Line + 'static, settings: Settings) -> Result<Connection, LinkError> {
        let log = WireLog::new(settings.log.as_deref()).map_err(|cause| LinkError::Log {
            path: settings.log.clone().unwrap_or_default(),
            cause,
        })?;
        let mut wire = Wire::new(Box::new(line), log);
        wire.drain(settings.margin)?;
        let needs_frames = match (settings.protocol, settings.budget) {
            (Some(Protocol::Framed), _) => Some("protocol=framed"),
            (_, Some(_)) => Some("a budget"),
            _ => None,
        };
        let sequence = settings.first_sequence;
        let (identity, greeted, has_plain_budget) = Default::default();
        let mut connection =
            Connection { wire, settings, sequence, identity, greeted, has_plain_budget };
        if let Some(need) = needs_frames {
            connection.ask_identity(TRIES)?;
            connection.identity.ok_or(LinkError::NoFrames(need))?;
        } else if connection.settings.greets_first {
            connection.greet()?;
        }
        Ok(connection)
    }

    /// Asks the board what it is, unless it has been asked or is held to the plain protocol.
    pub(crate) fn greet(&mut self) -> Result<(), LinkError> {
        if self.may_yet_greet() { self.ask_identity(DETECTION_TRIES) } else { Ok(()) }
    }

    pub(super) fn may_yet_greet(&self) -> bool {
        !self.greeted && self.settings.protocol.is_none()
    }

    fn ask_identity(&mut self, tries: usize) -> Result<(), LinkError> {
        match self.identify(tries)? {
            Some(it) if it.version != layout::VERSION => {
                return Err(LinkError::Version(it.version));
            }
            identity => (self.identity, self.greeted) = (identity, true),
        }
        Ok(())
    }

    /// The identity in words, for a referee to know the board again by.
    pub(crate) fn describe(&self) -> Option<String> {
        let Identity { design_hash, clock_khz, budget, .. } = self.identity?;
        let megahertz = f64::from(clock_khz) / 1000.0;
        Some(format!("design {design_hash:08x} at {megahertz} MHz, with a budget of {budget}"))
    }

    /// What the board said of itself, if it was asked and speaks frames.
    pub fn identity(&self) -> Option<Identity> {
        self.identity
    }

    /// The protocol that was forced, or else the best that the board speaks.
    pub fn protocol(&self) -> Protocol {
        let best = if self.identity.is_some() { Protocol::Framed } else { Protocol::Plain };
        self.settings.protocol.unwrap_or(best)
    }

    /// Plays by `protocol` from now on, unless the settings force the other.
    pub fn prefer(&mut self, protocol: Protocol) {
        self.settings.protocol.get_or_insert(protocol);
    }

    /// The scans a turn that the board will be given, if it says what its own budget is.
    pub fn budget(&self) -> Option<u32> {
        let own = self.identity?.budget;
        Some(self.settings.budget.filter(|&asked| asked > 0).map_or(own, |asked| asked.min(own)))
    }

    /// How the board is spoken to.
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes whether each plain game begins with a restart.
    pub(crate) fn set_restarts(&mut self, restarts: bool) {
        self.settings.restarts = restarts;
    }

    /// The time by which the board is judged.
    pub fn clock(&self) -> Arc<dyn Clock> {
        Arc::clone(&self.wire.clock)
    }

    /// Refuses a game, or a size of board, other than the one that the design says it plays.
    pub(crate) fn check_game<G: FramedGame>(&self, game: &G) -> Result<(), LinkError> {
        match self.identity {
            Some(it) if (it.game, it.size) != (G::WIRE_GAME, game.wire_size()) => {
                let wanted = game_in_words(G::WIRE_GAME, game.wire_size());
                Err(LinkError::Game { plays: game_in_words(it.game, it.size), wanted })
            }
            _ => Ok(()),
        }
    }

    /// The wire log's last few entries.
    pub(crate) fn recent_bytes(&mut self) -> Vec<String> {
        self.wire.log.recent()
    }

    pub(crate) fn forget_recent_bytes(&mut self) {
        self.wire.log.forget_recent();
    }

    /// Sets the budget for plain games. A board may have been reset, or given another budget by an
    /// earlier run, so this is done before each.
    pub(super) fn set_plain_budget(&mut self) -> Result<(), Fault> {
        if self.identity.is_none() {
            return Ok(());
        }
        self.has_plain_budget = self.settings.budget.is_some();
        self.send_budget(self.settings.budget.unwrap_or(0), TRIES)
    }

    fn send_budget(&mut self, budget: u32, tries: usize) -> Result<(), Fault> {
        let mut exchange = Exchange::new(&mut self.sequence, Request::SetBudget(budget));
        let deadline = self.wire.deadline(None);
        match exchange.run(&mut self.wire, &self.settings, deadline, tries)? {
            Some(Reply::Ack) => Ok(()),
            _ => Err(Fault::Gone("the board did not take its budget; is it still on?".into())),
        }
    }

    /// Waits until the board has said all that it will, and has given up on any half of a frame.
    pub(super) fn await_idle(&mut self) -> Result<(), Fault> {
        let idle = self.settings.byte_times(IDLE_BYTE_TIMES as usize + 2);
        self.wire.drain(idle + self.settings.margin).map(drop)
    }

    /// Whether a board that speaks frames still does.
    pub(super) fn answers(&mut self) -> Result<bool, Fault> {
        Ok(self.identify(TRIES)?.is_some())
    }

    fn identify(&mut self, tries: usize) -> Result<Option<Identity>, Fault> {
        let mut exchange = Exchange::new(&mut self.sequence, Request::Identify);
        let deadline = self.wire.deadline(None);
        let mut reply = exchange.run(&mut self.wire, &self.settings, deadline, tries)?;
        if reply.is_none() {
            let patience: Duration = DETECTION_MARGINS * self.settings.margin;
            let deadline = self.wire.now() + patience;
            reply = exchange.listen(&mut self.wire, deadline)?;
        }
        if let Some(Reply::Identity(identity)) = reply {
            return Ok(Some(identity));
        }
        log::info!("the board answers no frame");
        self.await_idle()?;
        Ok(None)
    }
}

impl Drop for Connection {
    /// Gives the board its own budget back, if the next run would send no frame to do so.
    fn drop(&mut self) {
        if self.has_plain_budget
            && !self.settings.greets_first
            && let Err(why) = self.send_budget(0, DETECTION_TRIES)
        {
            log::warn!("{why}; reset it, or its plain games will keep this run's budget");
        }
    }
}
