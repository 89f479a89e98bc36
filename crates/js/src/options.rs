//! The flags of each call as options in camel case, and their TypeScript types.

use std::fmt::Write;
use std::marker::PhantomData;

use make24_game::{
    Datum, DealOptions, Flag, GenerateOptions, HintOptions, Json, JudgeOptions, MovesOptions,
    OptionProblem, Options, ReachOptions, SolveOptions,
};
use make24_pages::{TreeOptions, WorksheetOptions};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;

/// The options of a function: those of `T`, less the ones about results that it does not give.
pub struct Signature<T> {
    without: &'static [&'static str],
    options: PhantomData<T>,
}

macro_rules! signatures {
    ($($name:ident $type_name:literal: $options:ty $(, without $($flag:literal)+)?;)*) => {
        $(pub const $name: Signature<$options> =
            Signature { without: &[$($($flag),+)?], options: PhantomData };)*

        /// The text of options.d.ts.
        #[wasm_bindgen(js_name = optionTypes)]
        pub fn option_types() -> String {
            [$($name.declaration($type_name)),*].join("\n")
        }
    };
}

signatures! {
    ONE "SolveOptions": SolveOptions, without "detail" "all" "limit" "distinct" "closest" "rate" "steps";
    ALL "SolveAllOptions": SolveOptions, without "detail" "all" "closest" "rate" "steps";
    RECORD "RecordOptions": SolveOptions;
    RATE "RateOptions": MovesOptions;
    REACH "ReachOptions": ReachOptions, without "solutions" "notation";
    REACH_RECORD "ReachRecordOptions": ReachOptions;
    CHECK "CheckOptions": JudgeOptions;
    HINT "HintOptions": HintOptions;
    MOVES "MovesOptions": MovesOptions;
    GENERATE "GenerateOptions": GenerateOptions;
    WORKSHEET "WorksheetOptions": WorksheetOptions;
    TREE "TreeOptions": TreeOptions, without "rate" "steps" "notation";
    DEAL "DealOptions": DealOptions;
}

impl<T: Options> Signature<T> {
    /// Reads a JSON object. An empty text is one without fields.
    pub fn read(&self, text: &str) -> Result<T, Failure> {
        let mut options = T::default();
        if !text.is_empty() {
            self.set(&mut options, text)?;
        }
        Ok(options)
    }

    #[inline(never)]
    fn set(&self, options: &mut T, text: &str) -> Result<(), Failure> {
        let mut failure = None;
        Json(text).fields(|name, value| {
            let flag = kebab_case(name);
            let problem = match self.without.contains(&&*flag) {
                true => Some(OptionProblem::Unknown),
                false => options.set(&flag, &value).err().map(|error| error.problem),
            };
            failure = failure.take().or(problem.map(|problem| format!("{name}: {problem}")));
            Ok(())
        })?;
        failure.map_or(Ok(()), |message| Err(Failure::input(message)))
    }

    fn declaration(&self, name: &str) -> String {
        let mut text = format!("export interface {name} {{\n");
        for flag in T::flags().iter().filter(|flag| !self.without.contains(&&*flag.name)) {
            // The operators `*` and `/` would end the comment.
            let (help, name) = (flag.help.replace("*/", "*\\/"), camel_case(&flag.name));
            _ = writeln!(text, "  /** {help} */\n  {name}?: {} | null | undefined;", type_of(flag));
        }
        text + "}\n"
    }
}

fn type_of(flag: &Flag) -> String {
    let literal = |choice: &&str| match choice.parse::<u8>() {
        Ok(number) => number.to_string(),
        Err(_) => format!("{choice:?}"),
    };
    match (flag.value_name, flag.choices) {
        ("", _) => "boolean".into(),
        (_, [_, ..]) => flag.choices.iter().map(literal).collect::<Vec<_>>().join(" | "),
        ("RULES" | "OPS" | "TEXT", _) => "string".into(),
        ("LIST" | "LEVELS", _) => "string | readonly (number | bigint | string)[]".into(),
        _ => "number | bigint | string".into(),
    }
}

/// `facesAs10` becomes `faces-as-10`.
fn kebab_case(name: &str) -> String {
    let mut flag = String::with_capacity(name.len() + 2);
    for glyph in name.chars() {
        if !glyph.is_ascii_lowercase()
            && glyph.is_ascii_alphanumeric()
            && flag.ends_with(|it: char| it.is_ascii_lowercase())
        {
            flag.push('-');
        }
        flag.push(glyph.to_ascii_lowercase());
    }
    flag
}

fn camel_case(flag: &str) -> String {
    let mut words = flag.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}
