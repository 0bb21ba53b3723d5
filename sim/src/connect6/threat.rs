//! The threat search: a depth-first proof of a win by unbroken double threats, a stone a step.

use sixfold_hdl::connect6::sizes::{MAX_ATTACK_TURNS, PICKS};
use sixfold_hdl::connect6::{AttackWeights, Effort};

use super::grid::{Cell, Grid, Side};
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

struct ThreatSearch<'a> {
    grid: &'a mut Grid,
    attacker: Side,
    weights: [Packed; 2],
    effort: Effort,
    scans: u32,
    /// Attacking turns allowed in this pass, and whether any line wanted more.
    allowed: u8,
    wanted_more: bool,
    win: Win,
}

/// Searches for a win by `attacker`, who has two stones to lay. Returns the scans used as well.
pub(super) fn prove(
    grid: &mut Grid,
    attacker: Side,
    weights: &AttackWeights,
    effort: Effort,
) -> (Option<Win>, u32) {
    let mut search = ThreatSearch {
        grid,
        attacker,
        weights: [weights.first.into(), weights.second.into()],
        effort,
        scans: 0,
        allowed: effort.turns,
        wanted_more: false,
        win: Win { turns: 1, stones: [Cell::default(); 2] },
    };
    loop {
        match search.attack(0, None) {
            Ok(true) => return (Some(search.win), search.scans),
            Ok(false) if search.wanted_more && search.allowed < MAX_ATTACK_TURNS => {
                search.allowed += 1;
                search.wanted_more = false;
                search.win.turns = 1;
            }
            _ => return (None, search.scans),
        }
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
            let Tries { page, forced } = self.attacks(second, room, cursor)?;
            let usable = page.iter().take(if forced { PICKS } else { room });
            for (index, &pick) in usable.take_while(|&&pick| pick != Pick::NONE).enumerate() {
                if tried.is_some_and(|tried| holds(tried, pick)) {
                    continue;
                }
                let won = self.after(pick, self.attacker, |search| match tried {
                    None => search.attack(turn, Some(&page[..index])),
                    Some(_) => search.defend(turn, None),
                })?;
                if won {
                    if turn == 0 {
                        self.win.stones[usize::from(second)] = pick.cell();
                    }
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

    fn attacks(&mut self, second: bool, room: usize, cursor: Pick) -> Result<Tries, Spent> {
        let defender = self.attacker.other();
        if self.grid.has_threat(defender) {
            self.scan()?;
            return Ok(Tries { page: self.defences(defender, second), forced: true });
        }
        if !second {
            return Ok(Tries {
                page: self.grid.attacks(self.attacker, self.weights[0], 2, 1, cursor),
                forced: false,
            });
        }
        let need = 2u16.saturating_sub(self.grid.threat_count(self.attacker) as u16);
        let mut page = self.grid.attacks(self.attacker, self.weights[1], 3, need, cursor);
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

    /// The defender lays a stone in answer to turn number `turn`.
    fn defend(&mut self, turn: u8, tried: Option<&[Pick]>) -> Step {
        self.scan()?;
        let defender = self.attacker.other();
        if tried.is_none()
            && (self.grid.has_threat(defender) || !self.grid.has_threat(self.attacker))
        {
            return Ok(false);
        }
        let blocks = self.grid.blocks(self.attacker);
        // If one stone blocks everything the other is free, and no proof may assume where it goes.
        if tried.is_none() && blocks.suffices(blocks.page[0], 1) {
            return Ok(false);
        }
        let stones = if tried.is_none() { 2 } else { 1 };
        for (index, &pick) in
            blocks.page.iter().take_while(|&&pick| blocks.suffices(pick, stones)).enumerate()
        {
            let won = match tried {
                None => self.after(pick, defender, |search| {
                    search.defend(turn, Some(&blocks.page[..index]))
                })?,
                Some(tried) if holds(tried, pick) => true,
                Some(_) if turn + 1 == self.allowed => {
                    self.wanted_more = true;
                    false
                }
                Some(_) => self.after(pick, defender, |search| search.attack(turn + 1, None))?,
            };
            if !won {
                return Ok(false);
            }
        }
        self.win.turns = self.win.turns.max(turn + 2);
        Ok(true)
    }

    #[inline]
    fn after(&mut self, pick: Pick, side: Side, step: impl FnOnce(&mut Self) -> Step) -> Step {
        let laid = self.grid.lay(pick.cell(), side);
        let won = step(self);
        self.grid.lift(&laid);
        won
    }
}

fn holds(picks: &[Pick], pick: Pick) -> bool {
    picks.iter().any(|other| other.cell() == pick.cell())
}
