//! What a teacher has asked for.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Task {
    pub exercise: Exercise,
    /// Each is `NAME=VALUE`, as `--set` takes it.
    pub settings: Vec<String>,
    pub calls: Vec<HeldCall>,
    pub wants_charts: bool,
    /// How many its homework has. They share the chance that a right program fails.
    pub questions: u32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Exercise {
    Chase,
    Picture,
    Race,
    Calls,
}

impl Exercise {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Exercise::Chase => "chase",
            Exercise::Picture => "picture",
            Exercise::Race => "race",
            Exercise::Calls => "calls",
        }
    }
}

/// A call in Python, and what it is held to.
#[derive(Deserialize)]
pub struct HeldCall {
    pub text: String,
    pub expected: Expected,
    /// The teacher's own, each with what it would give.
    pub mistakes: Vec<(String, Expected)>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Expected {
    /// The odds of one of the three games, such as "college".
    BuiltIn(String),
    Key(Key),
    Sample(SampleKey),
    Figure {
        near: f64,
        within: f64,
    },
}

impl Expected {
    pub(crate) fn name(&self) -> &str {
        match self {
            Expected::BuiltIn(name) | Expected::Key(Key { name, .. }) | Expected::Sample(SampleKey { name, .. }) => {
                name
            }
            Expected::Figure { .. } => "",
        }
    }
}

/// A teacher's own odds.
#[derive(Deserialize)]
pub struct Key {
    pub name: String,
    pub label: String,
    pub chances: Vec<(String, f64)>,
    /// The chance of a value that is not listed.
    pub unlisted: f64,
    /// How far each chance may be from the true one.
    pub rounding: f64,
}

/// A teacher's sample of decimals.
#[derive(Deserialize)]
pub struct SampleKey {
    pub name: String,
    pub label: String,
    pub games: u64,
    /// The value in the middle of each of some equal shares of the sample, from the least.
    pub ranked: Vec<f64>,
    /// How far each value may have been rounded.
    pub rounding: f64,
}
