//! Runs a loop with AVX2 where the processor has it.
//!
//! Without it, proving that 1..10 misses a target takes 1.4 times as long, and dealing hands of
//! 1..99 takes 1.7 times as long.

use frac_core::search::Number;

#[cfg(target_arch = "x86_64")]
static HAS_AVX2: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| {
    use std::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")
});

/// Whether arithmetic on `N` is so quick that a second copy of a loop over it could pay.
pub(super) const fn is_light<N: Number>() -> bool {
    N::COST == 1
}

/// Calls a `kernel` that works on `N`. Only what is `#[inline(always)]` is compiled a second time.
/// It should copy the numbers that it captures, or each store to memory forces them to be read anew.
#[inline(always)]
pub(super) fn vectorised<N: Number, R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if const { is_light::<N>() } && *HAS_AVX2 {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: `HAS_AVX2` covers each feature that the function enables.
        #[expect(unsafe_code)]
        return unsafe { with_avx2(kernel) };
    }
    kernel()
}
