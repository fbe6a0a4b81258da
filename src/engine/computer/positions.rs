//! A game's own states and choices, behind the numbers that the search uses.

use std::hash::Hash;

use super::gains::{Gain, Gains};
use super::graph::Way;
use super::hasty::{Hasty, never_ended};
use super::scale::Scale;
use super::search::{Kind, Rules, Search};
use super::settings::Settings;
use super::thought::Thought;
use super::wide::Attempt;
use crate::dice::{Dice, derived_seed};
use crate::engine::play::play_on;
use crate::error::Result;
use crate::progress::Meter;
use crate::rules::{
    ChoiceGame, Found, Internal, PlayedBy, any_turn, checked_worth, endless_worth, offered, require_few_players,
};

/// A first search cuts its playouts off here, since a small game can be solved even if they never end.
const LONGEST_PLAYOUT: u64 = 10_000;

impl<G: ChoiceGame<State: Clone + Eq + Hash>> Settings<'_, G> {
    /// Writes each player's worth if the game is over, and says whether it is.
    fn appraise(&self, state: &G::State, values: &mut [f64]) -> Result<bool> {
        let Some(outcome) = self.game.outcome(state) else { return Ok(false) };
        for (player, value) in values.iter_mut().enumerate() {
            let worth = checked_worth((self.worth)(&outcome, player), player);
            *value = worth.map_err(|error| error.at(&format!("the ending {state:?}")))?;
        }
        Ok(true)
    }

    /// About how many nodes a search finds, or a start on that.
    fn room(&self) -> usize {
        4 * self.playouts.min(4_000) as usize
    }

    /// It begins again if it meets a new player, if it relied on a playout that it cut off, or if it measured the
    /// worths from an ending that is far from the answer. It keeps values for at least so many players. A bad draw
    /// unwinds to the caller.
    pub fn search(&self, root: &G::State, mut players: usize, meter: &Meter) -> Result<Thought> {
        let (mut scales, mut may_cut_off, mut may_recentre) = (Vec::new(), true, true);
        let (seed, longest) = (derived_seed(self.seed, 1), self.limits.turns.min(LONGEST_PLAYOUT));
        loop {
            let mut positions = Positions::new(self, root, players, may_cut_off.then_some(longest));
            positions.look_for_players(root)?;
            for player in scales.len()..positions.players {
                scales.push(Scale::new(endless_worth(self.game, player)?));
            }
            positions.scales = scales;
            let search = Search::new(&mut positions, seed, self.playouts, longest, self.room());
            let thought = search.run(self.playouts, meter)?;
            let Positions { has_cut_off, has_endings, .. } = positions;
            (players, scales) = (positions.players, positions.scales);
            let Some(mut thought) = thought else { continue };
            if has_cut_off && !thought.is_exact {
                may_cut_off = false;
                continue;
            }
            let mut has_moved = false;
            for (player, scale) in scales.iter_mut().enumerate().filter(|_| may_recentre) {
                has_moved |= scale.recentre(thought.estimate(thought.chosen, player));
            }
            if !has_moved {
                thought.estimates.iter_mut().zip(scales.iter().cycle()).for_each(|(it, scale)| *it = scale.worth(*it));
                return Ok(Thought { has_endings, ..thought });
            }
            may_recentre = false;
        }
    }
}

struct Positions<'a, G: ChoiceGame> {
    settings: &'a Settings<'a, G>,
    /// A state that still awaits the luck of `before_choice` is kept under its twin tag.
    found: Found<G::State>,
    awaits_luck: Vec<bool>,
    /// For each edge. It is `None` for luck, and for a player whose strategy is fixed.
    choices: Vec<Option<G::Choice>>,
    dice: Dice,
    listing_dice: Dice,
    /// These count their draws, which tells whether `before_choice` is luck at all.
    counting_dice: Dice,
    listed: Vec<(G::State, Gain, f64)>,
    players: usize,
    scales: Vec<Scale>,
    /// Without it, a playout that reaches the game's limit of turns is an error.
    cut_off_at: Option<u64>,
    has_cut_off: bool,
    gains: Gains,
    has_endings: bool,
}

impl<'a, G: ChoiceGame<State: Clone + Eq + Hash>> Positions<'a, G> {
    fn new(settings: &'a Settings<'a, G>, root: &G::State, players: usize, cut_off_at: Option<u64>) -> Self {
        let mut found = Found::with_capacity(settings.room());
        found.find_or_add(root);
        let draws = settings.limits.draws_when_playing();
        Positions {
            settings,
            found,
            awaits_luck: vec![false],
            choices: Vec::new(),
            dice: Dice::for_simulation(derived_seed(settings.seed, 0), draws),
            listing_dice: Dice::listing(draws),
            counting_dice: Dice::seeded(0, draws).without_record(),
            listed: Vec::new(),
            players,
            scales: Vec::new(),
            cut_off_at,
            has_cut_off: false,
            gains: Gains::new(),
            has_endings: false,
        }
    }

    /// One game tells how many players there are, nearly always. The search then needn't begin again for each.
    fn look_for_players(&mut self, root: &G::State) -> Result<()> {
        let (game, mut last) = (self.settings.game, 0);
        self.play_from(root.clone(), |state, is_over| {
            last = last.max(if is_over { 0 } else { game.player(state) });
            Ok(())
        })?;
        self.note_player(last)
    }

    fn note_player(&mut self, player: usize) -> Result<()> {
        require_few_players(player)?;
        self.players = self.players.max(player + 1);
        Ok(())
    }

    /// Whether the game ended or was cut off, and what was scored. `see` is told whether the game is over in each state.
    #[inline(always)]
    fn play_from(
        &mut self,
        state: G::State,
        mut see: impl FnMut(&G::State, bool) -> Result<()>,
    ) -> Result<(bool, Gain)> {
        let Settings { game, rule_of_thumb, limits, .. } = self.settings;
        let (game, longest) = (
            PlayedBy { game: *game, strategy: Hasty::<G, false>(*rule_of_thumb) },
            self.cut_off_at.unwrap_or(limits.turns),
        );
        let outcome = play_on(&game, state, 0, &mut self.dice, u64::MAX, |state, turns, is_over, _| {
            see(state, is_over).map(|()| turns < longest)
        })?;
        Ok((outcome.is_some(), self.gains.take(&mut self.dice)))
    }

    /// Turns an ending's worths into values.
    fn measure(&mut self, worths: &mut [f64]) {
        self.has_endings = true;
        worths
            .iter_mut()
            .zip(&mut self.scales)
            .for_each(|(worth, scale)| *worth = scale.measure(*worth, self.gains.any()));
    }

    /// The ways to the states that were listed, if those are all that there are.
    fn ways_from(&mut self, mut listed: Vec<(G::State, Gain, f64)>, is_whole: bool, is_luck: bool) -> Option<Vec<Way>> {
        let mut ways = Vec::with_capacity(if is_whole { listed.len() } else { 0 });
        for (state, gain, chance) in listed.iter_mut().filter(|_| is_whole) {
            ways.push(self.way_to(state, *gain, *chance, is_luck));
        }
        listed.clear();
        self.listed = listed;
        is_whole.then_some(ways)
    }

    #[inline]
    fn follow(game: &G, state: &mut G::State, is_luck: bool, choice: Option<&G::Choice>, dice: &mut Dice) {
        match choice {
            _ if is_luck => game.before_choice(state, dice),
            Some(choice) => game.turn(state, choice, dice),
            None => any_turn(game, state, dice),
        }
    }

    /// The way to a state that an edge has left. After a turn, a `before_choice` that uses no dice is part of the way.
    #[inline(always)]
    fn way_to(&mut self, state: &mut G::State, mut gain: Gain, weight: f64, was_luck: bool) -> Way {
        let game = self.settings.game;
        let mut awaits_luck = !was_luck && game.outcome(state).is_none();
        if awaits_luck {
            let mut after = state.clone();
            self.counting_dice.begin_turn();
            game.before_choice(&mut after, &mut self.counting_dice);
            let more = self.gains.take(&mut self.counting_dice);
            if self.counting_dice.drawn_this_turn() == 0 {
                (*state, gain, awaits_luck) = (after, self.gains.sum(gain, more), false);
            }
        }
        let tag = if awaits_luck { Found::tag(state).twin() } else { Found::tag(state) };
        let target = self.found.node_under(tag, state).unwrap_or_else(|| {
            self.awaits_luck.push(awaits_luck);
            self.found.add(tag, state) as usize
        });
        Way { target: target as u32 - 1, is_sample: false, weight, gain }
    }
}

impl<G: ChoiceGame<State: Clone + Eq + Hash>> Rules for Positions<'_, G> {
    fn node_count(&self) -> usize {
        self.awaits_luck.len()
    }

    fn meet(&mut self, node: usize, values: &mut [f64]) -> Result<Kind> {
        Ok(match self.settings.appraise(&self.found.states[node], values)? {
            true => {
                self.measure(values);
                Kind::Ending
            }
            false if self.awaits_luck[node] => Kind::Luck,
            false => Kind::Choice,
        })
    }

    fn expand(&mut self, node: usize) -> Result<(usize, usize)> {
        let (game, state) = (self.settings.game, &self.found.states[node]);
        if self.awaits_luck[node] || (node > 0 && game.is_fixed(state, Internal)) {
            self.choices.push(None);
            return Ok((0, 1));
        }
        let (mover, choices) = (game.player(state), offered(game, state));
        let count = choices.len();
        // The dice that try this choice out may never see who makes it.
        [&mut self.dice, &mut self.listing_dice, &mut self.counting_dice]
            .into_iter()
            .for_each(|dice| dice.involve(mover));
        self.choices.extend(choices.into_iter().map(Some));
        self.note_player(mover).map(|()| (mover, count))
    }

    fn list(&mut self, node: usize, edge: usize, most: usize) -> Option<Vec<Way>> {
        let (game, is_luck, mut listed) =
            (self.settings.game, self.awaits_luck[node], std::mem::take(&mut self.listed));
        let is_whole = self.listing_dice.each_way(most, |dice| {
            let mut state = self.found.states[node].clone();
            Self::follow(game, &mut state, is_luck, self.choices[edge].as_ref(), dice);
            listed.push((state, self.gains.take(dice), dice.branches().chance()));
        });
        self.ways_from(listed, is_whole, is_luck)
    }

    fn list_widely(&mut self, node: usize, edge: usize, attempt: &mut Attempt) -> Option<Vec<Way>> {
        let (game, is_luck, mut listed) =
            (self.settings.game, self.awaits_luck[node], std::mem::take(&mut self.listed));
        let mut positions = Found::with_capacity(0);
        let is_whole = self.listing_dice.each_way_while(usize::MAX, |dice| {
            let mut state = self.found.states[node].clone();
            Self::follow(game, &mut state, is_luck, self.choices[edge].as_ref(), dice);
            let (gain, chance) = (self.gains.take(dice), dice.branches().chance());
            match listed.last_mut() {
                Some(last) if last.0 == state && last.1 == gain => last.2 += chance,
                _ => {
                    if game.outcome(&state).is_none() {
                        positions.find_or_add(&state);
                    }
                    listed.push((state, gain, chance));
                }
            }
            attempt.goes_on(chance, positions.states.len())
        });
        self.ways_from(listed, is_whole, is_luck)
    }

    fn sample(&mut self, node: usize, edge: usize) -> Way {
        let (mut state, is_luck) = (self.found.states[node].clone(), self.awaits_luck[node]);
        self.dice.begin_turn();
        Self::follow(self.settings.game, &mut state, is_luck, self.choices[edge].as_ref(), &mut self.dice);
        let gain = self.gains.take(&mut self.dice);
        self.way_to(&mut state, gain, 1.0, is_luck)
    }

    fn play_out(&mut self, node: usize, values: &mut [f64]) -> Result<()> {
        let (settings, state) = (self.settings, self.found.states[node].clone());
        let see = |state: &G::State, is_over| if is_over { settings.appraise(state, values).map(drop) } else { Ok(()) };
        let (has_ended, gain) = self.play_from(state, see)?;
        match self.cut_off_at {
            _ if has_ended => self.measure(values),
            Some(_) => self.has_cut_off = true,
            None => return Err(never_ended(settings.limits.turns, &self.found.states[node])),
        }
        self.gains.add_to(values, gain, 1.0);
        Ok(())
    }

    fn players(&self) -> usize {
        self.players
    }

    fn scales(&self) -> &[Scale] {
        &self.scales
    }

    fn gains(&self) -> &Gains {
        &self.gains
    }

    fn require_room(&self, graph_bytes: usize) -> Result<()> {
        let bytes = graph_bytes
            + self.gains.bytes()
            + self.found.footprint().least_bytes
            + self.choices.len() * size_of::<G::Choice>();
        self.settings.require_room(bytes)
    }
}
