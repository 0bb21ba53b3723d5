use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sixfold_rules::connect6::{Point, Position, Turn};
use sixfold_rules::record::{Node, Record, RecordFile, Tree};
use sixfold_rules::{Colour, Game, Outcome};

use crate::{read_connect6, read_tree};

/// Each node that holds anything, with the turns that lead to it.
fn steps(Tree { nodes, .. }: Tree) -> Vec<(String, Node)> {
    let mut steps = vec![(String::new(), nodes[0].clone())];
    for mut node in nodes.into_iter().skip(1) {
        let before = &steps[std::mem::take(&mut node.parent)].0;
        steps.push((before.clone() + node.turn.as_deref().unwrap_or_default(), node));
    }
    steps.retain(|(_, node)| *node != Node::default());
    steps
}

/// Games in a corner of the board, so that many are won.
fn records() -> impl Strategy<Value = Record<Position>> {
    let corner: Vec<_> = Point::all().filter(|p| p.row() > 11 && p.column() > 11).collect();
    let name = r#"[=<\[\]"'{(\\队ü][\[\]{}();\\"<>a-cBW队 ]{0,12}[a\]\[\\]"#;
    (Just(corner).prop_shuffle(), 1..49_usize, [name, name]).prop_map(|(points, count, names)| {
        let mut game = Position::default();
        game.play(Turn::One(points[0])).unwrap();
        let mut pairs = points[1..count].chunks_exact(2);
        let _ = pairs.try_for_each(|pair| game.play(Turn::Two(pair[0], pair[1])));
        let mut record = Record::new(game);
        record.result = record.result.or(Some(Outcome::Win(Colour::Light)));
        record.names = names;
        record
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_the_same(record in records()) {
        prop_assert_eq!(&read_connect6(record.to_sgf()), &record);
        prop_assert_eq!(&read_connect6(record.to_c6()), &record);
        prop_assert_eq!(read_connect6(record.to_moves()).game, record.game);
    }

    #[test]
    fn damaged_text_is_read_to_its_end(
        record in records(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..12),
    ) {
        let mut bytes = [record.to_sgf(), record.to_c6(), record.to_moves()].join("\n").into_bytes();
        let length = bytes.len();
        damage.into_iter().for_each(|(place, byte)| bytes[place.index(length)] = byte);
        if let Ok(file) = RecordFile::from_bytes("f", bytes) {
            prop_assert!(file.games().take(length).count() < length);
        }
    }

    #[test]
    fn whatever_is_read_from_a_damaged_study_link_or_log_can_be_saved(
        text in prop::sample::select(&[
            include_str!("fixtures/study-2.sgf"),
            "(;GM[511]AB[aa:bb]PL[W];W[II]C[a](;W[KI];B[JJ])(;AE[aa];B[cc];B[dd]))",
            include_str!("fixtures/study-3.sgf"),
            "#5c1,a2:sc3,d2:rw",
            "Black: JJ@@\nWhite: IIKI\nBlack: JJ@@\n",
            "1. j10\n2. i9 k9\n\nb1\nswap\nb2",
        ][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), r"[\[\]();:BWa-c1-3\n队]{0,2}"), 1..4),
    ) {
        let mut pieces: Vec<_> = text.chars().map(String::from).collect();
        damage.into_iter().for_each(|(place, piece)| *place.get_mut(&mut pieces) = piece);
        let file = RecordFile::from_bytes("f", pieces.concat().into_bytes());
        for (record, tree) in file.iter().flat_map(RecordFile::trees).flatten() {
            let saved = sixfold_rules::with_record!(record, record => tree.to_sgf(&record.game)?);
            prop_assert_eq!(steps(read_tree(&saved).1), steps(tree), "{}", pieces.concat());
        }
    }
}
