//! `serial:PORT`: a board on a serial port. Simulated boards share its link options.

use std::num::NonZeroU32;
use std::path::PathBuf;

use anyhow::{Result, bail};
use sixfold_referee::contest::{Entrant, Rank};
use sixfold_referee::link::{Connection, LinkError, Port, PortSettings, Protocol, Settings};
use sixfold_rules::wire::plain::Opening;
use sixfold_rules::{Game, Line, Player};

use super::Spec;

/// Makes a board a player of one game: [`Connection::into_connect6_player`] or the like.
pub type IntoPlayer<G> = fn(Connection) -> Result<Box<dyn Player<G>>, LinkError>;

/// A port and how to talk to the board on it. Nothing is opened yet.
pub struct Serial {
    pub path: String,
    pub port: PortSettings,
    pub link: Settings,
}

impl Serial {
    pub fn from_spec(spec: &mut Spec) -> Result<Serial> {
        let path = spec.argument("PORT")?;
        let path = spec.path(path).to_string_lossy().into_owned();
        let usual = PortSettings::default();
        let port = PortSettings {
            baud: spec.option("baud")?.map_or(usual.baud, NonZeroU32::get),
            dtr: level(spec, "dtr")?,
            settle: spec.span("settle")?.unwrap_or(usual.settle),
        };
        let link = Settings {
            budget: spec.option("scans")?.map(NonZeroU32::get),
            baud: port.baud,
            margin: spec.span("margin")?.unwrap_or(Settings::USB_MARGIN),
            first_sequence: rand::random(),
            ..link_settings(spec)?
        };
        Ok(Serial { path, port, link })
    }
}

pub fn entrant<G: Game>(spec: &mut Spec, into_player: IntoPlayer<G>) -> Result<Entrant<G>> {
    let Serial { path, port, link } = Serial::from_spec(spec)?;
    // Two names for one device, such as a link under /dev/serial, are one port.
    let device = std::fs::canonicalize(&path).unwrap_or_else(|_| PathBuf::from(&path));
    let name = format!("serial:{path}");
    let mut entrant = over_line(&name, link, into_player, move || Ok(Port::open(&path, port)?));
    entrant.exclusive = Some(device.to_string_lossy().into_owned());
    Ok(entrant)
}

/// Takes the options that every board on a line has, real or simulated.
pub fn link_settings(spec: &mut Spec) -> Result<Settings> {
    let opening = spec.option("opening")?;
    Ok(Settings {
        // Only the plain protocol has openings.
        protocol: spec.option("protocol")?.or(opening.map(|_| Protocol::Plain)),
        opening: opening.unwrap_or_default(),
        log: spec.option::<PathBuf>("log")?.map(|file| spec.path(file)),
        ..Settings::default()
    })
}

/// The entrant that plays over whatever line `open` gives.
pub fn over_line<G: Game, L: Line + 'static>(
    name: &str,
    settings: Settings,
    into_player: IntoPlayer<G>,
    open: impl Fn() -> Result<L> + Send + Sync + 'static,
) -> Entrant<G> {
    let longest_opening = match (settings.protocol, settings.opening) {
        (Some(Protocol::Plain), Opening::Fpt2011) => Some(0),
        (Some(Protocol::Plain), Opening::Fpt2012) => Some(1),
        _ => None,
    };
    let margin = settings.margin;
    let mut entrant = Entrant::new::<anyhow::Error>(name, move || {
        let connection = Connection::open(open()?, settings.clone())?;
        let clock = connection.clock();
        Ok((into_player(connection)?, clock))
    });
    entrant.margin = margin;
    entrant.rank = Rank::Fpga(1);
    entrant.longest_opening = longest_opening;
    entrant
}

fn level(spec: &mut Spec, key: &'static str) -> Result<Option<bool>> {
    match spec.option::<String>(key)?.map(|text| text.to_lowercase()).as_deref() {
        None => Ok(None),
        Some("on") => Ok(Some(true)),
        Some("off") => Ok(Some(false)),
        Some(other) => bail!("{key}={other}: expected on or off"),
    }
}
