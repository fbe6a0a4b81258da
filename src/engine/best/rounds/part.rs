//! One round, or several that lead back to each other, as a model whose states have been forgotten.

use super::ledger::{Entry, OPENING, Rank, RoundId, Status};
use crate::engine::best::backward::{Names, Solved};
use crate::engine::best::model::{Model, START};
use crate::engine::best::terms::Terms;
use crate::engine::best::unfold::{Places, Stage};
use crate::engine::best::vouch::{EndlessScoring, vouch};
use crate::engine::explore::Budget;
use crate::engine::solve::Components;
use crate::error::Result;

pub struct Part {
    pub model: Model,
    /// Each leaf's node, and the round that begins there.
    pub exits: Vec<(u32, RoundId)>,
    /// For its rank.
    pub hash: u32,
}

/// Where the unfolding of a part stops: at the start of any round but its own, which are its first nodes.
pub fn other_rounds<State>(
    own_rounds: usize,
    begins_round: &dyn Fn(&State) -> bool,
) -> impl Fn(&Places<State>, usize) -> bool {
    move |places, node| node > own_rounds && places.stage(node) == Stage::Afterstate && begins_round(places.state(node))
}

impl Part {
    /// Gives an entry for each of its own rounds, from one for each exit.
    pub fn solve(
        self,
        rounds: &[RoundId],
        exits: &[Entry],
        terms: &Terms,
        names: &dyn Names,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Entry>> {
        let leaves: Vec<_> = self.exits.iter().zip(exits).map(|(&(node, _), entry)| (node, entry.prospect)).collect();
        let mut solved = Solved::of(self.model, &leaves, terms, names, budget)?;
        let mut endless = Vec::new();
        if (solved.has_loops && solved.model.has_scores()) || exits.iter().any(|entry| entry.endless.is_some()) {
            endless.resize(solved.model.nodes().len(), None);
            self.exits.iter().zip(exits).for_each(|(&(node, _), entry)| endless[node as usize] = entry.endless);
            spread_endless_scoring(&solved, rounds[0], &mut endless);
        }
        let first = if rounds == [OPENING] { START } else { START + 1 };
        // Without loops, the values are plain sums, and there is nothing that playing them forward could catch.
        if solved.has_loops && endless.get(first).is_none_or(Option::is_none) {
            vouch(&solved, first, terms, names, budget)?;
        }
        let turns = Vec::from_iter(self.exits.iter().zip(exits).map(|(&(node, _), entry)| (node, entry.turns_left)));
        solved.hasten(&turns, terms, names, budget);
        let height = 1 + exits.iter().map(|entry| entry.rank().height).max().unwrap_or(0);
        let entry = |node: usize| Entry {
            status: Status::Solved(Rank { height, has_loops: solved.has_loops, hash: self.hash }),
            prospect: solved.evaluation.prospect(node),
            turns_left: solved.turns_left(node),
            endless: endless.get(node).copied().flatten(),
        };
        Ok((first..first + rounds.len()).map(entry).collect())
    }
}

/// Marks each node from which the policy can reach a loop that scores for ever, or a leaf that is marked already.
fn spread_endless_scoring(solved: &Solved, round: RoundId, marks: &mut [Option<(RoundId, EndlessScoring)>]) {
    let Solved { model, policy, .. } = solved;
    let targets = |node: usize| if model.is_leaf(node) { &[] } else { model.targets(policy.row(node)) };
    let mut is_done = vec![false; marks.len()];
    for class in Components::among(marks.len(), targets).last_first() {
        let members = || class.iter().map(|&node| node as usize);
        let onward = || members().flat_map(targets).map(|&target| target as usize);
        let is_closed = onward().all(|target| !is_done[target]);
        let scorer = members().find(|&node| is_closed && !model.is_leaf(node) && model.scores(policy.row(node)));
        let own = scorer.map(|node| (round, EndlessScoring::at(solved, node)));
        let mark = own.or_else(|| members().chain(onward()).find_map(|node| marks[node]));
        members().for_each(|node| (marks[node], is_done[node]) = (mark, true));
    }
}
