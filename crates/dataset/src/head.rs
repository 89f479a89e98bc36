//! What the head of a JSON file states: all that its rows depend on.

use make24_game::{Aim, Deck, Faces, Query, Rules, Ruleset, Split, Targets};
use make24_solver::Switch;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::Shard;

/// The version of the file formats.
pub(crate) const VERSION: u64 = 1;

pub(crate) struct Head<'a> {
    pub ruleset: Ruleset,
    pub deck: &'a Deck,
    pub aim: &'a Aim,
    /// What the rows answer, unless they list what each hand reaches.
    pub query: Option<Query>,
    pub source: Source,
}

/// What is particular to a table or to a set.
pub(crate) enum Source {
    Table { unordered: bool, shard: Shard },
    Set { seed: u64, split: Option<Split>, sizes: Option<Targets> },
}

impl Serialize for Head<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Ruleset { preset, rules, faces, .. } = self.ruleset;
        let mut head = serializer.serialize_map(None)?;
        head.serialize_entry("format", &VERSION)?;
        head.serialize_entry("rules", &preset)?;
        head.serialize_entry(
            "ops",
            &rules.ops.basic().map(|it| it.op().symbol()).collect::<String>(),
        )?;
        // These four are always stated, and the other switches where they are on.
        const STATED: [&str; 4] = ["fractions", "negatives", "positive", "any-subset"];
        let named = |name: &&str| Switch::ALL.iter().find(|it| it.names[0] == *name);
        let others = Switch::ALL.iter().filter(|it| !STATED.contains(&it.names[0]));
        let others = others.filter(|it| it.is_on(rules) != it.is_on(Rules::CLASSIC));
        for switch in STATED.iter().filter_map(named).chain(others) {
            head.serialize_entry(&switch.names[0].replace('-', "_"), &switch.is_on(rules))?;
        }
        optional(&mut head, "max_digits", rules.digit_limit())?;
        optional(&mut head, "faces_as_10", (faces == Faces::Ten).then_some(true))?;
        match self.source {
            Source::Set { sizes: Some(sizes), .. } => head.serialize_entry("size", &sizes)?,
            _ => head.serialize_entry("size", &self.deck.size())?,
        }
        head.serialize_entry("values", &self.deck.to_string())?;
        if let Source::Table { unordered, .. } = self.source {
            head.serialize_entry("unordered", &unordered)?;
        }
        match self.aim {
            Aim::Target(target) => head.serialize_entry("target", target)?,
            Aim::Targets(targets) => head.serialize_entry("targets", targets)?,
        }
        if let Some(query) = self.query {
            head.serialize_entry("detail", query.detail.name())?;
            head.serialize_entry("distinct", query.distinct.name())?;
            head.serialize_entry("notation", query.notation.name())?;
            optional(&mut head, "limit", query.limit)?;
        }
        match self.source {
            Source::Table { shard, .. } => {
                optional(&mut head, "shard", (shard != Shard::WHOLE).then(|| shard.to_string()))?;
            }
            Source::Set { seed, split, .. } => {
                head.serialize_entry("seed", &make24_game::Frac::from(seed))?;
                optional(&mut head, "split", split)?;
            }
        }
        head.end()
    }
}

fn optional<M: SerializeMap>(
    map: &mut M,
    name: &str,
    value: Option<impl Serialize>,
) -> Result<(), M::Error> {
    value.map_or(Ok(()), |value| map.serialize_entry(name, &value))
}
