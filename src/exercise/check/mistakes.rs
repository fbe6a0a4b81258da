//! Common mistakes, each as a twist on the chase's own rules. One is named only if its odds fit every answer.

use super::calls::{Call, STANDARD, Speeds};
use super::evidence::{Evidence, Sample};
use crate::dice::Dice;
use crate::engine::Playable;
use crate::exercise::reading::{READINGS, Reading};
use crate::games::{Chase, ChaseState, Fate};
use crate::rules::Game;

#[derive(Clone, Copy)]
enum Twist {
    Settings(fn(Call) -> Call),
    /// A call, with some of the standard chase's numbers in place of its own.
    Ignores(fn(Call, Call) -> Call),
    /// The same change to the imp's speeds, the golem's, or both.
    Speeds(fn(Speeds) -> Speeds),
    Turn(fn(&Twisted, &mut ChaseState, &mut Dice)),
    Verdict(fn(&Twisted, &ChaseState) -> Option<Fate>),
    DrawnOnce,
}

const NO_TWIST: Twist = Twist::Settings(|call| call);
/// Each of these, under one reading, has the odds of the other under another.
const SHORT_BY_A_FOOT: &str = "the exit is a foot too near, or the imp starts a foot too far on";

const MISTAKES: &[(&str, Twist)] = &[
    ("the answer is the wrong way round: it should be true for an escape", Twist::Verdict(inverted)),
    ("it ignores the imp's speed, and uses {imp}", Twist::Ignores(|call, standard| Call { imp: standard.imp, ..call })),
    (
        "it ignores the golem's speed, and uses {golem}",
        Twist::Ignores(|call, standard| Call { golem: standard.golem, ..call }),
    ),
    (
        "it ignores both speeds, and uses the standard ones",
        Twist::Ignores(|call, standard| Call { imp: standard.imp, golem: standard.golem, ..call }),
    ),
    (
        "it ignores the head start, and uses {head_start}",
        Twist::Ignores(|call, standard| Call { head_start: standard.head_start, ..call }),
    ),
    (
        "it ignores the exit's position, and uses {exit}",
        Twist::Ignores(|call, standard| Call { exit: standard.exit, ..call }),
    ),
    ("it ignores all its parameters, and plays the standard chase", Twist::Ignores(|_, standard| standard)),
    ("a range of speeds drops its top value: both ends count", Twist::Speeds(|(low, top)| (low, low.max(top - 1)))),
    ("a range of speeds goes one past its top value", Twist::Speeds(|(low, top)| (low, top + 1))),
    ("a range of speeds drops its lowest value", Twist::Speeds(|(low, top)| (top.min(low + 1), top))),
    ("a range of speeds starts at 1, whatever its lowest value", Twist::Speeds(|(_, top)| (1, top))),
    ("a range of speeds starts at 0, whatever its lowest value", Twist::Speeds(|(_, top)| (0, top))),
    ("a runner always moves at its lowest speed", Twist::Speeds(|(low, _)| (low, low))),
    ("a runner always moves at its top speed", Twist::Speeds(|(_, top)| (top, top))),
    ("the two speeds are swapped", Twist::Settings(|call| Call { imp: call.golem, golem: call.imp, ..call })),
    ("the golem moves at the imp's speeds", Twist::Settings(|call| Call { golem: call.imp, ..call })),
    ("the imp moves at the golem's speeds", Twist::Settings(|call| Call { imp: call.golem, ..call })),
    (
        "the imp must pass the exit, but reaching it is enough",
        Twist::Settings(|call| Call { exit: call.exit + 1, ..call }),
    ),
    ("an imp that lands exactly on the exit is counted as caught", Twist::Verdict(caught_on_the_exit)),
    (SHORT_BY_A_FOOT, Twist::Settings(|call| Call { exit: call.exit - 1, ..call })),
    (
        "the exit is measured from the imp's start, not the golem's",
        Twist::Settings(|call| Call { exit: call.exit + call.head_start, ..call }),
    ),
    (SHORT_BY_A_FOOT, Twist::Settings(|call| Call { head_start: call.head_start + 1, ..call })),
    ("the imp starts a foot too far back", Twist::Settings(|call| Call { head_start: call.head_start - 1, ..call })),
    (
        "the golem starts at 1, not 0",
        Twist::Settings(|call| Call { head_start: call.head_start - 1, exit: call.exit - 1, ..call }),
    ),
    ("it looks for a capture before the imp has moved", Twist::Turn(golem_strikes_first)),
    ("the golem catches the imp only on the very same foot, and can run past it", Twist::Verdict(only_when_level)),
    ("it looks for a capture only once the imp is at the exit", Twist::Verdict(only_at_the_exit)),
    (
        "it returns after the first second: is a return inside the loop?",
        Twist::Verdict(|it, at| it.hasty(at, Fate::Escaped)),
    ),
    (
        "it returns after the first second: is a return inside the loop?",
        Twist::Verdict(|it, at| it.hasty(at, Fate::Captured)),
    ),
    ("a move is one end of the range or the other, never a value between", Twist::Turn(ends_only)),
    ("each speed is drawn once for the whole chase, but should be drawn each second", Twist::DrawnOnce),
];

struct Twisted {
    call: Call,
    chase: Chase,
    twist: Twist,
}

impl Game for Twisted {
    type State = ChaseState;
    type Outcome = Fate;

    fn start(&self, dice: &mut Dice) -> ChaseState {
        self.chase.start(dice)
    }

    fn turn(&self, state: &mut ChaseState, dice: &mut Dice) {
        if let Twist::Turn(turn) = self.twist { turn(self, state, dice) } else { self.chase.turn(state, dice) }
    }

    fn outcome(&self, state: &ChaseState) -> Option<Fate> {
        if let Twist::Verdict(verdict) = self.twist { verdict(self, state) } else { self.chase.outcome(state) }
    }
}

impl Twisted {
    fn hasty(&self, state: &ChaseState, otherwise: Fate) -> Option<Fate> {
        self.chase.outcome(state).or((state.golem() > 0).then_some(otherwise))
    }
}

fn inverted(it: &Twisted, state: &ChaseState) -> Option<Fate> {
    it.chase.outcome(state).map(|fate| if fate == Fate::Escaped { Fate::Captured } else { Fate::Escaped })
}

fn caught_on_the_exit(it: &Twisted, state: &ChaseState) -> Option<Fate> {
    it.chase.outcome(state).map(|fate| if state.imp() == it.call.exit { Fate::Captured } else { fate })
}

fn only_when_level(it: &Twisted, state: &ChaseState) -> Option<Fate> {
    if state.golem() > state.imp() {
        return (state.imp() >= it.call.exit).then_some(Fate::Escaped);
    }
    it.chase.outcome(state)
}

fn only_at_the_exit(it: &Twisted, state: &ChaseState) -> Option<Fate> {
    it.chase.outcome(state).filter(|_| state.imp() >= it.call.exit)
}

fn golem_strikes_first(it: &Twisted, state: &mut ChaseState, dice: &mut Dice) {
    it.chase.imp_speed(0..=0).turn(state, dice);
    if it.chase.outcome(state).is_none() {
        it.chase.golem_speed(0..=0).turn(state, dice);
    }
}

fn ends_only(it: &Twisted, state: &mut ChaseState, dice: &mut Dice) {
    let [imp, golem] = [it.call.imp, it.call.golem].map(|(low, top)| dice.pick(&[low, top]));
    it.chase.imp_speed(imp..=imp).golem_speed(golem..=golem).turn(state, dice);
}

pub(super) fn chance_of_escape(call: Call, reading: Reading) -> f64 {
    twisted_chance(call, reading, NO_TWIST)
}

fn twisted_chance(call: Call, reading: Reading, twist: Twist) -> f64 {
    if let Twist::DrawnOnce = twist {
        let pairs =
            (call.imp.0..=call.imp.1).flat_map(|imp| (call.golem.0..=call.golem.1).map(move |golem| (imp, golem)));
        let steady = |(imp, golem)| chance_of_escape(Call { imp: (imp, imp), golem: (golem, golem), ..call }, reading);
        return pairs.clone().map(steady).sum::<f64>() / pairs.count() as f64;
    }
    let call = if let Twist::Settings(change) = twist { change(call) } else { call };
    let odds = Twisted { call, chase: reading.of(&call.chase()), twist }.exact();
    odds.expect("these chases are small, and always end").probability(&Fate::Escaped)
}

/// Whether some reading, twisted, fits every sample. A change of speeds is made for the runners that are marked.
fn explains(twist: Twist, (imp, golem): (bool, bool), samples: &[&Sample], standard: Call) -> bool {
    let fits = |sample: &Sample, reading| {
        let mut call = if let Twist::Ignores(change) = twist { change(sample.call, standard) } else { sample.call };
        if let Twist::Speeds(change) = twist {
            call.imp = if imp { change(call.imp) } else { call.imp };
            call.golem = if golem { change(call.golem) } else { call.golem };
        }
        sample.fits(twisted_chance(call, reading, twist))
    };
    READINGS.into_iter().any(|reading| samples.iter().all(|sample| fits(sample, reading)))
}

/// Call it only if the answers fit no reading.
pub(super) fn likely(evidence: &Evidence, standard: Call) -> Option<String> {
    // A program may also have kept the numbers from the exercise's own sheet.
    let standards = if standard == STANDARD { &[STANDARD][..] } else { &[standard, STANDARD] };
    let found = standards.iter().filter_map(|&numbers| Some((wording(evidence, numbers)?, numbers)));
    let (words, Call { imp, golem, head_start, exit }) =
        found.min_by_key(|(words, _)| !words.starts_with("it ignores"))?;
    let range = |(low, top): Speeds| format!("{low} to {top}");
    let words = words.replace("{imp}", &range(imp)).replace("{golem}", &range(golem));
    Some(words.replace("{head_start}", &head_start.to_string()).replace("{exit}", &exit.to_string()))
}

fn wording(evidence: &Evidence, standard: Call) -> Option<&'static str> {
    let samples = &evidence.samples;
    let (lucky, certain): (Vec<&Sample>, Vec<&Sample>) = samples.iter().partition(|sample| sample.call.has_luck());
    if lucky.len() < super::calls::WITH_LUCK.len() {
        return None;
    }
    if samples.iter().all(|sample| sample.escapes == 0) {
        return Some("it says that the imp is caught whatever it is given");
    }
    if samples.iter().all(|sample| sample.escapes == sample.call.games()) {
        return Some("it says that the imp escapes whatever it is given");
    }
    // Those with luck rule most mistakes out at once. The long ones would be slow to solve with luck twisted in.
    let short = certain.iter().filter(|sample| sample.call.exit <= STANDARD.exit);
    let heard: Vec<&Sample> = lucky.iter().chain(short).copied().collect();
    for &(name, twist) in MISTAKES {
        // With no head start, a right program may or may not look for a capture before anyone moves.
        let is_clear =
            |sample: &&Sample| !matches!(twist, Twist::Settings(change) if change(sample.call).head_start == 0);
        let heard: Vec<&Sample> = heard.iter().copied().filter(is_clear).collect();
        let runners = [(true, true), (true, false), (false, true)];
        let runners = &runners[..if let Twist::Speeds(_) = twist { 3 } else { 1 }];
        if runners.iter().any(|&runners| explains(twist, runners, &heard, standard))
            && !explains(NO_TWIST, runners[0], &heard, standard)
        {
            return Some(name);
        }
    }
    if lucky.iter().all(|sample| sample.escapes % sample.call.games() == 0) {
        Some("a call always gets the same answer: is there no luck in it, or is the generator seeded inside it?")
    } else if !certain.is_empty() && explains(NO_TWIST, (false, false), &certain, standard) {
        Some(
            "the way that moves are drawn: each runner needs its own roll of a whole number of feet, \
             all equally likely",
        )
    } else {
        None
    }
}
