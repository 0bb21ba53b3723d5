//! Boards that behave as a test tells them to.

use std::collections::VecDeque;
use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sixfold_referee::contest::{Ending, Entrant, Judge, Played, Seating, first_stone};
use sixfold_referee::house::House;
use sixfold_referee::link::{Connection, Protocol, Settings};
use sixfold_rules::connect6::{Position, Turn};
use sixfold_rules::wire::frame::{Decoder, Frame};
use sixfold_rules::wire::plain::{self, Opening};
use sixfold_rules::wire::{Identity, Reply, Request, layout};
use sixfold_rules::{Clock, Colour, Game, Line, Player, Seat, SimulatedClock};

pub const BYTE: Duration = Duration::from_nanos(86_806);
pub const SECOND: Duration = Duration::from_secs(1);
pub const AT_ONCE: Duration = Duration::ZERO;
pub const IDENTITY: Identity = Identity {
    version: layout::VERSION,
    game: layout::game::CONNECT6,
    size: 19,
    clock_khz: 100_000,
    budget: 1_000_000,
    design_hash: 6,
};

/// What a board sends, each part after a delay from now.
pub type Speech = Vec<(Duration, Vec<u8>)>;

pub struct Mock {
    hear: Box<dyn FnMut(u8) -> Speech + Send>,
    /// In order of the time at which each is whole.
    sending: VecDeque<(Duration, u8)>,
    /// Sent for ever, whenever there is nothing else to send.
    babble: Option<u8>,
    clock: SimulatedClock,
    pub heard: Arc<Mutex<Vec<u8>>>,
}

impl Mock {
    pub fn new(hear: impl FnMut(u8) -> Speech + Send + 'static) -> Mock {
        let (sending, clock, heard) = Default::default();
        Mock { hear: Box::new(hear), sending, babble: None, clock, heard }
    }

    pub fn silent() -> Mock {
        Mock::new(|_| Vec::new())
    }

    pub fn babbling(self, byte: u8) -> Mock {
        Mock { babble: Some(byte), ..self }
    }

    pub fn say(&mut self, delay: Duration, bytes: &[u8]) {
        let start = self.clock.now() + delay;
        self.sending.extend((1..).map(|count| start + count * BYTE).zip(bytes.iter().copied()));
        self.sending.make_contiguous().sort_by_key(|&(due, _)| due);
    }

    /// A board that keeps a plain game, and says what `think` returns when it is to move.
    pub fn plain(
        opening: Opening,
        mut think: impl FnMut(&Position) -> (Turn, Speech) + Send + 'static,
    ) -> Mock {
        let (mut game, mut own, mut digits) = (Position::default(), Colour::Dark, Vec::new());
        Mock::new(move |byte| {
            match Colour::BOTH.into_iter().find(|&colour| plain::colour_byte(colour) == byte) {
                Some(colour) => (game, own, digits) = (Position::default(), colour, Vec::new()),
                None if byte.is_ascii_digit() => digits.push(byte),
                None => return Vec::new(),
            }
            if digits.len() == 4 * game.stones_to_lay() {
                let stones = std::mem::take(&mut digits);
                let stones =
                    stones.as_chunks().0.iter().map(|&it| plain::decode_stone(it).unwrap());
                let turn: String = stones.map(|stone| stone.to_string()).collect();
                game.play(turn.parse().unwrap()).unwrap();
            }
            let referee_opens = game.turns().is_empty() && opening == Opening::Fpt2012;
            if game.to_move() != own || referee_opens {
                return Vec::new();
            }
            let (turn, speech) = think(&game);
            // A mock that cheats has lost, and its own game no longer matters.
            let _ = game.play(turn);
            speech
        })
    }

    /// A board that plays a plain game as `choose` does, after thinking for `delay`.
    pub fn playing(delay: Duration, choose: fn(&Position) -> Turn) -> Mock {
        Mock::plain(Opening::Fpt2012, move |game| spoken(choose(game), delay))
    }

    /// A board that gives its identity, and answers a Search as `answer` does.
    pub fn framed(
        identity: Identity,
        mut answer: impl FnMut(&Frame) -> Speech + Send + 'static,
    ) -> Mock {
        let mut decoder = Decoder::default();
        Mock::new(move |byte| {
            let Some(frame) = decoder.push(byte) else { return Vec::new() };
            let reply = match Request::read(&frame).unwrap() {
                Request::Identify => Reply::Identity(identity),
                Request::SetBudget(_) => Reply::Ack,
                Request::Search(_) => return answer(&frame),
            };
            vec![(AT_ONCE, reply.frame(frame.sequence()).encode())]
        })
    }
}

impl Line for Mock {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        for &byte in bytes {
            self.clock.advance(BYTE);
            self.heard.lock().unwrap().push(byte);
            (self.hear)(byte).into_iter().for_each(|(delay, bytes)| self.say(delay, &bytes));
        }
        Ok(())
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        let now = self.clock.now();
        let next = self.sending.pop_front_if(|(due, _)| *due <= deadline.max(now));
        let next = next.or(self.babble.map(|byte| (now + BYTE, byte)));
        self.clock.advance(next.map_or(deadline, |(due, _)| due).saturating_sub(now));
        Ok(next.map(|(_, byte)| byte))
    }

    fn clock(&self) -> Arc<dyn Clock> {
        Arc::new(self.clock.clone())
    }
}

pub fn spoken(turn: Turn, delay: Duration) -> (Turn, Speech) {
    (turn, vec![(delay, plain::encode_turn(turn))])
}

pub fn house_turn(game: &Position) -> Turn {
    House::default().choose(game, None).unwrap().turn
}

pub fn plain_only() -> Settings {
    Settings { protocol: Some(Protocol::Plain), ..Settings::default() }
}

pub fn seat(line: impl Line + 'static, settings: Settings) -> Seat<Position> {
    let connection = Connection::open(line, settings).unwrap();
    let (name, clock) = ("board".into(), connection.clock());
    Seat { name, clock, player: connection.into_connect6_player().unwrap(), limit: Some(SECOND) }
}

pub fn play(board: &mut Seat<Position>, seating: Seating, opening: &Position) -> Played<Position> {
    let mut house = Entrant::software("house", House::default).seat().unwrap();
    Judge::default().play(seating.by_colour([board, &mut house]), opening, 1, &mut |_| {})
}

/// Why the board forfeits a game as light, if it does.
pub fn forfeit(board: &mut Seat<Position>) -> Option<String> {
    match play(board, Seating::FirstIsLight, &first_stone(1)).ending {
        Ending::Forfeit { reason, .. } => Some(reason),
        _ => None,
    }
}
