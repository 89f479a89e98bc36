//! Advice on a position.

mod hint;
mod moves;
mod trace;

pub use hint::{Hint, HintLevel, hint};
pub use moves::{LabelledMove, moves};
pub use trace::{Trace, USUAL_TRACE_STEPS, trace};
