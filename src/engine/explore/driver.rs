//! What the user asked for, so that a refusal can give advice that suits it.

#[derive(Clone, Copy)]
pub(crate) struct Driver {
    pub name: &'static str,
    /// The same call with the limits lifted.
    pub patiently: &'static str,
    /// A sentence on what to do without exploring the game.
    pub estimate: &'static str,
}

impl Driver {
    pub const EXACT: Driver = Driver {
        name: "exact",
        patiently: "game.patiently().exact()",
        estimate: "For an estimate, use .simulate(games) in place of .exact()",
    };
    pub const FRACTIONS: Driver = Driver {
        name: "fractions",
        patiently: "game.patiently().fractions()",
        estimate: "For an estimate, use .simulate(games) in place of .fractions()",
    };
    pub const DIE: Driver = Driver {
        name: "Die::of",
        patiently: "Die::of_patiently(…) in place of Die::of(…)",
        estimate: "For an estimate, use experiment(…).simulate(games) with the same closure",
    };
    pub const BEST: Driver = Driver {
        name: "best",
        patiently: "game.patiently().best(…)",
        estimate: "For good play with no solving, use game.computer(|outcome, player| …)",
    };
    pub const BY_ROUNDS: Driver =
        Driver { name: "best_by_rounds", patiently: "game.patiently().best_by_rounds(…)", ..Driver::BEST };
    pub const EQUILIBRIUM: Driver = Driver {
        name: "equilibrium",
        patiently: "game.patiently().equilibrium(…)",
        estimate: "For good play with no solving, give the rules hide and redeal, and use game.computer(|outcome, player| …)",
    };
    pub const LONG_RUN: Driver = Driver {
        name: "long_run",
        patiently: "game.patiently().long_run(…)",
        estimate: "To estimate where the game stands late on, use game.after(1_000, …).simulate(games) with the same closure",
    };
    pub const VISITS: Driver = Driver {
        name: "visits",
        patiently: "game.patiently().visits(…)",
        estimate: "To estimate the chance of one place, use game.ever(condition).simulate(games)",
    };
    pub const FORECAST: Driver = Driver {
        name: "forecast",
        patiently: "game.patiently().forecast(…)",
        estimate: "To estimate the chance from one state, use game.starting_from(state).simulate(games)",
    };
    pub const OVER_TIME: Driver = Driver {
        name: "over_time",
        patiently: "game.patiently().over_time(…)",
        estimate: "For an estimate, use .simulate_over_time(games, …)",
    };
    pub const TRANSITIONS: Driver = Driver {
        name: "transitions",
        patiently: "game.patiently().transitions()",
        estimate: "Or try smaller settings",
    };

    /// What to do in place of waiting, for a game that is too large. One that can't be listed at all needs `estimate`.
    pub fn lighter(self) -> &'static str {
        if self.name == Driver::FRACTIONS.name {
            "If decimals will do, .exact() takes less work"
        } else {
            self.estimate
        }
    }
}
