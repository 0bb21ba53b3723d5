//! Set-up stones, variations and comments.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sixfold_rules::connect6::Point;
use sixfold_rules::record::{AnyRecord, Node, Record, Tree, TreeError};
use sixfold_rules::{Colour, Game, SetUp, Setup, connect6, hex};

use crate::{converted, openings, read, read_all, read_connect6, read_tree};

fn setup(dark: &str, light: &str, to_move: Colour) -> Setup {
    let points = |text: &str| text.split_whitespace().map(|point| point.parse().unwrap()).collect();
    Setup { dark: points(dark), light: points(light), to_move }
}

/// Each node as its parent, its turn and its comment.
fn outline(tree: &Tree) -> Vec<String> {
    let step = |node: &Node| node.turn.clone().unwrap_or("set-up".into());
    tree.nodes[1..]
        .iter()
        .map(|node| format!("{} {} {}", node.parent, step(node), node.comment))
        .collect()
}

#[test]
fn a_hex_puzzle_is_a_position_with_its_side_to_move() {
    for (nodes, expected) in [
        (";AB[a3]AW[c2]PL[W]", setup("a3", "c2", Colour::Light)),
        ("AB[a3][b1][d4]AW[c2];AE[b1]AW[d4]", setup("a3", "c2 d4", Colour::Dark)),
        (";AB[aa:bb]", setup("a1 b1 a2 b2", "", Colour::Light)),
        (";B[a1];W[b2];AE[a1]PL[W]", setup("", "b2", Colour::Light)),
    ] {
        let record: Record<hex::Position> = read(format!("(;GM[11]SZ[4]{nodes})"));
        assert_eq!(record.game.setup(), Some(&expected), "{nodes}");
        assert_eq!(record.game.to_move(), expected.to_move);
        assert_eq!(read::<hex::Position>(record.to_sgf()), record);
    }
    let played: Record<hex::Position> = read("(;GM[11]SZ[4];PL[B];B[a1];PL[W]AE[d4];W[b2])");
    assert_eq!((played.to_moves().as_str(), played.game.setup()), ("a1 b2", None));
}

#[test]
fn a_connect6_puzzle_is_played_on_with_two_stones_a_turn() {
    let record = read_connect6("(;SZ[19]AW[AA:DA]AB[j10][k10];W[EA];W[FA])");
    assert_eq!(record.game.setup(), Some(&setup("j10 k10", "a1 b1 c1 d1", Colour::Light)));
    assert_eq!(record.turns().collect::<Vec<_>>(), [(Colour::Light, "e1f1".parse().unwrap())]);
    assert_eq!(record.verdict(), "light won");
    assert_eq!(read_connect6(record.to_sgf()), record);
    assert_eq!(read_connect6("(;GM[511]AB[aa:fa])").verdict(), "dark won");
}

#[test]
fn a_board_with_no_room_for_a_turn_is_drawn() {
    let mut full = setup("", "", Colour::Dark);
    for point in Point::all().skip(1) {
        full.set(point, Some(Colour::BOTH[(point.column() / 2 + point.row()) % 2]));
    }
    let game = connect6::Position::default().set_up(&full).unwrap();
    assert_eq!(Record::new(game).verdict(), "drawn");
}

#[test]
fn bad_set_up_stones_are_refused_and_a_puzzle_is_no_opening() {
    for (text, why) in [
        ("(;GM[11]SZ[3]AB[d1])", "among the set-up stones, d1 is off the board"),
        ("(;GM[511]AB[zz])", "among the set-up stones, \"zz\" is not a point"),
        ("(;AB[a1]PL[red])", "PL is \"red\""),
        ("(;GM[11]AB[a1]PL[W];W[b1];B[swap-pieces])", "a swap is allowed only"),
    ] {
        assert!(read_all(text).remove(0).unwrap_err().contains(why), "{text}");
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "(;AB[a1])").unwrap();
    let refusal = openings(file.path(), &connect6::Position::default()).unwrap_err();
    assert!(refusal.to_string().contains("game 1 begins from set-up stones"));
}

#[test]
fn variations_may_part_in_mid_turn_and_an_illegal_one_is_left_out() {
    let sgf =
        "(;GM[511]C[root];B[JJ];W[II]C[first](;W[KI]C[second];B[AA])(;W[JJ];B[AA])(;W[KK];AE[JJ]))";
    let (AnyRecord::Connect6(record), tree) = read_tree(sgf) else { panic!() };
    assert_eq!(
        outline(&tree),
        ["0 j10 ", "1 i9k9 first\nsecond", "2 a1 ", "1 i9k11 ", "4 set-up "]
    );
    assert_eq!(tree.nodes[0].comment, "root");
    assert_eq!(record.caveat.unwrap(), "a variation is left out, since j10 is already taken");
}

#[test]
fn a_turn_that_is_tried_after_the_end_of_a_game_stays_a_variation() {
    for (nodes, moves) in [
        (";B[JJ]\n(;)\n(;W[AA];W[BB])", "j10"),
        (";B[JJ];W[AA]\n(;)\n(;AB[SS]PL[B];B[CC];B[DD])", "j10 a1"),
        (";B[JJ]\n(;W[resign]C[gg])\n(;W[AA];W[BB])", "j10"),
    ] {
        let sgf = format!("(;FF[4]CA[UTF-8]GM[511]SZ[19]RE[B+R]{nodes})");
        assert_eq!(converted(&sgf), sgf);
        let record = read_connect6(&sgf);
        assert_eq!(record.to_moves(), moves);
        assert_eq!(record.verdict(), "dark won by resignation");
    }
}

#[test]
fn stones_may_be_set_up_in_mid_turn_and_after_a_swap() {
    let broken_off = "(;GM[511];B[JJ];W[II];W[KI];B[KJ];PL[B];B[AA];B[BB];W[CC];W[DD])";
    assert_eq!(outline(&read_tree(broken_off).1)[2..5], ["2 k10 ", "3 set-up ", "4 a1b2 "]);
    assert_eq!(
        read_connect6("(;GM[511];B[JJ];W[II];PL[W];W[KI];B[KJ])").to_moves(),
        "j10 i9k9 k10"
    );

    let swapped = read_tree("(;GM[11]SZ[7];B[b3];W[swap-pieces];AB[e5]PL[W];W[a1])").1;
    assert_eq!(outline(&swapped)[1], "1 swap-pieces ");
    assert_eq!(swapped.nodes[3].setup, Some(setup("e5", "c2", Colour::Light)));
}

#[test]
fn light_may_open_a_game_of_hex() {
    let record: Record<hex::Position> = read("(;AP[HexGui:0.9]FF[4]GM[11]SZ[5];W[c3];B[b2])");
    assert_eq!(record.game.snapshot(), setup("b2", "c3", Colour::Light));
    assert_eq!(read::<hex::Position>(record.to_sgf()), record);
    let either = read_tree("(;GM[11]SZ[5](;B[a1])(;W[c3]))").1;
    assert_eq!(outline(&either), ["0 a1 ", "0 set-up ", "2 c3 "]);
}

#[test]
fn a_stored_study_opens_and_is_written_the_same() {
    let stored = include_str!("fixtures/study-2.sgf").trim_end();
    let (AnyRecord::Hex(record), tree) = read_tree(stored) else { panic!() };
    let lines = ["0 b1 ", "1 swap-sides a\nb]", "2 c2 ", "1 swap-pieces ", "4 set-up "];
    assert_eq!(outline(&tree), lines);
    assert_eq!(tree.to_sgf(&hex::Position::with_swap_rule(record.game.size())).unwrap(), stored);
}

#[test]
fn a_tree_that_is_illegal_or_too_large_is_not_written() {
    let start = connect6::Position::default();
    let (_, mut tree) = read_tree("j10 i9k9");
    tree.nodes[2].turn = Some("j10a1".into());
    assert!(matches!(tree.to_sgf(&start), Err(TreeError::Illegal(_))));
    tree.nodes[2].parent = 2;
    assert_eq!(tree.to_sgf(&start), Err(TreeError::Shape));

    let wide = format!("(;B[j10]{})", "(;W[a1b1])".repeat(60_000));
    let (AnyRecord::Connect6(record), tree) = read_tree(&wide) else { panic!() };
    assert!(record.caveat.unwrap().contains("limit of 50000"));
    let mut larger = tree.clone();
    larger.nodes.extend_from_slice(&tree.nodes[2..10]);
    assert_eq!(larger.to_sgf(&start), Err(TreeError::TooLarge));
}

/// Trees in the order in which SGF has them, in which every stone has a point of its own.
fn trees() -> impl Strategy<Value = Tree> {
    let step =
        (0..4_usize, prop::option::weighted(0.2, any::<bool>()), r"([\[\]();\\BW队 \n]{1,8})?");
    prop::collection::vec(step, 1..30).prop_map(|steps| {
        let mut points = Point::all().filter(|point| point.index() % 5 == 0 && point.row() != 9);
        let mut tree = Tree::of(&read_connect6("j10"));
        let mut path = vec![1];
        for (back, sets_up, comment) in steps {
            path.truncate(path.len().saturating_sub(back.saturating_sub(1)).max(1));
            let [first, second] = [points.next().unwrap(), points.next().unwrap()];
            let mut node = Node::default();
            (node.parent, node.comment) = (path[path.len() - 1], comment);
            match sets_up.map(|light| Colour::BOTH[usize::from(light)]) {
                Some(to_move) => node.setup = Some(setup(&first.to_string(), "", to_move)),
                None => node.turn = Some(format!("{first}{second}")),
            }
            path.push(tree.nodes.len());
            tree.nodes.push(node);
        }
        tree
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_tree_reads_back_the_same(tree in trees()) {
        let sgf = tree.to_sgf(&connect6::Position::default()).unwrap();
        prop_assert_eq!(read_tree(&sgf).1.nodes, tree.nodes, "{}", sgf);
    }
}
