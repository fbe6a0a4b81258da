/// What a notebook shows under a game's transcript. Return it from [`Game::postscript`](crate::Game::postscript).
///
/// ```
/// # use impish::prelude::*;
/// let postscript = Postscript::new().remark("A * marks a square that both players stand on.");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Postscript {
    pub(crate) remarks: Vec<String>,
    pub(crate) track: Option<Track>,
}

impl Postscript {
    /// Nothing yet.
    pub fn new() -> Postscript {
        Postscript::default()
    }

    /// Adds a sentence that explains the transcript, and is no part of it.
    pub fn remark(mut self, text: impl Into<String>) -> Postscript {
        self.remarks.push(text.into());
        self
    }
}

/// What an animated replay shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Track {
    pub runners: [Runner; 2],
    pub goal: u32,
    pub goal_name: &'static str,
    pub turn_name: &'static str,
    pub verdict: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Runner {
    pub name: &'static str,
    pub colour: [u8; 3],
    /// SVG shapes about 36 units across, centred on the origin.
    pub figure: &'static str,
    /// At the start, and after each turn.
    pub positions: Vec<u32>,
}
