//! Positions that are set up stone by stone, as puzzles are, and not reached by play.

use serde::{Deserialize, Serialize};

use crate::point::Point;
use crate::{Colour, Game, IllegalTurn};

/// Every stone on a board, and whose turn it is. A Hex cell is the point of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Dark's stones.
    pub dark: Vec<Point>,
    /// Light's stones.
    pub light: Vec<Point>,
    /// The side that plays the first turn from here.
    pub to_move: Colour,
}

impl Setup {
    /// Every stone with its colour, dark's first.
    pub fn stones(&self) -> impl Iterator<Item = (Colour, Point)> {
        let sides = Colour::BOTH.into_iter().zip([&self.dark, &self.light]);
        sides.flat_map(|(colour, points)| points.iter().map(move |&point| (colour, point)))
    }

    /// Lays or replaces a stone, or with `None` clears the point.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        for (colour, points) in Colour::BOTH.into_iter().zip([&mut self.dark, &mut self.light]) {
            points.retain(|&other| other != point);
            points.extend((stone == Some(colour)).then_some(point));
        }
    }

    pub(crate) fn of(stone: impl Fn(Point) -> Option<Colour>, to_move: Colour) -> Setup {
        let [dark, light] = Colour::BOTH
            .map(|colour| Point::all().filter(|&point| stone(point) == Some(colour)).collect());
        Setup { dark, light, to_move }
    }

    /// `None` for the empty board with dark to move, where every game begins anyway.
    pub(crate) fn unless_usual(self) -> Option<Box<Setup>> {
        (self.stones().next().is_some() || self.to_move == Colour::Light).then(|| Box::new(self))
    }
}

/// A game that may begin from any position.
///
/// ```
/// use sixfold_rules::{Colour, Game, SetUp, Setup, connect6::Position};
///
/// let five = ["a1", "b1", "c1", "d1", "e1"].map(|point| point.parse().unwrap());
/// let puzzle = Setup { dark: vec![], light: five.into(), to_move: Colour::Light };
/// let mut game = Position::default().set_up(&puzzle)?;
/// game.play("f1".parse()?)?;
/// assert!(game.outcome().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait SetUp: Game {
    /// A new game on this game's board, with these stones and no turns yet.
    fn set_up(&self, setup: &Setup) -> Result<Self, IllegalTurn>;

    /// The position before the first turn, unless it is the usual empty board.
    fn setup(&self) -> Option<&Setup>;

    /// The position as it stands now, without the turns that led to it.
    fn snapshot(&self) -> Setup;
}
