use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// One cell in many playouts at once: a byte a round, and in it a bit a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lanes([u64; 4]);

impl Lanes {
    pub const ROUNDS: usize = size_of::<Lanes>();
    pub const NONE: Lanes = Lanes([0; 4]);
    pub const ALL: Lanes = Lanes([!0; 4]);

    pub fn from_rounds(rounds: &[u8; Lanes::ROUNDS]) -> Lanes {
        let (words, _) = rounds.as_chunks();
        Lanes(array::from_fn(|index| u64::from_le_bytes(words[index])))
    }

    /// The playouts of the first `count` rounds.
    pub fn first_rounds(count: usize) -> Lanes {
        Lanes::from_rounds(&array::from_fn(|round| if round < count { !0 } else { 0 }))
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Lanes {
            type Output = Lanes;

            #[inline]
            fn $method(self, other: Lanes) -> Lanes {
                Lanes(array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}

word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Lanes {
    type Output = Lanes;

    #[inline]
    fn not(self) -> Lanes {
        self ^ Lanes::ALL
    }
}
