//! The threat search: a depth-first proof of a win by unbroken double threats, a stone a step.
//!
//! A double threat has up to four defences, so a proof that tries each grows threefold with every
//! turn. Mostly the search lays a *wall* instead: the stones of all the defences at once. More
//! stones never hurt the defender, so what beats the wall beats each of them.

use sixfold_hdl::connect6::sizes::{MAX_ATTACK_TURNS, PICKS};
use sixfold_hdl::connect6::{AttackWeights, Effort};

use super::cell::{Cell, Side};
use super::grid::Grid;
use super::scan::{Packed, Page, Pick};

/// A proven win for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Win {
    /// It makes six within this many turns.
    pub turns: u8,
    /// The first of them, unless it is the one that makes six.
    pub stones: [Cell; 2],
}

/// The search has used all its scans.
struct Spent;

/// Whether the attacker wins from here.
type Step = Result<bool, Spent>;

/// What the side at one step may try.
struct Tries {
    page: Page,
    /// The picks are blocks, and there are no others.
    forced: bool,
}

/// The cells of a turn's defences, as far as they are known. There are never more than four.
#[derive(Default)]
struct Wall {
    cells: [Cell; 4],
    len: usize,
}

impl Wall {
    fn add(&mut self, cell: Cell) {
        if !self.cells[..self.len].contains(&cell) {
            self.cells[self.len] = cell;
            self.len += 1;
        }
    }
}

struct ThreatSearch<'a> {
    grid: &'a mut Grid,
    attacker: Side,
    weights: [Packed; 2],
    effort: Effort,
    scans: u32,
    /// Attacking turns allowed in this pass, and whether any line wanted more.
    allowed: u8,
    wanted_more: bool,
    /// Turns whose defences are tried one by one in this pass, and whether any line got past them.
    exact: u8,
    walled: bool,
    /// The attacker's stones in each turn of the line.
    line: [[Cell; 2]; MAX_ATTACK_TURNS as usize],
    wall: Wall,
    win: Win,
}

/// Searches for a win by `attacker`, who has two stones to lay. Returns the scans used as well.
pub(super) fn prove(
    grid: &mut Grid,
    attacker: Side,
    weights: &AttackWeights,
    effort: Effort,
) -> (Option<Win>, u32) {
    let filling = if effort.is_thorough() { weights.filling } else { 0 };
    let mut search = ThreatSearch {
        grid,
        attacker,
        weights: [Packed::new(weights.first, 0), Packed::new(weights.second, filling)],
        effort,
        scans: 0,
        allowed: effort.turns,
        wanted_more: false,
        exact: 0,
        walled: false,
        line: Default::default(),
        wall: Wall::default(),
        win: Win { turns: 1, stones: [Cell::default(); 2] },
    };
    loop {
        match search.attack(0, None) {
            Ok(true) => return (Some(search.win), search.scans),
            Ok(false) if search.wanted_more && search.allowed < MAX_ATTACK_TURNS => {
                search.allowed += 1;
            }
            Ok(false) if search.walled && search.exact < effort.exact => search.exact += 1,
            _ => return (None, search.scans),
        }
        (search.wanted_more, search.walled, search.win.turns) = (false, false, 1);
    }
}

impl ThreatSearch<'_> {
    fn scan(&mut self) -> Result<(), Spent> {
        if self.scans == self.effort.scans {
            return Err(Spent);
        }
        self.scans += 1;
        Ok(())
    }

    /// The attacker lays a stone of turn number `turn`. For a second stone, `tried` has the first
    /// stones whose pairs have all been searched.
    fn attack(&mut self, turn: u8, tried: Option<&[Pick]>) -> Step {
        let second = tried.is_some();
        let mut room = usize::from(if second { self.effort.second } else { self.effort.first });
        let mut cursor = Pick::TOP;
        loop {
            self.scan()?;
            if !second && self.grid.has_threat(self.attacker) {
                return Ok(true);
            }
            let Tries { page, forced } = self.attacks(turn, second, room, cursor)?;
            let usable = page.iter().take(if forced { PICKS } else { room });
            for (index, &pick) in usable.take_while(|&&pick| pick != Pick::NONE).enumerate() {
                if tried.is_some_and(|tried| holds(tried, pick.cell())) {
                    continue;
                }
                self.line[usize::from(turn)][usize::from(second)] = pick.cell();
                let won = self.after(pick.cell(), self.attacker, |search| match tried {
                    None => search.attack(turn, Some(&page[..index])),
                    Some(_) => search.defend(turn),
                })?;
                if won {
                    self.win.stones = self.line[0];
                    return Ok(true);
                }
            }
            cursor = page[PICKS - 1];
            if forced || room <= PICKS || cursor == Pick::NONE {
                return Ok(false);
            }
            room -= PICKS;
        }
    }

    fn attacks(
        &mut self,
        turn: u8,
        second: bool,
        room: usize,
        cursor: Pick,
    ) -> Result<Tries, Spent> {
        let defender = self.attacker.other();
        if self.grid.has_threat(defender) {
            self.scan()?;
            return Ok(Tries { page: self.defences(defender, second), forced: true });
        }
        if !second {
            // A turn that does not build on the last could have been played before it.
            let [one, two] = self.line[usize::from(turn.saturating_sub(1))];
            let builds =
                |cell: Cell| (turn == 0) | cell.is_in_line_with(one) | cell.is_in_line_with(two);
            let page = self.grid.attacks(self.attacker, self.weights[0], 2, 1, cursor, builds);
            return Ok(Tries { page, forced: false });
        }
        let need = 2u16.saturating_sub(self.grid.threat_count(self.attacker) as u16);
        let mut page = self.grid.attacks(self.attacker, self.weights[1], 3, need, cursor, |_| true);
        if need == 0 && page[room.min(PICKS) - 1] == Pick::NONE {
            page = self.grid.free_attacks(self.attacker, self.weights[1], cursor);
        }
        Ok(Tries { page, forced: false })
    }

    /// The cells from which every threat of `side` might be blocked with the stones left.
    fn defences(&self, side: Side, second: bool) -> Page {
        let blocks = self.grid.blocks(side);
        blocks.page.map(|pick| {
            if blocks.suffices(pick, if second { 1 } else { 2 }) { pick } else { Pick::NONE }
        })
    }

    /// The defender answers turn number `turn`.
    fn defend(&mut self, turn: u8) -> Step {
        self.scan()?;
        let defender = self.attacker.other();
        if self.grid.has_threat(defender) || !self.grid.has_threat(self.attacker) {
            return Ok(false);
        }
        let blocks = self.grid.blocks(self.attacker);
        // If one stone blocks everything the other is free, and no proof may assume where it goes.
        if blocks.suffices(blocks.page[0], 1) {
            return Ok(false);
        }
        for (index, first) in blocks.enough(2).enumerate() {
            let tried = &blocks.page[..index];
            if !self.after(first, defender, |search| search.end_defence(turn, first, tried))? {
                return Ok(false);
            }
        }
        let wall = std::mem::take(&mut self.wall);
        self.walled |= wall.len > 0;
        if wall.len > 0 && !self.behind(&wall.cells[..wall.len], turn + 1)? {
            return Ok(false);
        }
        self.win.turns = self.win.turns.max(turn + 2);
        Ok(true)
    }

    /// The defender lays a second stone after `first`, or gives both to the wall. `tried` has the
    /// first stones whose defences have all been met.
    fn end_defence(&mut self, turn: u8, first: Cell, tried: &[Pick]) -> Step {
        self.scan()?;
        let blocks = self.grid.blocks(self.attacker);
        for second in blocks.enough(1).filter(|&second| !holds(tried, second)) {
            if turn + 1 == self.allowed {
                self.wanted_more = true;
                return Ok(false);
            } else if turn >= self.exact {
                self.wall.add(first);
                self.wall.add(second);
            } else if !self.behind(&[second], turn + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The attacker goes on once the defender has these stones.
    fn behind(&mut self, stones: &[Cell], turn: u8) -> Step {
        match stones {
            [] => self.attack(turn, None),
            [stone, rest @ ..] => {
                self.after(*stone, self.attacker.other(), |search| search.behind(rest, turn))
            }
        }
    }

    #[inline]
    fn after(&mut self, cell: Cell, side: Side, step: impl FnOnce(&mut Self) -> Step) -> Step {
        let laid = self.grid.lay(cell, side);
        let won = step(self);
        self.grid.lift(&laid);
        won
    }
}

fn holds(picks: &[Pick], cell: Cell) -> bool {
    picks.iter().any(|pick| pick.cell() == cell)
}
