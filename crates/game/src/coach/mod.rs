//! Advice on a position.

mod hint;
mod idea;
mod moves;
mod trace;

pub use hint::{Advice, Hint, HintLevel, hint, step_text};
pub use idea::Idea;
pub use moves::{LabelledMove, moves};
pub use trace::{Trace, USUAL_TRACE_STEPS, trace};
