//! A search's findings as text.

use sixfold_rules::Report;
use sixfold_viewer::Proven;

/// From -1.00 to +1.00.
pub fn value(thousandths: i16) -> String {
    // Rounded as a whole number, so that nothing prints as -0.00.
    let hundredths = (f64::from(thousandths) * 100.0 / f64::from(Report::CERTAIN)).round() as i32;
    format!("{:+.2}", f64::from(hundredths) / 100.0)
}

pub fn proof(Proven { winner, within }: Proven) -> String {
    format!("{winner} wins in {within}")
}

pub fn line<T: ToString>(turns: &[T]) -> String {
    turns.iter().map(T::to_string).collect::<Vec<_>>().join(" ")
}
