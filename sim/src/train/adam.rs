//! Gradient descent with Adam's step sizes (Kingma and Ba).

/// For each of some numbers, the running means of its slope and of that slope's square.
#[derive(Clone, Default)]
pub(crate) struct Adam(Vec<[f32; 2]>);

impl Adam {
    /// Moves each number against its slope, by about `size(index)` if that slope has been steady.
    #[inline(always)]
    pub fn step(&mut self, numbers: &mut [f32], slopes: &[f32], size: impl Fn(usize) -> f32) {
        self.0.resize(numbers.len(), [0.0; 2]);
        for (index, ((number, slope), [mean, square])) in
            numbers.iter_mut().zip(slopes).zip(&mut self.0).enumerate()
        {
            // The tiny terms keep both from becoming subnormal, which is slow.
            *mean += 0.1 * (slope - *mean) + 1e-20;
            *square += 0.01 * (slope * slope - *square) + 1e-20;
            *number -= size(index) * *mean / (square.sqrt() + 1e-6);
        }
    }
}
