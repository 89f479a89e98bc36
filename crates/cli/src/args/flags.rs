//! The flags of a call, made from its options.

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use make24_game::{Flag, Options};
use serde_json::Value;

/// The options `T`, as the command line gives them.
#[derive(Debug)]
pub struct Flags<T>(pub T);

impl<T: Options> Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::flags().into_iter().map(arg))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn arg(flag: Flag) -> Arg {
    let arg = Arg::new(flag.name.clone()).long(flag.name.clone()).help(flag.help);
    let arg = arg.help_heading(flag.heading).hide_short_help(flag.is_minor);
    let arg = match flag.name.as_str() {
        "all" => arg.short('a').overrides_with("detail"),
        "level" | "target" => arg.short(flag.name.chars().next()),
        "count" => arg.short('n'),
        "rounds" => arg.short('n').visible_alias("count"),
        "difficulty" => arg.visible_alias("level"),
        "ops" => arg.allow_hyphen_values(true),
        _ => arg,
    };
    match (flag.value_name, flag.choices) {
        ("", _) => arg.action(ArgAction::SetTrue),
        // A list may also be given by repeating its flag.
        (name @ ("FIELDS" | "LEVELS"), _) => arg.value_name(name).action(ArgAction::Append),
        (name, []) => arg.value_name(name),
        (name, choices) => {
            arg.value_name(name).ignore_case(true).value_parser(PossibleValuesParser::new(choices))
        }
    }
}

impl<T: Options> FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = Self(T::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    /// Flags are set in the order given, so that of two opposites the later counts.
    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        let mut given = T::flags();
        given.retain(|flag| matches.value_source(&flag.name) == Some(ValueSource::CommandLine));
        given.sort_by_key(|flag| matches.index_of(&flag.name));
        for Flag { name, value_name, .. } in given {
            let texts =
                || matches.get_many::<String>(&name).into_iter().flatten().map(|it| it.trim());
            let value = if value_name.is_empty() {
                Value::Bool(true)
            } else {
                texts().collect::<Vec<_>>().join(",").into()
            };
            self.0.set(&name, &&value).map_err(|error| {
                let message = format!(
                    "invalid value '{}' for '--{name}': {}",
                    value.as_str().unwrap_or_default(),
                    error.problem
                );
                Error::raw(ErrorKind::ValueValidation, message)
            })?;
        }
        Ok(())
    }
}
