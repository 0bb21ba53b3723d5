//! The weights file: every number that tuning may change.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Effort;
use super::network::{NetworkFile, NetworkWeights};
use super::sizes::{
    BIAS_MAX, FEATURES, FORCING_CANDIDATES, MAX_ATTACK_TURNS, MAX_CANDIDATES, MAX_CHANNELS, PICKS,
    PROMISE_STEPS, TASK_SCAN_BITS, TENSIONS, WEIGHT_BITS, WIDE_STONES,
};
use crate::weights::{WeightsError, read, within};

/// Version 1 has no network. Version 2 has one of the usual shape, and version 3 gives the shape.
const VERSION: u32 = 3;

/// What the gateware and the twin are both built from. The default is `weights.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "File")]
pub struct Weights {
    /// The order of quiet stones.
    pub quiet: QuietWeights,
    /// The order of the threat search's stones.
    pub attack: AttackWeights,
    /// The value of a quiet position.
    pub value: ValueWeights,
    /// The settings of the tree search.
    pub tree: TreeWeights,
    /// Where a [profile](super::Profile::network) has room for it, it stands in for `quiet` and `value`.
    pub network: Option<NetworkWeights>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    quiet: QuietWeights,
    attack: AttackWeights,
    value: ValueWeights,
    tree: TreeWeights,
    network: Option<NetworkFile>,
}

impl TryFrom<File> for Weights {
    type Error = String;

    fn try_from(file: File) -> Result<Weights, Self::Error> {
        let File { version, quiet, attack, value, tree, network } = file;
        match (version, network.as_ref().map(|network| network.shape)) {
            (1, None) | (2, Some(None)) | (3, Some(Some(_))) => {}
            (1, _) | (_, None) => {
                Err("later weights have a [network], and those of version 1 have none")?
            }
            _ => {
                Err("weights of version 3 have a network.shape, and those of version 2 have none")?
            }
        }
        let network = network.map(NetworkWeights::try_from).transpose()?;
        Ok(Weights { quiet, attack, value, tree, network })
    }
}

/// The weights of windows that hold one, two and three stones of one side and none of the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WindowWeights {
    /// For the stones of the side that the scan is for.
    pub own: [u8; 3],
    /// For the other side's.
    pub other: [u8; 3],
}

/// How the tree orders a turn's first and second stones when nothing must be blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QuietWeights {
    /// For a turn's first stone.
    pub first: WindowWeights,
    /// For its second.
    pub second: WindowWeights,
}

/// How the threat search orders and gates an attacker's stones. Only its own windows count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackWeights {
    /// For a turn's first stone: the weights of windows that hold one, two and three stones.
    pub first: [u8; 3],
    /// The same for its second.
    pub second: [u8; 3],
    /// In a [thorough](Effort::is_thorough) search, a second stone's weight for a window that holds
    /// four. Filling `XXX.X` makes a double threat that no other weight sees.
    pub filling: u8,
}

/// The log-odds that the side to move wins a quiet position.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValueWeights {
    /// What the log-odds start from.
    pub bias: i8,
    /// Each feature's share of the log-odds.
    pub gains: [i8; FEATURES],
    /// What each feature starts from, at each tension.
    pub biases: [[i16; FEATURES]; TENSIONS],
    /// The scans that the features are made from.
    pub channels: Vec<Channel>,
}

/// One scan of the value: its weights, and its share of each feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channel {
    /// See [`WindowWeights::own`].
    pub own: [u8; 3],
    /// See [`WindowWeights::other`].
    pub other: [u8; 3],
    /// Its share of each feature.
    pub links: [i8; FEATURES],
}

impl Channel {
    /// The weights of its scan.
    #[inline]
    pub fn windows(&self) -> WindowWeights {
        WindowWeights { own: self.own, other: self.other }
    }
}

/// How the tree search spends its scans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TreeWeights {
    /// The logarithm of the exploration constant, in eighths of an octave of a node's value.
    pub exploration: u8,
    /// How much worse than its parent an untried candidate is taken to be.
    pub first_visit_penalty: u16,
    /// A candidate's score below the best, shifted down by this, is its surprisal in half-octaves.
    pub gap_shift: u8,
    /// Quiet candidates of a node below the root's own turn and the reply to it.
    pub candidates: u8,
    /// The threat search at a new leaf, then those that a node earns by its visits.
    pub efforts: [Effort; 4],
    /// Those of a turn at the root. A win that is missed there loses the game, and in a lost game
    /// their distances choose the turn, so the first ones should start shallow.
    pub root_efforts: [Effort; 4],
}

impl TreeWeights {
    /// The most quiet candidates of a node that is `depth` stones from the root.
    pub fn quiet_candidates(&self, depth: usize) -> u8 {
        if depth < WIDE_STONES { MAX_CANDIDATES - FORCING_CANDIDATES } else { self.candidates }
    }

    /// The effort of a level from 0, a new leaf's, to 3.
    pub fn effort(&self, level: usize, at_root_turn: bool) -> Effort {
        if at_root_turn { self.root_efforts[level] } else { self.efforts[level] }
    }
}

impl Weights {
    fn version(&self) -> u32 {
        if self.network.is_some() { VERSION } else { 1 }
    }

    /// Checks that every number fits the gateware.
    pub fn check(&self) -> Result<(), WeightsError> {
        let Weights { quiet, attack, value, tree, network } = self;
        network.iter().try_for_each(|network| network.shape().check())?;
        let both = |name, set: WindowWeights| [(name, set.own), (name, set.other)];
        let channels = value.channels.iter().map(Channel::windows);
        let triples = (channels.flat_map(|set| both("a weight in value.channels", set)))
            .chain(both("a weight in quiet.first", quiet.first))
            .chain(both("a weight in quiet.second", quiet.second))
            .chain([("a weight in attack.first", attack.first)])
            .chain([("a weight in attack.second", attack.second)]);
        for (name, triple) in triples {
            for weight in triple {
                within(name, weight, 0, (1 << WEIGHT_BITS) - 1)?;
            }
        }
        within("attack.filling", attack.filling, 0, (1 << WEIGHT_BITS) - 1)?;
        // Six windows too weak to attack with must not add up to a promise.
        for weak in [attack.first[0], attack.second[0], attack.second[1]] {
            within(
                "the attack weight of a weak window",
                weak,
                0,
                (i64::from(PROMISE_STEPS[0]) - 1) / 6,
            )?;
        }
        within("the number of channels", value.channels.len() as i64, 1, MAX_CHANNELS as i64)?;
        for &bias in value.biases.as_flattened() {
            within("a number in value.biases", bias, (-BIAS_MAX).into(), BIAS_MAX.into())?;
        }
        within("exploration", tree.exploration, 0, 127)?;
        within("first_visit_penalty", tree.first_visit_penalty, 0, 4095)?;
        within("gap_shift", tree.gap_shift, 0, 7)?;
        within("candidates", tree.candidates, PICKS as i64 + 1, tree.quiet_candidates(0).into())?;
        for effort in tree.efforts.iter().chain(&tree.root_efforts) {
            within("an effort's first", effort.first, 1, 31)?;
            within("an effort's second", effort.second, 1, 31)?;
            within("an effort's turns", effort.turns, 1, MAX_ATTACK_TURNS.into())?;
            within("an effort's exact", effort.exact, 0, MAX_ATTACK_TURNS.into())?;
            within("an effort's scans", effort.scans, 2, (1 << TASK_SCAN_BITS) - 1)?;
        }
        // A sweep waits for these to end.
        for effort in &tree.efforts {
            within("the scans of an effort in the tree", effort.scans, 2, 16_384)?;
        }
        // A hurried search must still finish its first leaf in time.
        let first = [tree.efforts[0], tree.root_efforts[0]];
        first.iter().try_for_each(|effort| within("a first effort's scans", effort.scans, 2, 256))
    }
}

impl Default for Weights {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            include_str!("../../weights.toml").parse().expect("the built-in weights are tested")
        });
        BUILT_IN.clone()
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Weights, WeightsError> {
        let weights: Weights = read(text, "connect6", VERSION)?;
        weights.check()?;
        Ok(weights)
    }
}

/// The text of the weights file, with a set of weights to a line.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Weights { quiet, attack, value, tree, network } = self;
        writeln!(
            f,
            "# Written by sixfold. The gateware and its twin are both built from this file."
        )?;
        writeln!(f, "version = {}\n\n[quiet]", self.version())?;
        for (name, WindowWeights { own, other }) in
            [("first", quiet.first), ("second", quiet.second)]
        {
            writeln!(f, "{name} = {{ own = {own:?}, other = {other:?} }}")?;
        }
        writeln!(f, "\n[attack]\nfirst = {:?}\nsecond = {:?}", attack.first, attack.second)?;
        writeln!(f, "filling = {}", attack.filling)?;
        writeln!(f, "\n[value]\nbias = {}\ngains = {:?}\nbiases = [", value.bias, value.gains)?;
        for biases in &value.biases {
            writeln!(f, "    {biases:?},")?;
        }
        writeln!(f, "]\nchannels = [")?;
        for Channel { own, other, links } in &value.channels {
            writeln!(f, "    {{ own = {own:?}, other = {other:?}, links = {links:?} }},")?;
        }
        writeln!(f, "]\n\n[tree]\nexploration = {}", tree.exploration)?;
        writeln!(f, "first_visit_penalty = {}", tree.first_visit_penalty)?;
        writeln!(f, "gap_shift = {}\ncandidates = {}", tree.gap_shift, tree.candidates)?;
        for (name, efforts) in
            [("efforts", &tree.efforts[..]), ("root_efforts", &tree.root_efforts)]
        {
            writeln!(f, "{name} = [")?;
            for Effort { first, second, turns, exact, scans } in efforts {
                let widths = format!("first = {first}, second = {second}");
                writeln!(
                    f,
                    "    {{ {widths}, turns = {turns}, exact = {exact}, scans = {scans} }},"
                )?;
            }
            writeln!(f, "]")?;
        }
        network.iter().try_for_each(|network| write!(f, "\n[network]\n{network}"))
    }
}
