//! The four ways to read the chase's two unclear points.

use crate::games::Chase;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub must_pass: bool,
    pub capture_wins: bool,
}

/// The default comes first.
pub const READINGS: [Reading; 4] = [
    Reading { must_pass: false, capture_wins: false },
    Reading { must_pass: false, capture_wins: true },
    Reading { must_pass: true, capture_wins: false },
    Reading { must_pass: true, capture_wins: true },
];

impl Reading {
    pub fn of(self, chase: &Chase) -> Chase {
        chase.golem_must_pass(self.must_pass).capture_beats_exit(self.capture_wins)
    }

    pub fn name(self) -> String {
        self.points().join(", and ")
    }

    fn points(self) -> [&'static str; 2] {
        [
            if self.must_pass { "the golem must pass the imp" } else { "a level golem catches the imp" },
            if self.capture_wins { "a capture beats the exit" } else { "the exit beats a capture" },
        ]
    }

    /// The point that they all share, or else their names.
    pub fn describe(readings: &[Reading]) -> String {
        let is_shared = |point: &&str| readings.iter().all(|reading| reading.points().contains(point));
        match readings[0].points().into_iter().find(is_shared) {
            Some(point) if readings.len() > 1 => point.to_string(),
            _ => readings.iter().map(|reading| reading.name()).collect::<Vec<_>>().join("; or "),
        }
    }
}
