//! The mixes as the lines of a table: one for each view, or one for each history where those are played differently.

use super::names::{Glossary, Place};
use super::sequence_form::InformationSet;
use super::solved::{Solved, Summary};
use crate::text::Name;

/// Mixes count as the same if no chance differs by more.
const ALIKE: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    /// The commonest so many of those that arise.
    Arising(usize),
    /// All that a player can meet by following the strategy, whatever the other does.
    Planned,
    /// The same, with a line for each history even where they are alike.
    EachHistory,
}

#[derive(Clone)]
pub(crate) struct Line {
    pub player: usize,
    pub view: Name,
    /// What the player saw and chose before, if this line is for just one history.
    pub history: Option<String>,
    pub mix: Vec<(Name, f64)>,
    /// The decimal places of the mix that the gap supports.
    pub places: usize,
    /// How many times a game it arises, on average.
    pub frequency: f64,
    /// For a best reply, what the equilibrium's mix here would lose a game.
    pub gain: f64,
}

#[derive(Clone)]
pub(crate) struct Lines {
    pub lines: Vec<Line>,
    /// How many were left out for want of room, and how many because they never arise.
    pub rarer: usize,
    pub unseen: usize,
    pub summary: Summary,
    /// For a best reply, whose strategy it answers, and the equilibrium's figures.
    pub reply: Option<(usize, Summary)>,
    pub remarks: Vec<String>,
}

/// A line that has no names yet.
struct Draft {
    place: Place,
    stands_alone: bool,
    frequency: f64,
    gain: f64,
}

/// Those of the places that the player's own strategy leads to, or all of them if it leads to none.
pub fn planned(solved: &Solved, places: &[Place]) -> Vec<Place> {
    let planned = Vec::from_iter(places.iter().copied().filter(|&place| is_planned(solved, place)));
    if planned.is_empty() { places.to_vec() } else { planned }
}

fn is_planned(solved: &Solved, Place { player, set, .. }: Place) -> bool {
    solved.own_reach(player, solved.set(player, set)) > 0.0
}

/// Whether they all have the same choices and the same mix.
pub fn are_alike(solved: &Solved, glossary: &dyn Glossary, places: &[Place]) -> bool {
    let Some(first) = places.first() else { return true };
    let ours = solved.set(first.player, first.set);
    let mut spans = Vec::from_iter(solved.mix(first.player, ours).iter().map(|&chance| (chance, chance)));
    places[1..].iter().all(|other| {
        let theirs = solved.set(other.player, other.set);
        let stays_narrow = |(place, span): (usize, &mut (f64, f64))| {
            let Some(place) = glossary.find(ours.menu, place, theirs.menu) else { return false };
            let chance = solved.mix(other.player, theirs)[place];
            *span = (span.0.min(chance), span.1.max(chance));
            span.1 - span.0 <= ALIKE
        };
        ours.choices == theirs.choices && spans.iter_mut().enumerate().all(stays_narrow)
    })
}

impl Lines {
    /// Of the sets at some places, which are in order. Turns with only one choice are left out.
    pub(super) fn of(solved: &Solved, glossary: &dyn Glossary, places: &[Place], extent: Extent) -> Lines {
        let against = solved.reply.as_ref().map(|reply| reply.against);
        let is_wanted = |it: &Place| Some(it.player) != against && solved.set(it.player, it.set).choices > 1;
        let mut drafts = drafts(solved, glossary, &Vec::from_iter(places.iter().copied().filter(is_wanted)), extent);
        let (mut rarer, mut unseen) = (0, 0);
        if let Extent::Arising(most) = extent {
            unseen = drafts.extract_if(.., |draft| draft.frequency == 0.0).count();
            drafts.sort_by(|a, b| b.gain.total_cmp(&a.gain).then(b.frequency.total_cmp(&a.frequency)));
            rarer = drafts.drain(most.min(drafts.len())..).count();
        }
        drafts.sort_by_cached_key(|Draft { place, .. }| (place.player, glossary.sort_key(place.view), *place));
        Lines {
            lines: drafts.iter().map(|draft| named(solved, glossary, draft)).collect(),
            rarer,
            unseen,
            summary: solved.summary,
            reply: solved.reply.as_ref().map(|reply| (reply.against, reply.equilibrium)),
            remarks: Vec::new(),
        }
    }
}

fn drafts(solved: &Solved, glossary: &dyn Glossary, places: &[Place], extent: Extent) -> Vec<Draft> {
    let (reach, mut drafts) = ([solved.reach(0), solved.reach(1)], Vec::new());
    let is_one_view = places.first().map(|place| place.view) == places.last().map(|place| place.view);
    for group in places.chunk_by(|a, b| (a.view, a.player) == (b.view, b.player)) {
        let group = planned(solved, group);
        // A view that is asked for by name is shown even if the strategy never leads to it.
        if !is_one_view && !is_planned(solved, group[0]) {
            continue;
        }
        let each = group.iter().map(|&place| Draft {
            place,
            stands_alone: true,
            frequency: reach[place.player][place.set as usize],
            gain: solved.reply.as_ref().map_or(0.0, |reply| reply.gains[place.set as usize]),
        });
        if extent != Extent::EachHistory && are_alike(solved, glossary, &group) {
            let (frequency, gain) = each.fold((0.0, 0.0), |sums, it| (sums.0 + it.frequency, sums.1 + it.gain));
            drafts.push(Draft { place: group[0], stands_alone: false, frequency, gain });
        } else {
            drafts.extend(each);
        }
    }
    drafts
}

fn named(solved: &Solved, glossary: &dyn Glossary, draft: &Draft) -> Line {
    let Draft { place: Place { view, player, set }, stands_alone, frequency, gain } = *draft;
    let set = solved.set(player, set);
    Line {
        player,
        view: glossary.view(view),
        history: stands_alone.then(|| history(solved, glossary, player, set)),
        mix: named_mix(solved, glossary, player, set),
        places: solved.places(frequency),
        frequency,
        gain,
    }
}

pub fn named_mix(solved: &Solved, glossary: &dyn Glossary, player: usize, set: &InformationSet) -> Vec<(Name, f64)> {
    let mix = solved.mix(player, set).iter().enumerate();
    mix.map(|(place, &chance)| (glossary.choice(set.menu, place), chance)).collect()
}

fn history(solved: &Solved, glossary: &dyn Glossary, player: usize, set: &InformationSet) -> String {
    let (mut turns, mut sequence) = (Vec::new(), set.parent);
    while let Some(earlier) = solved.form.sides[player].set_of(sequence) {
        let choice = glossary.choice(earlier.menu, (sequence - earlier.first_sequence) as usize);
        turns.push(format!("saw {} and chose {}", glossary.view(earlier.view).text, choice.text));
        sequence = earlier.parent;
    }
    turns.reverse();
    if turns.is_empty() { "had no turn".to_string() } else { turns.join(", then ") }
}
