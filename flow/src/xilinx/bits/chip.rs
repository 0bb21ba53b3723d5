//! A chip before it is configured: its tiles, and how their wires join into nodes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use serde::Deserialize;

use super::cell_delays::CellDelays;
use super::tile_type::{Rc, TileType, WireId};
use crate::Error;
use crate::folder::read_json;
use crate::timing::Delay;
use crate::xilinx::database::{self, Database};

/// Wires of neighbouring tiles that are one piece of metal.
pub type Node = usize;
/// A place in [`Chip::tiles`].
pub type TileId = usize;

pub struct Chip {
    pub database: Database,
    pub cell_delays: CellDelays,
    /// In the order of their names.
    pub tiles: Vec<Tile>,
    /// For each node.
    pub node_rc: Vec<Rc>,
    types: Vec<TileType>,
    /// The node of every tile's every wire.
    nodes: Vec<u32>,
    by_position: HashMap<[i32; 2], TileId>,
}

pub struct Tile {
    pub name: String,
    /// A number for its clock region.
    pub region: u8,
    kind: usize,
    first_wire: usize,
}

/// The wires that two types of tile share, when they lie so far apart.
#[derive(Deserialize)]
struct Junction {
    grid_deltas: [i32; 2],
    tile_types: [String; 2],
    wire_pairs: Vec<[String; 2]>,
}

impl Chip {
    /// Reads what concerns one part from its family's folder.
    pub fn open(family: &Path, die: &str, part: &str) -> Result<Chip, Error> {
        let database = Database::open(family, die, part)?;
        let (mut types, mut kinds) = (Vec::new(), HashMap::new());
        let (mut tiles, mut by_position, mut wires) = (Vec::new(), HashMap::new(), 0);
        let regions = BTreeSet::from_iter(database.tiles.values().map(|tile| &tile.clock_region));
        for (name, tile) in BTreeMap::from_iter(&database.tiles) {
            if !kinds.contains_key(&tile.kind) {
                kinds.insert(tile.kind.clone(), types.len());
                types.push(TileType::read(family, &tile.kind)?);
            }
            let kind = kinds[&tile.kind];
            by_position.insert([tile.grid_x, tile.grid_y], tiles.len());
            let region = regions.range::<&Option<String>, _>(..&tile.clock_region).count() as u8;
            tiles.push(Tile { name: name.clone(), region, kind, first_wire: wires });
            wires += types[kind].wire_rc.len();
        }
        let (nodes, node_rc) = ((0..wires as u32).collect(), Vec::new());
        let cell_delays = CellDelays::read(family)?;
        let mut chip = Chip { database, cell_delays, tiles, node_rc, types, nodes, by_position };

        let junctions: Vec<Junction> = read_json(&family.join(die).join("tileconn.json"))?;
        let mut of_kind = vec![Vec::new(); chip.types.len()];
        chip.by_position.iter().for_each(|(&at, &id)| of_kind[chip.tiles[id].kind].push((at, id)));
        for junction in &junctions {
            if let [Some(&one), Some(&other)] =
                junction.tile_types.each_ref().map(|it| kinds.get(it))
            {
                chip.join(junction, [one, other], &of_kind[one]);
            }
        }
        chip.number_nodes();
        chip.lighten_long_lines();
        Ok(chip)
    }

    /// Until the nodes are numbered, each wire points at an earlier one of its node, or at itself.
    fn join(&mut self, junction: &Junction, kinds: [usize; 2], tiles: &[([i32; 2], TileId)]) {
        let [ours, theirs] = kinds.map(|kind| &self.types[kind].wires);
        let pairs = junction.wire_pairs.iter();
        let pairs =
            Vec::from_iter(pairs.filter_map(|[a, b]| Some((*ours.get(a)?, *theirs.get(b)?))));
        let [across, down] = junction.grid_deltas;
        for &([x, y], id) in tiles {
            let other = self.by_position.get(&[x + across, y + down]).map(|&id| &self.tiles[id]);
            let Some(other) = other.filter(|other| other.kind == kinds[1]) else { continue };
            for (a, b) in &pairs {
                let [a, b] =
                    [self.tiles[id].first_wire + a, other.first_wire + b].map(|mut wire| {
                        while self.nodes[wire] as usize != wire {
                            wire = self.nodes[wire] as usize;
                        }
                        wire
                    });
                self.nodes[a.max(b)] = a.min(b) as u32;
            }
        }
    }

    fn number_nodes(&mut self) {
        let wires = self.tiles.iter().flat_map(|tile| &self.types[tile.kind].wire_rc);
        for (wire, rc) in wires.enumerate() {
            self.nodes[wire] = match self.nodes[wire] as usize {
                earlier if earlier < wire => self.nodes[earlier],
                _ => {
                    self.node_rc.push(Rc::default());
                    self.node_rc.len() as u32 - 1
                }
            };
            let whole = &mut self.node_rc[self.nodes[wire] as usize];
            whole.resistance += rc.resistance;
            whole.capacitance += rc.capacitance;
        }
    }

    /// The database has put the load of a long vertical line into the delays of its switches, all but
    /// that of two of its wires. X-Ray's own check against Vivado leaves the rest out in the same way.
    fn lighten_long_lines(&mut self) {
        for (kind, tile_type) in self.types.iter().enumerate() {
            let long = tile_type.wires.iter().filter(|(name, _)| name.starts_with("LV"));
            for (_, &wire) in long.filter(|&(_, &wire)| tile_type.wire_rc[wire].capacitance > 0.0) {
                let Rc { resistance, capacitance } = tile_type.wire_rc[wire];
                for tile in self.tiles.iter().filter(|tile| tile.kind == kind) {
                    self.node_rc[self.nodes[tile.first_wire + wire] as usize] =
                        Rc { resistance: 2.0 * resistance, capacitance: 2.0 * capacitance };
                }
            }
        }
    }

    pub fn node(&self, tile: TileId, wire: WireId) -> Node {
        self.nodes[self.tiles[tile].first_wire + wire] as usize
    }

    pub fn tile_type(&self, tile: TileId) -> &TileType {
        &self.types[self.tiles[tile].kind]
    }

    /// Where the tile's bits lie.
    pub fn layout(&self, tile: TileId) -> &database::Tile {
        &self.database.tiles[&self.tiles[tile].name]
    }

    /// The delay of a slice's own wire, from one of its parts to another.
    pub fn slice_wire(&self, kind: &str, from: &str, to: &str) -> Result<Delay, Error> {
        let cell = format!("ROUTING_BEL {kind}/{to}");
        self.cell_delays.arc(&cell, &from.to_lowercase(), &to.to_lowercase())
    }

    pub fn tile_at(&self, position: [i32; 2]) -> Option<&Tile> {
        self.by_position.get(&position).map(|&id| &self.tiles[id])
    }
}
