//! Runs plain loops with the widest vector instructions that this processor has.

use pulp::{Arch, Simd, WithSimd};

/// `work` is compiled once for each instruction set, as far as it is inlined. So mark it, and all
/// that it calls, `#[inline(always)]`.
#[inline]
pub(crate) fn vectorized<T>(work: impl FnMut() -> T) -> T {
    Arch::new().dispatch(Job(work))
}

/// A bare closure would be called through a shim, which is not inlined and so stays scalar.
struct Job<F>(F);

impl<T, F: FnMut() -> T> WithSimd for Job<F> {
    type Output = T;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> T {
        self.0()
    }
}

/// Does `work` on each pair of lanes. `zip` is not always inlined into [`vectorized`] code, and the
/// loop then stays scalar.
#[inline(always)]
pub(crate) fn each_lane<A, B: Copy, const N: usize>(
    lanes: &mut [A; N],
    others: &[B; N],
    mut work: impl FnMut(&mut A, B),
) {
    for lane in 0..N {
        work(&mut lanes[lane], others[lane]);
    }
}

/// The `N` entries from `start` on.
#[inline(always)]
pub(crate) fn lanes_at<T, const N: usize>(entries: &[T], start: usize) -> &[T; N] {
    entries[start..start + N].try_into().expect("the length is N")
}

/// Moves lanes about within a register. Plain code would go through memory, where reading lanes
/// back has to wait for every load before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffler {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<pulp::x86::V3>,
}

impl Shuffler {
    pub(crate) fn new() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: pulp::x86::V3::try_new(),
        }
    }

    /// For each index, the lane that its low three bits name.
    #[inline(always)]
    pub(crate) fn pick(self, lanes: [f32; 8], indices: [u32; 8]) -> [f32; 8] {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = self.avx2 {
            use pulp::cast;
            return cast(simd.avx2._mm256_permutevar8x32_ps(cast(lanes), cast(indices)));
        }
        indices.map(|index| lanes[index as usize % 8])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_agrees_with_indexing() {
        let (lanes, indices) =
            ([0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5], [7, 0, 0, 9, 3, 15, 4, 26]);
        assert_eq!(Shuffler::new().pick(lanes, indices), indices.map(|at| lanes[at as usize % 8]));
    }
}
