//! Configuration frames: the chip's bits, 101 words at each address.

use std::collections::BTreeMap;
use std::fmt;

const WORDS: usize = 101;

#[derive(Default)]
pub struct Frames(BTreeMap<u32, Frame>);

struct Frame {
    ones: [u32; WORDS],
    /// The bits that some feature needs to be clear.
    zeros: [u32; WORDS],
}

impl Frames {
    /// Adds a frame with no bit set, unless it is there.
    pub fn include(&mut self, address: u32) {
        self.0.entry(address).or_insert(Frame { ones: [0; WORDS], zeros: [0; WORDS] });
    }

    pub fn put(&mut self, address: u32, position: i32, value: bool) -> Result<(), &'static str> {
        let word = usize::try_from(position)
            .ok()
            .map(|position| position / 32)
            .filter(|&word| word < WORDS);
        let (Some(frame), Some(word)) = (self.0.get_mut(&address), word) else {
            return Err("it lies outside the frames");
        };
        let side = if value { &mut frame.ones } else { &mut frame.zeros };
        side[word] |= 1 << (position % 32);
        if frame.ones[word] & frame.zeros[word] != 0 {
            return Err("it conflicts with an earlier feature");
        }
        Ok(())
    }
}

/// The form that `xc7frames2bit` reads: a line a frame.
impl fmt::Display for Frames {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (address, frame) in &self.0 {
            let words = frame.ones.map(|word| format!("0x{word:08X}"));
            writeln!(formatter, "0x{address:08X} {}", words.join(","))?;
        }
        Ok(())
    }
}

/// Whether the set bits that `bitread` lists are exactly those of a frames file.
pub fn same_bits(frames: &str, listed: &str) -> bool {
    let number = |text: &str| u32::from_str_radix(text.trim_start_matches("0x"), 16).ok();
    let mut expected = Vec::new();
    for line in frames.lines() {
        let Some(numbers) = line.split([' ', ',']).map(number).collect::<Option<Vec<_>>>() else {
            return false;
        };
        for (index, word) in numbers[1..].iter().enumerate().filter(|(_, word)| **word != 0) {
            let ones = (0..32).filter(|bit| word >> bit & 1 == 1);
            expected.extend(ones.map(|bit| format!("bit_{:08x}_{index:03}_{bit:02}", numbers[0])));
        }
    }
    let mut found: Vec<_> = listed.split_whitespace().collect();
    found.sort_unstable();
    expected == found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_extra_bit_is_noticed() {
        let mut frames = Frames::default();
        frames.include(0x2a);
        frames.put(0x2a, 3, true).and(frames.put(0x2a, 64, true)).unwrap();
        let text = frames.to_string();
        assert!(same_bits(&text, "bit_0000002a_000_03\nbit_0000002a_002_00\n"));
        assert!(!same_bits(&text, "bit_0000002a_000_03\n"));
        assert!(!same_bits(
            &text,
            "bit_0000002a_000_03\nbit_0000002a_002_00\nbit_0000002a_002_01\n"
        ));
    }
}
