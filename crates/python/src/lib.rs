//! The native half of the Python package. It converts values, and holds no rule of the game.
//!
//! The doc comments of exported items are Python's docstrings.

#![cfg(feature = "extension")]

mod arguments;
mod check;
mod errors;
mod object;
mod rewards;
mod running;
mod sets;
mod solve;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        arguments::_flags,
        check::{Verdict, check, check_many, check_steps},
        errors::GaveUp,
        rewards::{compute_score, trl_reward},
        sets::{Records, generate, table},
        solve::{hint, moves, rate, reachable, solve, solve_all, solve_many},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
