//! Advice on a position.

mod hint;
mod idea;
mod moves;
mod trace;

pub use hint::{Advice, Hint, HintLevel, hint, step_text};
pub use idea::Idea;
pub use moves::{LabelledMove, moves};
pub(crate) use trace::USUAL_TRACE_STEPS;
pub use trace::{Trace, trace};
