//! Advice on a position.

mod advance;
mod hint;
mod idea;
mod moves;
mod trace;

pub(crate) use hint::spaced;
pub use hint::{Advice, Hint, HintLevel, hint, step_text};
pub use idea::Idea;
pub(crate) use idea::step_name;
pub use moves::{LabelledMove, moves};
pub use trace::{Trace, USUAL_TRACE_STEPS, trace};
