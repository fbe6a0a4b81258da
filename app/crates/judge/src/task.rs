//! What a teacher has asked for.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Task {
    pub exercise: Exercise,
    /// Each is `NAME=VALUE`, as `--set` takes it.
    pub settings: Vec<String>,
    pub calls: Vec<HeldCall>,
    pub wants_charts: bool,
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

/// A call in Python, and the odds that it is held to.
#[derive(Deserialize)]
pub struct HeldCall {
    pub text: String,
    /// The name of some built-in odds, or of the key's file.
    pub odds: String,
    pub key: Option<Key>,
}

/// A teacher's own odds.
#[derive(Deserialize)]
pub struct Key {
    pub label: String,
    pub chances: Vec<(String, f64)>,
    /// The chance of a value that is not listed.
    pub unlisted: f64,
    /// How far each chance may be from the true one.
    pub rounding: f64,
}
