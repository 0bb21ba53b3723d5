//! FASM, in which nextpnr lists the features of each tile that a design turns on.

/// `TILE.FEATURE`, or `TILE.FEATURE[high:low] = value`.
#[derive(Debug, PartialEq)]
pub struct Setting<'a> {
    pub tile: &'a str,
    pub feature: &'a str,
    /// Which of the feature's numbered bits are on. A plain feature has only number 0.
    pub ones: Vec<u32>,
}

/// The lines that hold a setting, without comments, each with its number.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bare = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

impl Setting<'_> {
    pub fn parse(line: &str) -> Option<Setting<'_>> {
        let (name, value) = line.split_once('=').unwrap_or((line, "1"));
        let (tile, feature) = name.trim().split_once('.')?;
        let (feature, high, low) = match feature.split_once('[') {
            None => (feature, 0, 0),
            Some((feature, range)) => {
                let range = range.strip_suffix(']')?;
                let (high, low) = range.split_once(':').unwrap_or((range, range));
                (feature, high.parse().ok()?, low.parse().ok()?)
            }
        };
        let ones = ones(value.trim())?
            .into_iter()
            .map(|bit| bit.checked_add(low).filter(|&bit| bit <= high));
        Some(Setting { tile, feature, ones: ones.collect::<Option<_>>()? })
    }
}

/// The places of the ones in a Verilog number, which may be hundreds of bits long.
fn ones(value: &str) -> Option<Vec<u32>> {
    let (digits, bits_a_digit) =
        match value.split_once('\'').map(|(_, rest)| rest.split_at_checked(1)) {
            Some(Some(("b", digits))) => (digits.to_owned(), 1),
            Some(Some(("h", digits))) => (digits.to_owned(), 4),
            Some(_) => return None,
            None => (format!("{:b}", value.parse::<u64>().ok()?), 1),
        };
    let mut ones = Vec::new();
    for (place, digit) in (0..).zip(digits.chars().rev().filter(|&digit| digit != '_')) {
        let digit = digit.to_digit(1 << bits_a_digit)?;
        let set = (0..bits_a_digit).filter(|bit| digit >> bit & 1 == 1);
        ones.extend(set.map(|bit| place * bits_a_digit + bit));
    }
    Some(ones)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_setting_is_read() {
        for (line, ones) in [
            ("T.A.B", &[0][..]),
            ("T.A.B = 0", &[]),
            ("T.A.B[7]", &[7]),
            ("T.A.B[7:4] = 4'b1001", &[4, 7]),
            ("T.A.B[11:0] = 12'h8_03", &[0, 1, 11]),
        ] {
            let expected = Setting { tile: "T", feature: "A.B", ones: ones.to_vec() };
            assert_eq!(Setting::parse(line), Some(expected), "{line}");
        }
    }

    #[test]
    fn a_damaged_setting_is_refused() {
        for line in ["T", "T.A[1:0] = 3'b100", "T.A[1:0 = 1", "T.A = 1'b2", "T.A = 1'"] {
            assert_eq!(Setting::parse(line), None, "{line}");
        }
    }
}
