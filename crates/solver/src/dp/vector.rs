//! Runs a loop with AVX2 where the processor has it.

use frac_core::search::Number;

/// Whether arithmetic on `N` is so quick that a second copy of a loop over it could pay.
pub(super) const fn is_light<N: Number>() -> bool {
    N::COST == 1
}

/// Calls a `kernel` that works on `N`. Only what is `#[inline(always)]` is compiled a second time.
#[inline(always)]
pub(super) fn vectorised<N: Number, R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if const { is_light::<N>() }
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: the processor has just been asked for each feature that the function enables.
        #[expect(unsafe_code)]
        return unsafe { with_avx2(kernel) };
    }
    kernel()
}
