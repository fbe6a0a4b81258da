//! The calls that a function is put through, simplest first.
//!
//! All have a head start between 0 and the exit and speeds of 1 or more, since the exercise says nothing of the rest.

use std::fmt;

use crate::games::Chase;

pub type Speeds = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub imp: Speeds,
    pub golem: Speeds,
    pub head_start: u32,
    pub exit: u32,
}

const fn call(imp: Speeds, golem: Speeds, head_start: u32, exit: u32) -> Call {
    Call { imp, golem, head_start, exit }
}

pub const STANDARD: Call = call((1, 7), (3, 4), 5, 50);

/// Short chases on a knife's edge, where one foot or one value of a range moves the odds a lot; then longer ones,
/// where a small bias adds up. No range is a single value, so a function that chokes on those is still heard.
pub(super) const WITH_LUCK: [Call; 10] = [
    call((1, 2), (1, 2), 1, 5),
    call((1, 3), (2, 3), 1, 6),
    call((2, 3), (1, 4), 1, 7),
    call((1, 4), (3, 5), 3, 9),
    call((1, 2), (1, 6), 6, 11),
    call((2, 9), (5, 6), 2, 20),
    call((4, 6), (1, 12), 3, 30),
    STANDARD,
    call((2, 3), (3, 4), 16, 56),
    call((10, 20), (16, 18), 12, 150),
];

/// The same, with a teacher's own numbers in place of the standard chase.
pub(super) fn with_luck(standard: Call) -> Vec<Call> {
    WITH_LUCK.map(|call| if call == STANDARD && standard.has_luck() { standard } else { call }).to_vec()
}

/// Every small chase, which takes in each way of drawing level or reaching the exit; then long ones decided by a foot.
pub(super) fn without_luck() -> Vec<Call> {
    let mut calls = Vec::new();
    for imp in 1..=3 {
        for golem in 1..=5 {
            for head_start in 1..=4 {
                calls.extend((1..=6).map(|run| call((imp, imp), (golem, golem), head_start, head_start + run)));
            }
        }
    }
    for head_start in [20, 70, 1_200] {
        calls.extend((0..=4).map(|more| call((1, 1), (2, 2), head_start, 2 * head_start - 2 + more)));
    }
    calls.sort_by_key(|call| call.imp.0 + call.golem.0 + call.head_start + call.exit);
    calls
}

pub(super) fn groups(standard: Call) -> [Vec<Call>; 2] {
    [without_luck(), with_luck(standard)]
}

/// How many calls are made.
pub(super) const IN_ALL: u64 = 375 * 3 + 10 * 10_000;

impl Call {
    pub fn chase(self) -> Chase {
        let Call { imp, golem, head_start, exit } = self;
        Chase::default().imp_speed(imp.0..=imp.1).golem_speed(golem.0..=golem.1).head_start(head_start).exit(exit)
    }

    pub fn has_luck(self) -> bool {
        self.imp.0 < self.imp.1 || self.golem.0 < self.golem.1
    }

    /// How many times it is made.
    pub fn games(self) -> u64 {
        if self.has_luck() { 10_000 } else { 3 }
    }
}

/// The arguments, in brackets.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?}, {}, {})", self.imp, self.golem, self.head_start, self.exit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calls_add_up() {
        assert_eq!(groups(STANDARD).iter().flatten().map(|call| call.games()).sum::<u64>(), IN_ALL);
    }
}
