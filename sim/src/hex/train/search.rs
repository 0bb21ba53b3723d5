//! The search of self-play, which makes far more of thirty passes than the gateware's does. It
//! draws a few stones from the priors and races them, as in Gumbel AlphaZero (Danihelka and others).

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::lesson::{KEYS_PER_NAT, log_odds};
use crate::hex::board::{Board, Sight};
use crate::hex::network::{Maps, Network};
use crate::train::{logistic, softmax};

/// In each round of the race, so many stones are left, and each is brought up to so many visits.
const ROUNDS: [(usize, u32); 3] = [(8, 1), (4, 4), (2, 10)];
/// What a nat of a stone's log-odds adds to its logit.
const GREED: f32 = 4.0;
/// The logits are multiplied by this, so that a stone whose worth is never confirmed loses its lead.
const SOFTENING: f32 = 0.88;
/// PUCT's constant and the penalty of a first visit, on the scale of a chance.
const EXPLORATION: f32 = 0.5;
const FIRST_VISIT_PENALTY: f32 = 0.075;

/// What a game's searches share.
pub(super) struct Searcher<'a> {
    pub network: &'a Network,
    pub maps: Maps,
    pub random: &'a mut ChaCha8Rng,
}

/// A position. Its stones are named by their indices in `view`.
pub(super) struct Node {
    board: Board,
    pub view: Vec<Sight>,
    /// The stones that may be laid, with their priors. There are none if one stone ends the game.
    stones: Vec<(usize, f32)>,
    children: Vec<(usize, Node)>,
    visits: u32,
    /// That the side to move wins.
    pub chance: f32,
}

/// What a race found.
pub(super) struct Race {
    /// Better priors: the stones that were drawn, with shares that sum to one.
    pub choices: Box<[(u16, f32)]>,
    /// That the side to move wins, if it chooses by those.
    pub chance: f32,
    pub winner: usize,
}

impl Searcher<'_> {
    pub fn evaluate(&mut self, board: Board) -> Node {
        let view = board.view(self.random.random());
        let empty = |is_wanted: fn(&Sight) -> bool| {
            Vec::from_iter((0..view.len()).filter(|&at| view[at].empty && is_wanted(&view[at])))
        };
        let blocks = empty(|sight| sight.blocks);
        let (stones, chance) = if !empty(|sight| sight.wins).is_empty() {
            (Vec::new(), 1.0)
        } else if blocks.len() > 1 {
            (Vec::new(), 0.0)
        } else {
            let cells = if blocks.is_empty() { empty(|_| true) } else { blocks };
            let verdict = self.network.pass(&mut self.maps, view.iter().map(|sight| sight.planes));
            let logit = |&cell: &usize| verdict.keys[cell] as f32 * (SOFTENING / KEYS_PER_NAT);
            let mut priors = Vec::from_iter(cells.iter().map(logit));
            softmax(&mut priors);
            (cells.into_iter().zip(priors).collect(), logistic(log_odds(&verdict)))
        };
        Node { board, view, stones, children: Vec::new(), visits: 1, chance }
    }

    /// Each stone with its logit, plus `heat` times Gumbel noise, the greatest first. At a heat of
    /// one, that is the order of a draw from the priors.
    pub fn draw(&mut self, node: &Node, heat: f32) -> Vec<(usize, f32)> {
        let mut gumbel = || -(-self.random.random_range(f32::EPSILON..1.0).ln()).ln();
        let noisy = |&(cell, prior): &(usize, f32)| (cell, prior.ln() + heat * gumbel());
        let mut drawn = Vec::from_iter(node.stones.iter().map(noisy));
        drawn.sort_by(|first, second| second.1.total_cmp(&first.1));
        drawn
    }

    /// The root must not be [over](Node::is_over).
    pub fn race(&mut self, root: &mut Node) -> Race {
        let mut drawn = self.draw(root, 1.0);
        let threshold = drawn.get(ROUNDS[0].0).map_or(f32::MIN, |&(_, noisy)| noisy);
        drawn.truncate(ROUNDS[0].0);
        for (left, visits) in ROUNDS {
            let left = left.min(drawn.len());
            for &(cell, _) in &drawn[..left] {
                while root.child(cell).is_none_or(|child| child.visits < visits) {
                    self.visit_child(root, cell);
                }
            }
            let score = |&(cell, noisy): &(usize, f32)| noisy + root.bonus(cell);
            drawn[..left].sort_by(|first, second| score(second).total_cmp(&score(first)));
        }
        // A stone that was unlikely to be drawn stands for others like it, which were not.
        let logit = |&(cell, _): &(usize, f32)| {
            let prior =
                root.stones.iter().find(|stone| stone.0 == cell).map_or(0.0, |stone| stone.1);
            let inclusion = -(-(prior.ln() - threshold).exp()).exp_m1();
            (prior / inclusion).ln() + root.bonus(cell)
        };
        let mut shares = Vec::from_iter(drawn.iter().map(logit));
        softmax(&mut shares);
        let choices = drawn.iter().zip(shares).map(|(&(cell, _), share)| (cell, share));
        Race {
            chance: choices.clone().map(|(cell, share)| share * root.worth(cell)).sum(),
            choices: choices.map(|(cell, share)| (cell as u16, share)).collect(),
            winner: drawn[0].0,
        }
    }

    /// The position after a stone, with all that is known of it.
    pub fn after(&mut self, node: &mut Node, cell: usize) -> Node {
        match node.children.iter().position(|child| child.0 == cell) {
            Some(at) => node.children.swap_remove(at).1,
            None => {
                let mut board = node.board.clone();
                board.lay(node.view[cell].place);
                self.evaluate(board)
            }
        }
    }

    /// Gives the chance that the visit found, for the side to move at `node`.
    fn visit_child(&mut self, node: &mut Node, cell: usize) -> f32 {
        let is_new = node.child(cell).is_none();
        let mut child = self.after(node, cell);
        let found = 1.0 - if is_new { child.chance } else { self.visit(&mut child) };
        node.children.push((cell, child));
        found
    }

    fn visit(&mut self, node: &mut Node) -> f32 {
        let pull = EXPLORATION * (node.visits as f32).sqrt();
        let score = |&(cell, prior): &(usize, f32)| match node.child(cell) {
            Some(child) => (cell, 1.0 - child.chance + pull * prior / (child.visits + 1) as f32),
            None => (cell, node.chance - FIRST_VISIT_PENALTY + pull * prior),
        };
        let best =
            node.stones.iter().map(score).max_by(|first, second| first.1.total_cmp(&second.1));
        let found = best.map_or(node.chance, |(cell, _)| self.visit_child(node, cell));
        node.visits += 1;
        node.chance += (found - node.chance) / node.visits as f32;
        found
    }
}

impl Node {
    /// The next stone or two decide the game, whatever the network says.
    pub fn is_over(&self) -> bool {
        self.stones.is_empty()
    }

    fn child(&self, cell: usize) -> Option<&Node> {
        self.children.iter().find(|child| child.0 == cell).map(|(_, child)| child)
    }

    /// The chance of the side to move, if it lays that stone.
    pub fn worth(&self, cell: usize) -> f32 {
        self.child(cell).map_or(self.chance, |child| 1.0 - child.chance)
    }

    fn bonus(&self, cell: usize) -> f32 {
        let worth = self.worth(cell).clamp(0.003, 0.997);
        GREED * (worth / (1.0 - worth)).ln()
    }
}
