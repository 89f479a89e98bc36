//! Errors on their way to JavaScript.

use make24_game::{GaveUp, GenerateError, Limit, Outcome, RowError};
use make24_pages::WorksheetError;
use serde::Serialize;
use wasm_bindgen::JsValue;

/// JSON text, or why there is none.
pub type Reply = Result<String, Failure>;

/// A spent budget if it has a limit, and else bad input. It is thrown as JSON text.
#[derive(Debug, Serialize)]
pub struct Failure {
    message: String,
    limit: Option<Limit>,
}

pub fn json(value: &impl Serialize) -> Reply {
    serde_json::to_string(value).map_err(Failure::input)
}

/// Refuses an answer that has a part missing.
pub fn finished(outcome: Outcome) -> Result<(), Failure> {
    match outcome {
        Outcome::GaveUp(Limit::Memory) => Err(GaveUp::Memory.into()),
        Outcome::GaveUp(_) => Err(GaveUp::Interrupted.into()),
        Outcome::Yes | Outcome::No => Ok(()),
    }
}

impl Failure {
    pub fn input(error: impl ToString) -> Self {
        Self { message: error.to_string(), limit: None }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        json(&failure).expect("a failure is plain data").into()
    }
}

impl From<GaveUp> for Failure {
    fn from(reason: GaveUp) -> Self {
        let is_spent = !matches!(reason, GaveUp::Unsupported(_));
        Self { message: reason.to_string(), limit: is_spent.then(|| reason.into()) }
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        if let GenerateError::GaveUp(reason) = error { reason.into() } else { Self::input(error) }
    }
}

impl From<WorksheetError> for Failure {
    fn from(error: WorksheetError) -> Self {
        if let WorksheetError::Generate(error) = error { error.into() } else { Self::input(error) }
    }
}

impl From<RowError> for Failure {
    fn from(error: RowError) -> Self {
        Self::input(error)
    }
}
