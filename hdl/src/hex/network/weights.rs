//! The weights file of the Hex network.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::Error;

use super::shape::{LEVEL_BITS, MOST_BIAS, MOST_FACTOR, MOST_LAYERS, PLANES, Shape, TAPS};
use crate::search::tables::MEAN_SWING;
use crate::weights::{WeightsError, read, within};

/// Version 1 has the usual shape, and version 2 gives the shape.
const VERSION: u32 = 2;
/// How a file spells the weights −1, 0 and 1.
const SIGNS: [char; 3] = ['-', '0', '+'];

/// What the gateware and the twin are both built from. The default is `hex-weights.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    shape: Shape,
    tree: TreeWeights,
    value: ValueWeights,
    layers: Vec<Layer>,
}

/// The settings of the tree search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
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
pub struct ValueWeights {
    /// The units that look at the channels' sums over the board.
    pub hidden: Vec<Vec<i16>>,
    /// The one unit that makes the log-odds from those.
    pub odds: Vec<i16>,
}

/// One convolution. Each output channel is its kernel's sum, times its gain, plus its bias.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// By output channel.
    pub gains: Vec<i16>,
    /// By output channel.
    pub biases: Vec<i32>,
    /// By output channel, tap and input channel: −1, 0 or 1.
    #[serde(deserialize_with = "kernels")]
    pub kernels: Vec<Kernel>,
}

type Kernel = [Vec<i8>; TAPS];

fn kernels<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<Kernel>, D::Error> {
    let weight = |sign| SIGNS.iter().position(|&known| known == sign).map(|place| place as i8 - 1);
    let tap = |word: &str| word.chars().map(weight).collect::<Option<Vec<_>>>();
    let kernel = |text: &String| {
        text.split_whitespace().map(tap).collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let kernels: Option<_> = Vec::deserialize(from)?.iter().map(kernel).collect();
    kernels.ok_or_else(|| D::Error::custom(format!("a kernel is {TAPS} words of +, 0 and -")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(rename = "game")]
    _game: String,
    shape: Option<Shape>,
    #[serde(default)]
    tree: TreeWeights,
    value: ValueWeights,
    layers: Vec<Layer>,
}

impl Weights {
    /// The network's widths.
    pub fn shape(&self) -> Shape {
        self.shape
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

    /// These weights in another shape. New channels and hidden units are all zeros, with gains
    /// from which they can learn. With fewer channels, the whole network is so.
    pub fn reshaped(&self, shape: Shape) -> Result<Weights, WeightsError> {
        shape.check()?;
        let (Shape { channels, hidden }, mut weights) = (shape, self.clone());
        let Weights { value, layers, .. } = &mut weights;
        let kept = if channels < self.shape.channels { 0 } else { self.shape.channels };
        for (index, Layer { gains, biases, kernels }) in layers.iter_mut().enumerate() {
            resize(gains, kept, channels, if index == 0 { 500 } else { [24, 50][index % 2] });
            resize(biases, kept, channels, 0);
            resize(kernels, kept, channels, Kernel::default());
            kernels.iter_mut().flatten().for_each(|tap| tap.resize(channels, 0));
        }
        // The first layer may now see the planes at higher levels. Its signs move up to those.
        let seen = |channels: usize| channels.min(LEVEL_BITS * PLANES);
        let higher = seen(channels) - seen(kept);
        layers[0].kernels[..kept].iter_mut().flatten().for_each(|tap| tap.rotate_right(higher));
        layers[0].gains[..kept].iter_mut().for_each(|gain| *gain /= 1 << (higher / PLANES));

        let widen = |unit: &mut Vec<i16>, inputs: usize| {
            let bias = unit.pop().filter(|_| kept > 0).unwrap_or(0);
            resize(unit, if kept > 0 { inputs } else { 0 }, inputs, 0);
            unit.push(bias);
        };
        value.hidden.resize(hidden, Vec::new());
        value.hidden.iter_mut().for_each(|unit| widen(unit, channels));
        widen(&mut value.odds, hidden);
        Ok(Weights { shape, ..weights })
    }

    /// These settings of the tree, with another network of this shape.
    // Training calls this at every step, from a crate that is optimised in every build.
    #[inline]
    pub fn with_network(
        &self,
        value: ValueWeights,
        layers: Vec<Layer>,
    ) -> Result<Weights, WeightsError> {
        let signs = layers.iter().flat_map(|layer| layer.kernels.as_flattened()).flatten();
        let greatest = signs.fold(0, |greatest, sign| sign.unsigned_abs().max(greatest));
        within("the size of a kernel's weight", greatest, 0, 1)?;
        let weights = Weights { shape: self.shape, tree: self.tree, value, layers };
        weights.check()?;
        Ok(weights)
    }

    fn check(&self) -> Result<(), WeightsError> {
        let Weights { shape, tree, value, layers } = self;
        shape.check()?;
        let count = |name: &str, count: usize, only: usize| {
            let why = || format!("{name} is {count}, but must be {only} for the shape {shape}");
            (count == only).then_some(()).ok_or_else(|| WeightsError::Syntax(why()))
        };
        within("tree.exploration", tree.exploration, 0, 127)?;
        within("tree.first_visit_penalty", tree.first_visit_penalty, 0, MEAN_SWING.into())?;
        within("the number of layers", layers.len() as i64, 2, MOST_LAYERS as i64)?;
        if !layers.len().is_multiple_of(2) {
            return Err(WeightsError::Syntax("the number of layers must be even".into()));
        }
        count("the number of rows in value.hidden", value.hidden.len(), shape.hidden)?;
        count("the length of value.odds", value.odds.len(), shape.hidden + 1)?;
        for unit in &value.hidden {
            count("the length of a row in value.hidden", unit.len(), shape.channels + 1)?;
        }
        for Layer { gains, biases, kernels } in layers {
            count("the number of a layer's gains", gains.len(), shape.channels)?;
            count("the number of a layer's biases", biases.len(), shape.channels)?;
            count("the number of a layer's kernels", kernels.len(), shape.channels)?;
            for tap in kernels.as_flattened() {
                count("the length of a word in a kernel", tap.len(), shape.channels)?;
            }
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

/// Keeps the first few items, and fills up to the `length`.
fn resize<T: Clone>(items: &mut Vec<T>, kept: usize, length: usize, filling: T) {
    items.truncate(kept);
    items.resize(length, filling);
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
        let File { version, shape, tree, value, layers, .. } = read(text, "hex", VERSION)?;
        if shape.is_some() != (version > 1) {
            let why = "weights of version 2 have a `shape`, and those of version 1 have none";
            return Err(WeightsError::Syntax(why.into()));
        }
        let weights = Weights { shape: shape.unwrap_or(Shape::USUAL), tree, value, layers };
        weights.check()?;
        Ok(weights)
    }
}

/// Writes the file.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TreeWeights { exploration, first_visit_penalty } = self.tree;
        let Shape { channels, hidden } = self.shape;
        writeln!(f, "version = {VERSION}\ngame = \"hex\"")?;
        writeln!(f, "shape = {{ channels = {channels}, hidden = {hidden} }}")?;
        writeln!(f, "\n[tree]\nexploration = {exploration}")?;
        writeln!(f, "first_visit_penalty = {first_visit_penalty}\n\n[value]\nhidden = [")?;
        self.value.hidden.iter().try_for_each(|unit| writeln!(f, "    {unit:?},"))?;
        writeln!(f, "]\nodds = {:?}", self.value.odds)?;
        for Layer { gains, biases, kernels } in &self.layers {
            writeln!(f, "\n[[layers]]\ngains = {gains:?}\nbiases = {biases:?}\nkernels = [")?;
            let sign = |&weight: &i8| SIGNS[(weight + 1) as usize];
            for kernel in kernels {
                let words = kernel.each_ref().map(|tap| String::from_iter(tap.iter().map(sign)));
                writeln!(f, "    \"{}\",", words.join(" "))?;
            }
            writeln!(f, "]")?;
        }
        Ok(())
    }
}
