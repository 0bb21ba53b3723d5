//! Numbers as runs of six-bit symbols, lowest symbol first.

/// The bits of a number that one byte of a frame carries.
pub const SYMBOL_BITS: usize = 6;
pub(super) const SYMBOL_MASK: u8 = (1 << SYMBOL_BITS) - 1;

/// The low `count` symbols of `number`.
pub(super) fn split(number: u32, count: usize) -> impl Iterator<Item = u8> {
    (0..count).map(move |place| (number >> (SYMBOL_BITS * place)) as u8 & SYMBOL_MASK)
}

/// Fields, each a number and its width in symbols, one after another.
pub(super) fn pack(fields: impl IntoIterator<Item = (u32, usize)>) -> Vec<u8> {
    fields.into_iter().flat_map(|(number, count)| split(number, count)).collect()
}

/// The number that at most five symbols spell. It makes no difference if they bear their mark.
pub(super) fn join(symbols: &[u8]) -> u32 {
    let append = |number: u32, symbol: &u8| number << SYMBOL_BITS | u32::from(symbol & SYMBOL_MASK);
    symbols.iter().rev().fold(0, append)
}

/// The fields of the given widths, or `None` unless they take up exactly these symbols.
pub(super) fn unpack<const N: usize>(mut symbols: &[u8], widths: [usize; N]) -> Option<[u32; N]> {
    let mut fields = [0; N];
    for (field, width) in fields.iter_mut().zip(widths) {
        *field = join(symbols.split_off(..width)?);
    }
    symbols.is_empty().then_some(fields)
}
