//! The tree's memory: its nodes, and the recycling of them.

use std::ops::{Index, IndexMut};

use sixfold_hdl::connect6::Profile;
use sixfold_hdl::connect6::network::shape::CACHED_PAGES;
use sixfold_hdl::connect6::sizes::{
    FIRST_COLD_VISITS, MEAN_BITS, MEAN_EVEN, MEAN_LOST, MEAN_WON, RESERVED_NODES, STALE_SHIFT,
    SWEPT_SHARE,
};

use super::cell::{Cell, Side};
use super::pages::PageCache;
use crate::analysis::Room;

/// A place in the tree's memory. The root is at 0, which as a link means that there is none.
pub(super) type Address = u32;
pub(super) const ROOT: Address = 0;

/// The position after one more stone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub cell: Cell,
    /// The newest child, and the next older sibling.
    pub child: Address,
    pub sibling: Address,
    /// Counted on the way down, so that lanes spread out. Zero marks a node that has been cut off.
    pub visits: u32,
    /// For the side at the root, whoever is to move here.
    pub mean: u16,
    /// How unlikely the stone looked beside the best candidate, in half-octaves.
    pub surprisal: u8,
    /// Candidates handed out, and those of them not yet refuted.
    pub tried: u8,
    pub open: u8,
    pub winner: Option<Side>,
    /// The result rests on defences that were chosen by score, so it is not a proof.
    pub presumed: bool,
    /// The winner's turns from the root to its six; until then, the longest of the refutations.
    pub distance: u8,
    /// The tree's era at its last visit.
    pub era: bool,
}

/// A node's mean as `side` sees it.
pub(super) fn seen_by(side: Side, mean: u16) -> u16 {
    if side == Side::Us { mean } else { (1 << MEAN_BITS) - 1 - mean }
}

/// The mean of a game that is decided.
pub(super) fn mean_of(winner: Side) -> u16 {
    if winner == Side::Us { MEAN_WON } else { MEAN_LOST }
}

/// All that the chip's size sets in a search.
#[derive(Clone, Copy, Default)]
pub(super) struct Capacity {
    pub nodes: usize,
    /// A count of visits stops here.
    pub visits: u32,
    pub cached_pages: usize,
    pub lanes: usize,
}

impl Capacity {
    /// Enough for the pages of every node that a long search still comes back to.
    const MOST_CACHED_PAGES: usize = 1 << 18;

    pub fn of(profile: &Profile) -> Capacity {
        let (nodes, lanes) = (profile.nodes, profile.lanes);
        Capacity { nodes, visits: u16::MAX.into(), cached_pages: CACHED_PAGES, lanes }
    }

    /// Never less than the smallest design has.
    pub fn in_room(Room { threads, bytes, .. }: Room) -> Capacity {
        let pages = (bytes / 16 / PageCache::ENTRY_BYTES).next_power_of_two();
        let cached_pages = pages.min(Self::MOST_CACHED_PAGES);
        let left = bytes.saturating_sub(cached_pages * PageCache::ENTRY_BYTES);
        let nodes = left / (size_of::<Node>() + size_of::<Address>());
        let nodes = nodes.clamp(Profile::SMALL.nodes, Address::MAX as usize);
        Capacity { nodes, visits: u32::MAX, cached_pages, lanes: threads.get() }
    }
}

pub(super) struct Tree {
    /// Grows up to `capacity`, as the gateware's pointer to unused memory does.
    nodes: Vec<Node>,
    capacity: Capacity,
    root_children: Address,
    /// Recycled nodes; the last is used first.
    free: Vec<Address>,
    cold_visits: u64,
    /// It changes with each sweep.
    era: bool,
}

impl Tree {
    pub fn new(capacity: Capacity) -> Tree {
        let nodes = vec![Node { mean: MEAN_EVEN, ..Node::default() }; RESERVED_NODES];
        Tree {
            nodes,
            capacity,
            root_children: 0,
            free: Vec::new(),
            cold_visits: FIRST_COLD_VISITS.into(),
            era: false,
        }
    }

    pub fn room(&self) -> usize {
        self.capacity.nodes - self.nodes.len() + self.free.len()
    }

    /// Whether a sweep has failed.
    pub fn is_exhausted(&self) -> bool {
        self.cold_visits > u64::from(self.capacity.visits)
    }

    pub fn one_more(&self, visits: u32) -> u32 {
        visits.saturating_add(1).min(self.capacity.visits)
    }

    /// Counts a visit, and gives the node's count.
    pub fn visit(&mut self, address: Address) -> u32 {
        self[address].era = self.era;
        self[address].visits = self.one_more(self[address].visits);
        self[address].visits
    }

    /// Stores `node` as the newest child of `parent`.
    pub fn add(&mut self, parent: Address, node: Node) -> Address {
        let address = if parent == ROOT {
            self.root_children += 1;
            self.root_children
        } else if self.nodes.len() < self.capacity.nodes {
            self.nodes.push(node);
            (self.nodes.len() - 1) as Address
        } else {
            self.free.pop().expect("a sweep starts while there is a node for each lane")
        };
        self[address] = Node { sibling: self[parent].child, era: self.era, ..node };
        self[parent].child = address;
        address
    }

    pub fn children(&self, parent: Address) -> impl Iterator<Item = (Address, &Node)> {
        self.list(self[parent].child)
    }

    pub fn older_siblings(&self, address: Address) -> impl Iterator<Item = (Address, &Node)> {
        self.list(self[address].sibling)
    }

    fn list(&self, first: Address) -> impl Iterator<Item = (Address, &Node)> {
        let link = |address: Address| (address != ROOT).then(|| (address, &self[address]));
        std::iter::successors(link(first), move |(_, node)| link(node.sibling))
    }

    /// Recycles what lies below decided and cold nodes until a quarter of the memory is free,
    /// counting more nodes as cold after each pass that falls short. False if that cannot be done.
    pub fn sweep(&mut self) -> bool {
        loop {
            for address in RESERVED_NODES..self.nodes.len() {
                let node = &self.nodes[address];
                let warmth = node.visits >> if node.era == self.era { 0 } else { STALE_SHIFT };
                if node.child != ROOT
                    && (node.winner.is_some() || u64::from(warmth) < self.cold_visits)
                {
                    self.cut(address as Address);
                }
            }
            if self.room() >= self.capacity.nodes / SWEPT_SHARE {
                self.era = !self.era;
                return true;
            }
            self.cold_visits *= 2;
            if self.is_exhausted() {
                return false;
            }
        }
    }

    /// Takes a node's children away. One that has children of its own is only marked, and is freed
    /// when a pass reaches it, so that the gateware needs no stack.
    fn cut(&mut self, address: Address) {
        let mut child = self[address].child;
        while child != ROOT {
            self[child].visits = 0;
            if self[child].child == ROOT {
                self.free.push(child);
            }
            child = self[child].sibling;
        }
        self[address] = Node { child: ROOT, tried: 0, open: 0, ..self[address] };
        if self[address].visits == 0 {
            self.free.push(address);
        }
    }
}

impl Index<Address> for Tree {
    type Output = Node;

    fn index(&self, address: Address) -> &Node {
        &self.nodes[address as usize]
    }
}

impl IndexMut<Address> for Tree {
    fn index_mut(&mut self, address: Address) -> &mut Node {
        &mut self.nodes[address as usize]
    }
}

#[test]
fn a_sweep_frees_the_line_that_the_search_has_left() {
    let mut tree = Tree::new(Capacity { nodes: 256, ..Capacity::of(&Profile::SMALL) });
    let visited = Node { visits: 100, ..Node::default() };
    let first = tree.add(ROOT, visited);
    let [left, followed] = [(); 2].map(|()| tree.add(first, visited));
    for _ in 0..tree.room() / 2 {
        [left, followed].into_iter().for_each(|line| _ = tree.add(line, Node::default()));
    }
    tree.era = !tree.era;
    tree.visit(followed);
    assert!(tree.sweep());
    assert_eq!([left, followed].map(|line| tree.children(line).count() > 0), [false, true]);
}
