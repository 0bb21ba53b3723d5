//! Picks the vector instructions at run time, so that one binary is quick on every processor.

/// Works out an expression with the best instructions that this processor has, which it may name as
/// `simd => …`. Only what is inlined into it gains, so what it calls is `#[inline(always)]`.
macro_rules! vectorised {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work)
    };
    ($work:expr) => {
        vectorised!(_simd => $work)
    };
}

pub(crate) use vectorised;
