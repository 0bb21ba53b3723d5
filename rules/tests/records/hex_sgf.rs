use sixfold_rules::hex::Position;
use sixfold_rules::record::Record;
use sixfold_rules::{Colour, Game, Outcome};

fn read(text: &str) -> Record<Position> {
    crate::read(text)
}

#[test]
fn black_joins_top_and_bottom() {
    let down = read("(;GM[11]SZ[3];B[a1];W[c1];B[a2];W[c2];B[a3])");
    assert_eq!(down.game.outcome(), Some(Outcome::Win(Colour::Dark)));
    let across = read("(;GM[11]SZ[3];B[a1];W[a3];B[b1];W[b3];B[c1])");
    assert_eq!(across.game.outcome(), None);
    assert_eq!(read("(;GM[11];B[k11])").game.size().get(), 11);
}

#[test]
fn little_golem_labels_the_first_player_white() {
    let record = read("(;FF[4]PB[Ann]PW[Bob]SZ[3];W[aa];B[ca];W[ab];B[cb];W[ac])");
    assert_eq!(record.to_moves(), "a1 c1 a2 c2 a3");
    assert_eq!(record.result, Some(Outcome::Win(Colour::Dark)));
    assert_eq!(record.name(Colour::Dark), "Ann");

    let swapped = read("(;SZ[19]RE[B];W[ba];B[swap];W[cc];B[resign])");
    assert_eq!(swapped.to_moves(), "b1 swap-pieces c3");
    assert_eq!(swapped.game.board().stone("a2".parse().unwrap()), Some(Colour::Light));
    assert_eq!(swapped.verdict(), "dark won by resignation");
}

#[test]
fn who_moves_next_tells_the_kind_of_swap() {
    let old = read("(;GM[11]SZ[4]PB[Ann]PW[Bob];B[b1];W[swap-pieces];W[c2];B[d1];W[forfeit])");
    assert_eq!(old.to_moves(), "b1 swap-sides c2 d1");
    assert_eq!((old.verdict().as_str(), old.name(Colour::Dark)), ("dark won by forfeit", "Bob"));
    let new = read("(;GM[11]SZ[4];B[b1];W[swap-pieces];B[c2])");
    assert_eq!(new.to_moves(), "b1 swap-pieces c2");
    for record in [old, new] {
        assert_eq!(read(&record.to_sgf()), record);
    }
}
