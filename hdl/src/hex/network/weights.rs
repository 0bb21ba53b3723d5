//! The weights file of the Hex network.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;

use super::shape::{CHANNELS, HIDDEN, MOST_BIAS, MOST_FACTOR, MOST_LAYERS, Shape, TAPS};
use crate::search::tables::MEAN_SWING;
use crate::weights::{WeightsError, read, within};

const VERSION: u32 = 1;
/// How a file spells the weights −1, 0 and 1.
const SIGNS: [char; 3] = ['-', '0', '+'];

/// What the gateware and the twin are both built from. The default is `hex-weights.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    tree: TreeWeights,
    value: ValueWeights,
    layers: Vec<Layer>,
}

/// The settings of the tree search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TreeWeights {
    /// The logarithm of PUCT's constant, in eighths of an octave, on the scale of a node's mean.
    pub exploration: u8,
    /// A stone that has not been tried is expected to be so much worse than its parent's mean.
    pub first_visit_penalty: u16,
}

impl Default for TreeWeights {
    fn default() -> Self {
        TreeWeights { exploration: 96, first_visit_penalty: 600 }
    }
}

/// The two small layers that make the value. Each unit has a weight for each input, and then a bias.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ValueWeights {
    /// The units that look at the channels' sums over the board.
    pub hidden: Vec<Vec<i16>>,
    /// The one unit that makes the log-odds from those.
    pub odds: Vec<i16>,
}

/// One convolution. Each output channel is its kernel's sum, times its gain, plus its bias.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layer {
    /// By output channel.
    pub gains: [i16; CHANNELS],
    /// By output channel.
    pub biases: [i32; CHANNELS],
    /// By output channel, tap and input channel: −1, 0 or 1.
    #[serde(deserialize_with = "kernels")]
    pub kernels: Box<[Kernel; CHANNELS]>,
}

type Kernel = [[i8; CHANNELS]; TAPS];

fn kernels<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Box<[Kernel; CHANNELS]>, D::Error> {
    let texts = <[String; CHANNELS]>::deserialize(from)?;
    let kernels: Option<Vec<Kernel>> = texts.iter().map(|text| kernel(text)).collect();
    kernels.and_then(|kernels| kernels.try_into().ok()).ok_or_else(|| {
        serde::de::Error::custom(format!("a kernel is {TAPS} words, each {CHANNELS} of +, 0 and -"))
    })
}

fn kernel(text: &str) -> Option<Kernel> {
    let weight = |sign| SIGNS.iter().position(|&known| known == sign).map(|place| place as i8 - 1);
    let tap = |word: &str| word.chars().map(weight).collect::<Option<Vec<_>>>()?.try_into().ok();
    text.split_whitespace().map(tap).collect::<Option<Vec<_>>>()?.try_into().ok()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(rename = "game")]
    _game: String,
    #[serde(default)]
    tree: TreeWeights,
    value: ValueWeights,
    layers: Vec<Layer>,
}

impl Weights {
    /// The network's widths.
    pub fn shape(&self) -> Shape {
        Shape { channels: CHANNELS, hidden: HIDDEN }
    }

    /// The settings of the tree search.
    pub fn tree(&self) -> TreeWeights {
        self.tree
    }

    /// The layers that make the value.
    pub fn value(&self) -> &ValueWeights {
        &self.value
    }

    /// The first layer, then two for each block, and last the heads'.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// These settings of the tree, with another network.
    // Training calls this at every step, from a crate that is optimised in every build.
    #[inline]
    pub fn with_network(
        &self,
        value: ValueWeights,
        layers: Vec<Layer>,
    ) -> Result<Weights, WeightsError> {
        let signs = layers.iter().flat_map(|layer| layer.kernels.as_flattened().as_flattened());
        let greatest = signs.fold(0, |greatest, sign| sign.unsigned_abs().max(greatest));
        within("the size of a kernel's weight", greatest, 0, 1)?;
        let weights = Weights { tree: self.tree, value, layers };
        weights.check()?;
        Ok(weights)
    }

    fn check(&self) -> Result<(), WeightsError> {
        let Weights { tree, value, layers } = self;
        let count =
            |name, count: usize, only: usize| within(name, count as i64, only as i64, only as i64);
        within("tree.exploration", tree.exploration, 0, 127)?;
        within("tree.first_visit_penalty", tree.first_visit_penalty, 0, MEAN_SWING.into())?;
        within("the number of layers", layers.len() as i64, 2, MOST_LAYERS as i64)?;
        if !layers.len().is_multiple_of(2) {
            return Err(WeightsError::Syntax("the number of layers must be even".into()));
        }
        count("the number of rows in value.hidden", value.hidden.len(), HIDDEN)?;
        count("the length of value.odds", value.odds.len(), HIDDEN + 1)?;
        for unit in &value.hidden {
            count("the length of a row in value.hidden", unit.len(), CHANNELS + 1)?;
        }
        for &weight in value.hidden.iter().flatten().chain(&value.odds) {
            within("a weight in value", weight, -MOST_FACTOR, MOST_FACTOR)?;
        }
        for (&gain, &bias) in layers.iter().flat_map(|layer| layer.gains.iter().zip(&layer.biases))
        {
            within("a gain", gain, -MOST_FACTOR, MOST_FACTOR)?;
            within("a bias", bias, -MOST_BIAS, MOST_BIAS)?;
        }
        Ok(())
    }
}

impl Default for Weights {
    fn default() -> Weights {
        static BUILT_IN: LazyLock<Weights> = LazyLock::new(|| {
            include_str!("../../../hex-weights.toml")
                .parse()
                .expect("the built-in weights are whole")
        });
        BUILT_IN.clone()
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Weights, WeightsError> {
        let File { tree, value, layers, .. } = read(text, "hex", VERSION)?;
        let weights = Weights { tree, value, layers };
        weights.check()?;
        Ok(weights)
    }
}

/// Writes the file.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TreeWeights { exploration, first_visit_penalty } = self.tree;
        writeln!(f, "version = {VERSION}\ngame = \"hex\"\n\n[tree]\nexploration = {exploration}")?;
        writeln!(f, "first_visit_penalty = {first_visit_penalty}\n\n[value]\nhidden = [")?;
        self.value.hidden.iter().try_for_each(|unit| writeln!(f, "    {unit:?},"))?;
        writeln!(f, "]\nodds = {:?}", self.value.odds)?;
        for Layer { gains, biases, kernels } in &self.layers {
            writeln!(f, "\n[[layers]]\ngains = {gains:?}\nbiases = {biases:?}\nkernels = [")?;
            for kernel in kernels.iter() {
                let sign = |weight: i8| SIGNS[(weight + 1) as usize];
                writeln!(
                    f,
                    "    \"{}\",",
                    kernel.map(|tap| String::from_iter(tap.map(sign))).join(" ")
                )?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}
