//! What a person may see in a game whose rules have `hide`, and what a coach makes of that.

use super::coach::AnyCoach;
use super::secret::Confidant;
use super::verdict::Worth;
use crate::dice::caught;
use crate::error::{Error, Result};
use crate::rules::{ChoiceGame, view_and_stand_in};
use crate::text::{Name, number};
use crate::view::words::Table;

/// So many redeals check that a view gives nothing away, before it is shown.
const REDEALS: usize = 32;
const GET_A_COACH: &str =
    "needs a coach. Put .coached_by(&game.computer(|outcome, player| …)) before .play_yourself().";

struct Turn<State> {
    view: String,
    /// The coach is given this, and never the true state.
    stand_in: State,
}

pub struct OwnView<'a, G: ChoiceGame> {
    game: &'a G,
    coach: Option<&'a AnyCoach<'a, G>>,
    players: usize,
    turn: Option<Turn<G::State>>,
    chosen: Vec<(Turn<G::State>, usize)>,
}

impl<'a, G: ChoiceGame> OwnView<'a, G> {
    pub fn new(game: &'a G, coach: Option<&'a AnyCoach<'a, G>>, players: usize) -> Self {
        OwnView { game, coach, players, turn: None, chosen: Vec::new() }
    }

    fn row(
        &self,
        coach: &AnyCoach<'_, G>,
        Turn { view, stand_in }: &Turn<G::State>,
        place: usize,
    ) -> Result<Vec<String>> {
        let (mover, choice) = (self.game.player(stand_in), &self.game.choices(stand_in)[place]);
        let opinion = coach.opinion(stand_in, mover)?;
        let own = opinion.options.iter().find(|option| option.0 == *choice);
        let own =
            own.ok_or_else(|| Error::new(format!("the coach's game has no choice {choice:?} in the view {view}")))?;
        let better = opinion.options.iter().find(|option| option.2 && !own.2);
        let better = better.map_or_else(String::new, |better| Name::of(&better.0).text);
        Ok(vec![mover.to_string(), view.clone(), Name::of(choice).text, better, number((opinion.value - own.1).abs())])
    }
}

impl<G: ChoiceGame<State: Clone>> Confidant<G> for OwnView<'_, G> {
    fn look(&mut self, state: &G::State) -> Result<(String, Vec<G::Choice>)> {
        // A state here needn't have `==`, and its text is what the person will see.
        let are_alike = |a: &G::State, b: &G::State| format!("{a:?}") == format!("{b:?}");
        let (view, stand_in) = caught(|| Ok(view_and_stand_in(self.game, state, REDEALS, are_alike)))?;
        let turn = self.turn.insert(Turn { view: format!("{view:?}"), stand_in });
        Ok((turn.view.clone(), self.game.choices(&turn.stand_in)))
    }

    fn hint(&self) -> String {
        let Some((coach, turn)) = self.coach.zip(self.turn.as_ref()) else { return format!("A hint {GET_A_COACH}") };
        coach
            .hint(&turn.stand_in)
            .map_or_else(|error| format!("There is no hint, because {error}."), |it| it.to_string())
    }

    fn hear(&mut self, place: usize, was_asked: bool) {
        self.chosen.extend(self.turn.take().filter(|_| was_asked).map(|turn| (turn, place)));
    }

    fn worth(&self, state: &G::State, outcome: &G::Outcome) -> Option<Worth> {
        self.coach?.worth(state, outcome, self.players)
    }

    fn review(&self) -> String {
        let Some(coach) = self.coach else { return format!("\nA review of your choices {GET_A_COACH}") };
        let rows = self.chosen.iter().map(|(turn, place)| self.row(coach, turn, *place)).collect::<Result<_>>();
        let figures = if coach.is_exact() { "" } else { " Its figures are estimates." };
        match rows.map(|rows| Table::new(&["Player", "Saw", "Chose", "Better", "What it cost"], rows).plain()) {
            Ok(table) => format!("\nReview, by a coach who saw only what you saw.{figures}\n{table}"),
            Err(error) => format!("\nThere is no review, because {error}."),
        }
    }
}
