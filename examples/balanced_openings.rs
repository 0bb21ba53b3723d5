//! Prints Connect6 openings that a long search finds even, as in `balanced-openings.txt`.
//!
//! Run it with `cargo run --release --example balanced_openings`.

use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use sixfold_hdl::connect6::Design;
use sixfold_rules::Game;
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::wire::FramedGame;
use sixfold_sim::Simulable;

const OPENINGS: usize = 100;
/// Each search's budget, and how far from even its value may be. The short ones only save time.
const SIEVES: [(u32, i16); 3] = [(20_000, 200), (200_000, 150), (2_000_000, 150)];

/// A first stone near the centre, and two turns at random near that.
fn by_chance(random: &mut ChaCha8Rng) -> Position {
    let mut near = |centre: Point, reach, count| {
        let is_near = |point: &Point| {
            let apart =
                point.row().abs_diff(centre.row()).max(point.column().abs_diff(centre.column()));
            (1..=reach).contains(&apart)
        };
        let mut points = Point::all().filter(is_near).choose_multiple(random, count);
        points.shuffle(random);
        points
    };
    let first = near(Point::CENTRE, 3, 1)[0];
    let rest = near(first, 3, 4);
    let mut game = Position::default();
    for turn in [Turn::One(first), Turn::Two(rest[0], rest[1]), Turn::Two(rest[2], rest[3])] {
        game.play(turn).expect("the stones all differ");
    }
    game
}

fn main() {
    let (mut twin, mut random) = (Design::default().twin(), ChaCha8Rng::seed_from_u64(2027));
    let is_even = |game: &Position| {
        SIEVES.iter().all(|&(scans, most)| {
            let choice = twin.search(&game.to_search(0, scans).into(), &mut || false);
            choice.report.value.abs() <= most
        })
    };
    for game in std::iter::repeat_with(|| by_chance(&mut random)).filter(is_even).take(OPENINGS) {
        println!("{}", Vec::from_iter(game.turns().iter().map(Turn::to_string)).join(" "));
    }
}
