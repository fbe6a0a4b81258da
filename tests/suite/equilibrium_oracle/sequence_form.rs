//! A game's whole tree, with perfect recall, solved as a linear program. It uses nothing from impish.

use std::collections::BTreeMap;

use super::games::{Choice, LayeredGame, Luck, Spot, State, View};

/// What a payoff to player 0 is worth to each player.
pub const SIGNS: [f64; 2] = [1.0, -1.0];

/// For each sequence of a player's own choices, the chance that they make them all. Sequence 0 is the empty one.
pub type Plan = Vec<f64>;

pub struct InformationSet {
    pub history: Vec<(View, Choice)>,
    pub view: View,
    pub parent: usize,
    /// One for each choice.
    pub sequences: std::ops::Range<usize>,
}

struct Leaf {
    sequences: [usize; 2],
    chance: f64,
    total: f64,
}

#[derive(Default)]
pub struct SequenceForm {
    /// Each set comes after the one that leads to it.
    pub sets: [Vec<InformationSet>; 2],
    places: BTreeMap<(usize, usize, View), usize>,
    leaves: Vec<Leaf>,
}

#[derive(Clone, Default)]
struct Path {
    histories: [Vec<(View, Choice)>; 2],
    sequences: [usize; 2],
    score: i64,
}

impl SequenceForm {
    pub fn new(game: &LayeredGame, view: impl Fn(&State) -> View) -> Self {
        let mut form = Self::default();
        form.walk(game, &view, &game.start, &Path::default(), 1.0);
        form
    }

    fn walk(&mut self, game: &LayeredGame, view: &dyn Fn(&State) -> View, luck: &Luck, path: &Path, chance: f64) {
        let chance = chance / luck.len() as f64;
        for &(state, score) in luck {
            let path = Path { score: path.score + score, ..path.clone() };
            match state {
                State::Over(won) => {
                    self.leaves.push(Leaf { sequences: path.sequences, chance, total: (won + path.score) as f64 });
                }
                State::BeforeThrow(throw) => self.walk(game, view, &game.throws[throw], &path, chance),
                State::Choosing(spot) => {
                    let (spot, seen) = (&game.spots[spot], view(&state));
                    let first = self.first_sequence(spot, seen, &path);
                    for (choice, luck) in spot.moves.iter().enumerate() {
                        let mut path = path.clone();
                        path.histories[spot.player].push((seen, choice));
                        path.sequences[spot.player] = first + choice;
                        self.walk(game, view, luck, &path, chance);
                    }
                }
            }
        }
    }

    fn first_sequence(&mut self, spot: &Spot, view: View, path: &Path) -> usize {
        let (player, parent, unused) = (spot.player, path.sequences[spot.player], self.sequences(spot.player));
        *self.places.entry((player, parent, view)).or_insert_with(|| {
            let (history, sequences) = (path.histories[player].clone(), unused..unused + spot.moves.len());
            self.sets[player].push(InformationSet { history, view, parent, sequences });
            unused
        })
    }

    pub fn sequences(&self, player: usize) -> usize {
        self.sets[player].last().map_or(1, |set| set.sequences.end)
    }

    pub fn plan(&self, player: usize, chance: impl Fn(&InformationSet, Choice) -> f64) -> Plan {
        let mut plan = vec![1.0; self.sequences(player)];
        for set in &self.sets[player] {
            for (choice, sequence) in set.sequences.clone().enumerate() {
                plan[sequence] = plan[set.parent] * chance(set, choice);
            }
        }
        plan
    }

    /// Every reduced pure strategy, unless there are more than `most`.
    pub fn pure_plans(&self, player: usize, most: usize) -> Option<Vec<Plan>> {
        let mut plans = vec![self.plan(player, |_, _| 0.0)];
        for set in &self.sets[player] {
            let (reaching, others): (Vec<_>, _) = plans.into_iter().partition(|plan| plan[set.parent] > 0.0);
            plans = others;
            for (plan, sequence) in reaching.iter().flat_map(|plan| set.sequences.clone().map(move |at| (plan, at))) {
                let mut longer = plan.clone();
                longer[sequence] = 1.0;
                plans.push(longer);
            }
            if plans.len() > most {
                return None;
            }
        }
        Some(plans)
    }

    /// The mean total for player 0, where `player` follows `plan` and the other player follows `reply`.
    pub fn mean(&self, player: usize, plan: &Plan, reply: &Plan) -> f64 {
        let reach = |leaf: &Leaf| leaf.chance * plan[leaf.sequences[player]] * reply[leaf.sequences[1 - player]];
        self.leaves.iter().map(|leaf| reach(leaf) * leaf.total).sum()
    }

    /// The mean total for player 0, where `player` follows `plan` and the other player replies as well as they can.
    pub fn against_best_reply(&self, player: usize, plan: &Plan) -> f64 {
        let rival = 1 - player;
        let mut gains = vec![0.0; self.sequences(rival)];
        for leaf in &self.leaves {
            gains[leaf.sequences[rival]] += SIGNS[rival] * leaf.chance * plan[leaf.sequences[player]] * leaf.total;
        }
        for set in self.sets[rival].iter().rev() {
            gains[set.parent] += gains[set.sequences.clone()].iter().copied().fold(f64::MIN, f64::max);
        }
        SIGNS[rival] * gains[0]
    }

    /// The value, proved by a plan for each player that no reply can beat.
    pub fn value(&self) -> f64 {
        let [low, high] = [0, 1].map(|player| self.against_best_reply(player, &self.safest_plan(player)));
        assert!((high - low).abs() < 1e-10, "the simplex method only got from {low} to {high}");
        (low + high) / 2.0
    }

    /// The unknowns are the plan, what it is sure of in all, and what it is sure of from each of the rival's sets.
    /// Every total is first made positive, so a plan gains nothing by leaving some chance unused. That turns the
    /// equations into inequalities which hold at the origin.
    fn safest_plan(&self, player: usize) -> Plan {
        let (rival, sure_in_all) = (1 - player, self.sequences(player));
        let unknowns = sure_in_all + 1 + self.sets[rival].len();
        let shift = 1.0 + self.leaves.iter().map(|leaf| leaf.total.abs()).fold(0.0, f64::max);
        let mut rows = vec![vec![0.0; unknowns + 1]; self.sequences(rival)];
        rows[0][sure_in_all] = 1.0;
        for (set, sure) in self.sets[rival].iter().zip(sure_in_all + 1..) {
            rows[set.parent][sure] = -1.0;
            set.sequences.clone().for_each(|sequence| rows[sequence][sure] = 1.0);
        }
        for leaf in &self.leaves {
            rows[leaf.sequences[rival]][leaf.sequences[player]] -= leaf.chance * (SIGNS[player] * leaf.total + shift);
        }
        let mut at_most_certain = vec![0.0; unknowns + 1];
        (at_most_certain[0], at_most_certain[unknowns]) = (1.0, 1.0);
        rows.push(at_most_certain);
        for set in &self.sets[player] {
            let mut row = vec![0.0; unknowns + 1];
            row[set.sequences.clone()].fill(1.0);
            row[set.parent] = -1.0;
            rows.push(row);
        }
        let weights = maximise(sure_in_all, rows);
        self.plan(player, |set, choice| {
            let sum: f64 = weights[set.sequences.clone()].iter().sum();
            if sum > 0.0 { weights[set.sequences.start + choice] / sum } else { f64::from(choice == 0) }
        })
    }
}

/// Makes one unknown as large as it can be, with none negative. Each row has a factor for each unknown, and then a
/// ceiling that isn't negative. The pivots are chosen on slightly raised ceilings, so that they never tie or cycle.
fn maximise(goal: usize, mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    let (unknowns, costs) = (rows[0].len() - 1, rows.len());
    let (ceiling, raised_ceiling) = (unknowns, unknowns + 1);
    for (index, row) in rows.iter_mut().enumerate() {
        row.push(row[ceiling] + 1e-9 * (2.0 + (index as f64).sin()));
    }
    rows.push((0..unknowns + 2).map(|column| -f64::from(column == goal)).collect());
    let (mut in_columns, mut in_rows) = (Vec::from_iter(0..unknowns), Vec::from_iter(unknowns..unknowns + costs));
    while let Some(column) =
        (0..unknowns).filter(|&at| rows[costs][at] < -1e-11).min_by(|&a, &b| rows[costs][a].total_cmp(&rows[costs][b]))
    {
        let room = |row: usize| rows[row][raised_ceiling] / rows[row][column];
        let row =
            (0..costs).filter(|&at| rows[at][column] > 1e-8).min_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap();
        pivot(&mut rows, row, column);
        std::mem::swap(&mut in_columns[column], &mut in_rows[row]);
    }
    let row_of = |unknown| in_rows.iter().position(|&other| other == unknown);
    (0..unknowns).map(|unknown| row_of(unknown).map_or(0.0, |row| rows[row][ceiling].max(0.0))).collect()
}

fn pivot(rows: &mut [Vec<f64>], row: usize, column: usize) {
    let mut leading = std::mem::take(&mut rows[row]);
    let divisor = std::mem::replace(&mut leading[column], 1.0);
    leading.iter_mut().for_each(|entry| *entry /= divisor);
    for other in rows.iter_mut().filter(|other| other.get(column).is_some_and(|&entry| entry != 0.0)) {
        let factor = std::mem::take(&mut other[column]);
        other.iter_mut().zip(&leading).for_each(|(entry, lead)| *entry -= factor * lead);
    }
    rows[row] = leading;
}
