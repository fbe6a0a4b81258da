use super::{Chase, ChaseState, Fate};
use crate::dice::derived_seed;
use crate::engine::{Play, Playable, Trials, require_same_rules};
use crate::error::{Result, require};
use crate::label::Label;
use crate::progress::Task;
use crate::text::{commas, counted};
use crate::view::chart::{Key, Mark};
use crate::view::colours::{BLUE, INK, RED};
use crate::view::ticks::Scale;
use crate::view::{Animation, Chart};

const MOST_CHASES: u64 = 2_000;
/// A longer chase skips seconds.
const MOST_POINTS: usize = 300;

impl Chase {
    /// An animated replay of a chase that these settings played.
    ///
    /// # Errors
    /// If the play came from other settings.
    pub fn animate(&self, play: &Play<ChaseState, Fate>) -> Result<Animation> {
        require_same_rules(self, play)?;
        play.watch()
    }

    /// Many chases at once: a chart of the imp's lead, second by second, coloured by how each chase ends.
    ///
    /// # Errors
    /// For more than 2,000 chases, and as for [`play`](Playable::play).
    pub fn leads(&self, trials: impl Into<Trials>) -> Result<Chart> {
        self.chart_of_leads(&trials.into())
    }

    fn chart_of_leads(&self, trials: &Trials) -> Result<Chart> {
        let trials = trials.checked()?;
        require!(
            trials.games <= MOST_CHASES,
            "games is {}, but a chart of leads has room for at most {}",
            commas(trials.games),
            commas(MOST_CHASES)
        );
        let task = Task { activity: "Playing", unit: "game", total: trials.games, may_end_early: false };
        let mut chases: Vec<(Fate, Vec<(f64, f64)>)> = task.run(|meter| {
            let chase = |number| {
                let play = self.play_seed(derived_seed(trials.seed, number))?;
                meter.add(1);
                Ok((*play.outcome(), lead_by_second(&play)))
            };
            (0..trials.games).map(chase).collect::<Result<_>>()
        })?;
        let count = |fate| chases.iter().filter(|chase| chase.0 == fate).count();
        let fates = [(Fate::Escaped, BLUE), (Fate::Captured, RED)].map(|(fate, colour)| (fate, colour, count(fate)));
        // The rarer fate goes on top.
        chases.sort_by_key(|chase| std::cmp::Reverse(fates[chase.0 as usize].2));

        let all_points = || chases.iter().flat_map(|(_, points)| points);
        let x = Scale::around(all_points().map(|point| point.0), &Label::new("Seconds"));
        let y = Scale::around(all_points().map(|point| point.1).chain([0.0]), &Label::new("The imp's lead (feet)"));
        let opacity = (3.5 / (trials.games as f64).sqrt()).min(0.9);
        let mut marks =
            vec![Mark::Line { points: vec![(x.low, 0.0), (x.high, 0.0)], thickness: 1.0, colour: INK, opacity: 1.0 }];
        for (fate, points) in chases {
            let (colour, centre) = (fates[fate as usize].1, points[points.len() - 1]);
            marks.extend([
                Mark::Line { points, thickness: 1.5, colour, opacity },
                Mark::Dot { centre, colour, opacity: 0.6 },
            ]);
        }
        let legend = fates.map(|(fate, colour, count)| Key {
            name: format!("{fate:?} ({})", commas(count)),
            colour,
            fill: None,
        });
        let summary = format!("A line for each chase: {} and {}.", legend[0].name, legend[1].name);
        let chart = Chart::new(format!("The imp's lead in {}", counted(trials.games, "chase")), x, y, summary);
        Ok(Chart { legend: legend.to_vec(), marks, footnote: format!("Seed {}.", trials.seed), ..chart })
    }
}

fn lead_by_second(play: &Play<ChaseState, Fate>) -> Vec<(f64, f64)> {
    let last = play.states().len() - 1;
    let point = |second: usize| {
        let state = play.states()[second];
        (second as f64, f64::from(state.imp()) - f64::from(state.golem()))
    };
    (0..last).step_by(last.div_ceil(MOST_POINTS).max(1)).chain([last]).map(point).collect()
}
