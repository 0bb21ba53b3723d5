//! The candidates that a pass of the network gives, and the tree's cache of them.

use sixfold_hdl::connect6::network::shape::PAGE;

use super::cell::Cell;
use super::node::Address;

/// A stone that the tree may try.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Candidate {
    pub cell: Cell,
    /// How unlikely it looks beside the best candidate, in half-octaves.
    pub surprisal: u8,
    /// It blocks a threat, and every defence starts with it or one of its siblings.
    pub forced: bool,
}

/// Eight candidates in order, each with its surprisal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Page {
    /// Page 0 has the ranks from 0 to 7, and so on.
    pub number: u8,
    /// Those that its pass streamed.
    pub rows: u8,
    /// [`Page::NONE`] where the board has too few empty cells.
    pub cells: [Cell; PAGE],
    pub surprisals: [u8; PAGE],
}

impl Page {
    pub const NONE: Cell = Cell::NONE;

    pub fn candidate(&self, rank: usize) -> Option<Candidate> {
        let (cell, surprisal) = (self.cells[rank % PAGE], self.surprisals[rank % PAGE]);
        (cell != Page::NONE).then_some(Candidate { cell, surprisal, forced: false })
    }
}

/// Direct-mapped, by the low bits of a node's address.
pub(super) struct PageCache(Vec<Option<(Address, Page)>>);

impl PageCache {
    pub const ENTRY_BYTES: usize = size_of::<Option<(Address, Page)>>();

    /// `entries` is a power of two.
    pub fn new(entries: usize) -> PageCache {
        PageCache(vec![None; entries])
    }

    fn entry(&self, node: Address) -> usize {
        node as usize & (self.0.len() - 1)
    }

    /// With no page it empties the entry, whichever node had it.
    pub fn store(&mut self, node: Address, page: Option<Page>) {
        let entry = self.entry(node);
        self.0[entry] = page.map(|page| (node, page));
    }

    /// The node's page, if it is here and has this rank.
    pub fn holding(&self, node: Address, rank: usize) -> Option<Page> {
        let (owner, page) = self.0[self.entry(node)]?;
        (owner == node && usize::from(page.number) == rank / PAGE).then_some(page)
    }
}
