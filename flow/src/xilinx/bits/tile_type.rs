//! A type of tile, as Project X-Ray describes it: its wires, pips and sites, with their delays.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use serde::Deserialize;

use crate::Error;
use crate::folder::read_json;
use crate::timing::Delay;

/// A wire's number within its tile.
pub type WireId = usize;

#[derive(Default)]
pub struct TileType {
    pub wires: HashMap<String, WireId>,
    /// For each wire.
    pub wire_rc: Vec<Rc>,
    /// By the name of their feature, `DESTINATION.SOURCE`.
    pub pips: HashMap<String, Pip>,
    pub sites: Vec<Site>,
    /// It is part of the fabric, through which any site can reach any other.
    pub is_switch_box: bool,
}

/// In ohms and femtofarads.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(from = "Figures")]
pub struct Rc {
    pub resistance: f32,
    pub capacitance: f32,
}

/// A programmable switch from one wire to another.
pub struct Pip {
    pub from: WireId,
    pub to: WireId,
    pub delay: Delay,
    /// What it drives its wire through, and what it loads its source with.
    pub rc: Rc,
    /// It has no buffer, so its source bears all that it drives.
    pub passes_load: bool,
    /// It stands for a way through a site.
    pub is_pseudo: bool,
    pub in_switch_box: bool,
}

pub struct Site {
    /// Within its tile, such as `SLICE_X1Y0`.
    pub name: String,
    /// Such as `SLICEM`.
    pub kind: String,
    /// Its place among those of its name in the tile.
    pub column: usize,
    pub row: usize,
    pub pins: HashMap<String, Pin>,
}

pub struct Pin {
    pub wire: WireId,
    pub delay: Delay,
    pub rc: Rc,
    pub is_output: bool,
}

/// The database writes its numbers as text.
#[derive(Clone, Default, Deserialize)]
struct Figures {
    delay: Option<[String; 4]>,
    res: Option<String>,
    #[serde(alias = "in_cap")]
    cap: Option<String>,
}

#[derive(Deserialize)]
struct Described {
    wires: HashMap<String, Option<Rc>>,
    pips: HashMap<String, DescribedPip>,
    sites: Vec<DescribedSite>,
}

#[derive(Deserialize)]
struct DescribedPip {
    src_wire: String,
    dst_wire: String,
    src_to_dst: Figures,
    dst_to_src: Figures,
    is_directional: String,
    is_pseudo: String,
    is_pass_transistor: Option<u8>,
}

#[derive(Deserialize)]
struct DescribedSite {
    prefix: String,
    name: String,
    #[serde(rename = "type")]
    kind: String,
    x_coord: usize,
    y_coord: usize,
    site_pins: HashMap<String, Option<DescribedPin>>,
}

#[derive(Deserialize)]
struct DescribedPin {
    wire: String,
    #[serde(flatten)]
    figures: Figures,
}

impl From<Figures> for Rc {
    fn from(figures: Figures) -> Rc {
        let number = |text: Option<String>| text.and_then(|text| text.parse().ok()).unwrap_or(0.0);
        Rc { resistance: number(figures.res), capacitance: number(figures.cap) }
    }
}

impl Rc {
    /// Elmore's delay: the time to charge a `load`, of which this wire is part, through a `resistance`.
    pub fn charging_ps(self, resistance: f32, load: f32) -> f32 {
        (resistance * load + self.resistance * (load - self.capacitance / 2.0)) / 1000.0
    }
}

impl Figures {
    fn delay(&self) -> Delay {
        let times = |texts: &[String; 4]| texts.each_ref().map(|text| text.parse().unwrap_or(0.0));
        self.delay.as_ref().map(times).map(Delay::from_ns).unwrap_or_default()
    }
}

impl TileType {
    pub fn read(family: &Path, kind: &str) -> Result<TileType, Error> {
        let described: Described = read_json(&family.join(format!("tile_type_{kind}.json")))?;
        let is_switch_box = ["INT_L", "INT_R", "BRKH_INT"].contains(&kind);
        let mut tile = TileType { is_switch_box, ..TileType::default() };
        for (name, rc) in BTreeMap::from_iter(described.wires) {
            tile.wires.insert(name, tile.wire_rc.len());
            tile.wire_rc.push(rc.unwrap_or_default());
        }
        for pip in described.pips.values() {
            tile.add_pip(pip, [&pip.src_wire, &pip.dst_wire], &pip.src_to_dst);
            if pip.is_directional == "0" {
                tile.add_pip(pip, [&pip.dst_wire, &pip.src_wire], &pip.dst_to_src);
            }
        }
        tile.sites = described.sites.into_iter().map(|site| tile.site(site)).collect();
        Ok(tile)
    }

    fn add_pip(&mut self, pip: &DescribedPip, [source, sink]: [&String; 2], figures: &Figures) {
        if let (Some(&from), Some(&to)) = (self.wires.get(source), self.wires.get(sink)) {
            let (delay, rc) = (figures.delay(), figures.clone().into());
            let (passes_load, is_pseudo) =
                (pip.is_pass_transistor == Some(1), pip.is_pseudo == "1");
            let in_switch_box = self.is_switch_box;
            let pip = Pip { from, to, delay, rc, passes_load, is_pseudo, in_switch_box };
            self.pips.insert(format!("{sink}.{source}"), pip);
        }
    }

    fn site(&self, site: DescribedSite) -> Site {
        let pins = site.site_pins.into_iter().filter_map(|(name, pin)| {
            let DescribedPin { wire, figures } = pin?;
            // The lower RAMB18 is described as a FIFO, but its wires have the RAM's names.
            let name = wire.strip_prefix("BRAM_FIFO18_").map_or(name, str::to_owned);
            let is_output = figures.res.is_some() || site.kind == "TIEOFF";
            let (wire, delay) = (*self.wires.get(&wire)?, figures.delay());
            Some((name, Pin { wire, delay, rc: figures.into(), is_output }))
        });
        let (pins, name) = (pins.collect(), format!("{}_{}", site.prefix, site.name));
        Site { name, kind: site.kind, column: site.x_coord, row: site.y_coord, pins }
    }
}
