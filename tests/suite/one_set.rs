//! Holds the result types to one set of methods. A new type gets a line in each list that it belongs in.

use std::path::{Path, PathBuf};

use crate::common::decisions::{Gambler, Pig, winning};
use crate::common::hidden_games::matrix_game;
use crate::common::known_games::{gamblers_ruin, one_shot, rules};
use crate::common::{assert_close, assert_error, scratch};
use impish::prelude::*;
use impish::{Animation, Listing, Slider};
use impish::{Best, Chart, StrategyGrid, Sweep, SweepGrid};

/// Two turns, each of which adds 0 or 1 and scores 5. It ends on 0, 1 or 2, in the ratio 1 : 2 : 1.
fn two_coins() -> impl Game<State = (u8, u8), Outcome = u8> + Sync {
    let turn = |(turns, heads): &mut (u8, u8), dice: &mut Dice| {
        (*turns, *heads) = (*turns + 1, *heads + dice.roll(0..=1));
        dice.score(5);
    };
    rules(|_| (0, 0), turn, |&(turns, heads)| (turns == 2).then_some(heads))
}

fn fresh(name: &str) -> PathBuf {
    let path = scratch(name);
    let _ = std::fs::remove_file(&path);
    path
}

fn saved(name: &str, save: &dyn Fn(&Path) -> Result<(), Error>) -> String {
    let path = fresh(name);
    save(&path).unwrap();
    String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()
}

/// The CSV without its quotes, and with its rows on one line.
#[track_caller]
fn assert_csv(csv: &str, expected: &str) {
    let flat = csv.replace('"', "").replace('\n', ";");
    assert!(flat.starts_with(expected), "{flat} does not start with {expected}");
}

#[test]
fn the_four_kinds_of_values_have_the_same_methods() {
    let is_won = |&heads: &u8| heads > 0;
    macro_rules! each {
        ($($values:expr => $csv:expr;)*) => {$(
            let values = $values.map(|&heads| 10 * heads).labelled("Prize");
            assert_eq!(values.iter().map(|(&prize, _)| prize).collect::<Vec<_>>(), [10, 20]);
            assert!(values.table().at_most().to_string().contains("0.6667"));
            assert_csv(&values.to_csv().unwrap(), $csv);
            assert_eq!(saved("values.csv", &|path| values.save_csv(path)), values.to_csv().unwrap());
            assert_eq!(saved("values.csv", &|path| values.save(path)), values.to_csv().unwrap());
            assert!(saved("values.html", &|path| values.save(path)).contains("Histogram of Prize"));
            assert!(saved("values.html", &|path| values.map(|&it| it > 10).save(path)).contains("Bar chart"));
        )*};
    }
    each! {
        [0, 1, 1, 2].into_iter().collect::<Tally<u8>>().given(is_won).unwrap() => "Prize,Count;10,2;20,1;";
        two_coins().exact().unwrap().outcomes().given(is_won).unwrap() => "Prize,Probability;10,0.6666666666666666;20,0.333";
        two_coins().fractions().unwrap().given(is_won).unwrap() => "Prize,Numerator,Denominator,Probability;10,2,3,0.666";
        Die::weighted([(0_u8, 1), (1, 2), (2, 1)]).given(is_won).unwrap() => "Prize,Probability;10,0.666";
    }
}

#[test]
fn one_cell_works_with_exact_and_with_simulate() {
    macro_rules! cell {
        ($($result:expr => $last_rows:expr;)*) => {$(
            let result = $result.unwrap();
            assert_close(result.probability(&1), 0.5, 0.05);
            assert_eq!((result.mean_turns(), result.mean_score()), (2.0, Ok(10.0)));
            assert!(result.to_csv().unwrap().ends_with($last_rows), "{}", result.to_csv().unwrap());
            assert_eq!(result.table().at_least().to_string().matches("At least").count(), 3);
        )*};
    }
    cell! {
        two_coins().exact() => "\"Turns\",2,1.0\n\"Score\",10,1.0\n";
        two_coins().simulate(Trials::new(4_000).seed(1)) => "\"Turns\",2,4000\n\"Score\",10,4000\n";
    }
}

fn squares() -> Sweep<i32> {
    sweep(("N", 1..=3), "Square", |n| Ok(f64::from(n * n))).unwrap()
}

fn products() -> SweepGrid<i32, i32> {
    sweep_grid(("X", [2]), ("Y", [3, 4]), "Product", |x, y| Ok(f64::from(x * y))).unwrap()
}

fn stakes() -> Best<u32, u32> {
    Gambler(2).best(|&won| f64::from(won)).unwrap()
}

const MIXES: &str =
    "Player,View,Earlier,Choice,Chance,Times a game;0,0,had no turn,0,0.0,1.0;0,0,had no turn,1,1.0,1.0;";
const OVER_TIME: &str = "Turn,Mean,5% point,25% point,Median,75% point,95% point;0,0.0,0,0,0,0,0;";

#[test]
fn whatever_shows_a_table_has_table_and_csv() {
    let (game, trials) = (two_coins(), Trials::new(100).seed(7));
    let (odds, tally) = (game.exact().unwrap(), Tally::from_counts([(0, 20), (1, 50), (2, 30)]).unwrap());
    let (gambler, pig) = (Gambler(2), Pig { goal: 2, players: 2 });
    let bold = gambler.tournament(|_| 1.0).entrant("Bold", |_| 1);
    let rivals = pig.tournament(|_| 1.0).entrant("A", |_| true).entrant("B", |_| true);
    macro_rules! each {
        ($($result:expr => $adds_up:expr, $csv:expr;)*) => {$(
            let result = $result;
            assert_csv(&result.to_csv().unwrap(), $csv);
            assert_eq!(result.table().to_csv().unwrap(), result.to_csv().unwrap());
            assert_eq!(saved("table.csv", &|path| result.save_csv(path)), result.to_csv().unwrap());
            assert_eq!(saved("table.csv", &|path| result.table().save_csv(path)), result.to_csv().unwrap());
            assert_error(result.save_csv(scratch("table.png")), &["end the name in .csv"]);
            let table = result.table().at_least();
            assert_eq!(table.to_string().contains("There is no column for"), !$adds_up, "{table}");
            assert_eq!(table.to_csv().unwrap().to_lowercase().contains("at least"), $adds_up, "{table}");
        )*};
    }
    each! {
        &tally => true, "Outcome,Count;0,20;1,50;2,30;";
        tally.labelled(Label::names("Winner")) => false, "Winner,Count;0,20;";
        odds.outcomes() => true, "Outcome,Probability;0,0.25;1,0.5;2,0.25;";
        Die::sides(2) => true, "Outcome,Probability;1,0.5;2,0.5;";
        game.fractions().unwrap() => true, "Outcome,Numerator,Denominator,Probability;0,1,4,0.25;";
        &odds => true, "Quantity,Value,Probability;Outcome,0,0.25;Outcome,1,0.5;Outcome,2,0.25;Turns,2,1.0;Score,10,1.0;";
        game.simulate(trials.clone()).unwrap() => true, "Quantity,Value,Count;Outcome,0,";
        compare(("A", &tally), ("B", odds.outcomes())).unwrap() => true, "Outcome,A,B;0,0.2,0.25;1,0.5,0.5;";
        check_counts(&tally, odds.outcomes()).unwrap() => false, "From,To,Your count,Expected;0,0,20,25.0;1,1,50,50.0;";
        squares() => false, "N,Square;1,1.0;2,4.0;3,9.0;";
        squares().highest() => false, "N,Square;1,1.0;2,4.0;3,9.0;";
        products() => false, "X,Y,Product;2,3,6.0;2,4,8.0;";
        stakes() => false, "State,Choice,Value,Is best;1,0,0.4,true;1,1,0.4,true;";
        gambler.best_by_rounds(|_| true, |&won| f64::from(won)).unwrap() => false, "State,Value;1,0.4;";
        stakes().grid("X", "Y", |&purse| Some((purse, 0))).unwrap() => false, "X,Y,Best choice;1,0,0 or 1;";
        pig.played_by(|_| true).seats(|_, player| f64::from(player == 1), trials.clone()).unwrap() => false, "Player,Chance of winning,Low,High;0,0.0,0.0,";
        pig.computer(winning).playtest(trials.clone(), |&rolls| rolls).unwrap() => false, "Figure,Player,Choice,Value,Low,High;Chance of winning,0,,";
        matrix_game(&[[1.0], [2.0]]).unwrap() => false, MIXES;
        bold.exact().unwrap() => false, "Strategy,Mean payoff;Bold,1.0;";
        rivals.simulate(trials.clone()).unwrap() => false, "Strategy,Against,Mean payoff,Low,High;A,A,1.0,-inf,inf;A,B,";
        game.visits(|state| state.1).unwrap() => false, "Place,Mean visits,Chance of ever;0,1.75,1.0;1,1.0,0.75;2,0.25,0.25;";
        gamblers_ruin(1, 4, -1, 1).transitions().unwrap() => false, "From,To,Chance;(start),0,1.0;0,'-1,0.75;0,1,0.25;";
        game.over_time(2, "Heads", |state| state.1).unwrap() => false, &format!("{OVER_TIME}1,0.5,0,0,0,1,1;2,1.0,0,0,1,1,2;");
        game.simulate_over_time(trials.clone(), 2, "Heads", |state| state.1).unwrap() => false, OVER_TIME;
    }
    assert!(bold.simulate(trials.clone()).unwrap().to_string().ends_with("from seed 7."));
    let over_time = game.simulate_over_time(trials, 2, "Heads", |state| state.1).unwrap();
    assert!(over_time.to_string().contains("from seed 7.") && over_time.table().to_string().contains("from seed 7."));
}

#[test]
fn whatever_shows_a_picture_saves_by_the_extension() {
    let (game, trials, d2) = (two_coins(), Trials::new(10).seed(7), Die::sides(2));
    let (play, histogram) = (game.replay(&[1, 0]).unwrap(), Histogram::new().series("D2", &d2));
    let grid = stakes().grid("X", "Y", |&purse| Some((purse, 0))).unwrap();
    let (visits, fan) = (game.visits(|state| state.1).unwrap(), game.over_time(2, "Heads", |state| state.1).unwrap());
    let board = Board::new().lane("College", &Strife::college());
    macro_rules! each {
        ($($picture:expr => $own:expr, $csv:expr;)*) => {$(
            let picture = $picture;
            let opening = saved(&format!("picture.{}", $own), &|path| picture.save(path));
            assert!(opening.to_lowercase().chars().take(20).collect::<String>().contains($own));
            assert!(saved("picture.HTML", &|path| picture.save(path)).contains("<img "));
            assert_csv(&saved("picture.csv", &|path| picture.save(path)), $csv);
            assert_error(picture.save(scratch("picture.jpg")), &[&format!("in .{}", $own), ".html or .csv"]);
        )*};
    }
    each! {
        &histogram => "png", "From,To,D2: Probability;1,1,0.5;2,2,0.5;";
        BarChart::new().series("D2", &d2).series("Mine", &[1].into_iter().collect::<Tally<i64>>()) =>
            "png", "Outcome,D2,Mine,Mine: Low,Mine: High;1,0.5,1.0,";
        SweepChart::new().series("A", &squares()).series("B", &squares()) =>
            "png", "Series,N,Square;A,1,1.0;A,2,4.0;A,3,9.0;B,1,1.0;";
        &d2 => "png", "Outcome,Probability;1,0.5;";
        squares() => "png", "N,Square;1,1.0;";
        squares().chart().title("Mine").reference("Two", 2.0) => "png", "N,Square;1,1.0;";
        products() => "png", "X,Y,Product;2,3,6.0;";
        &grid => "png", "X,Y,Best choice;1,0,";
        matrix_game(&[[1.0], [2.0]]).unwrap() => "png", "Player,View,Earlier,Choice,Chance,Times a game;0,0,,0,0.0,1.0;";
        &visits => "png", "Place,Mean visits,Chance of ever;0,1.75,1.0;";
        &fan => "png", OVER_TIME;
        game.simulate_over_time(trials.clone(), 2, "Heads", |state| state.1).unwrap() => "png", OVER_TIME;
        paths(&game, trials.clone(), "Flips", |state| state.0).unwrap() => "png", "Game,Outcome,Turn,Flips;1,";
        convergence(&game, trials, |_| true).unwrap() => "png", "Games played,Chance,Low,High,Exact;10,1.0,";
        game.forecast(|&heads| heads == 2).unwrap().chart(&play).unwrap() => "png", "Turn,Chance from here;0,0.25;1,0.5;2,0;";
        gamblers_ruin(1, 4, -1, 1).transitions().unwrap() => "png", "From,To,Chance;";
        board.landing_chances() => "png", "Lane,Tile,Kind,Chance of landing;College,0,";
        play.animate(["Heads"], |state| [state.1]).unwrap() => "svg", "Turn,Heads;0,0;1,1;2,1;";
        slider(("Sides", [1, 2]), |sides| Ok(Histogram::new().series("D", &Die::sides(sides)))).unwrap() =>
            "html", "Sides,From,To,D: Probability;1,1,1,1.0;2,1,1,0.5;2,2,2,0.5;";
    }
    assert_error(Handout::new().add(&d2).save(scratch("handout.csv")), &[".html", "save_csv"]);
    for chart in [squares().chart(), products().chart(), grid.chart(), visits.chart(), fan.chart()] {
        assert_ne!(format!("{chart:?}"), "Chart(\"\")");
        assert_eq!(chart.title("").to_string(), chart.to_string());
    }
}

#[test]
fn charts_that_are_put_together_take_a_title_and_labels() {
    macro_rules! each {
        ($($chart:expr),*) => {$(
            let words = $chart.title("Mine").x_label(Label::money("Stake")).y_label("Share").to_string();
            assert!(words.starts_with("Mine. ") && ["Stake", "Share", "$1"].iter().all(|it| words.contains(it)), "{words}");
            let png = |chart: &dyn Fn(&Path) -> Result<(), Error>| saved("titled.png", chart);
            assert!(png(&|path| $chart.save(path)) != png(&|path| $chart.title("").save(path)));
        )*};
    }
    let d2 = Die::sides(2);
    each!(
        Histogram::new().series("A", &d2),
        BarChart::new().series("A", &d2),
        SweepChart::new().series("A", &squares())
    );
}

#[test]
fn a_fault_is_never_saved_or_hidden() {
    let score_too_much = |turns: &mut u8, dice: &mut Dice| {
        *turns += 1;
        dice.score(i64::MAX);
    };
    let odds = rules(|_| 0, score_too_much, |&turns| (turns == 2).then_some(())).exact().unwrap();
    let (die, scores) = (Die::sides(0), odds.scores());
    macro_rules! each {
        ($($result:expr => $cause:expr;)*) => {$(
            let (csv, page) = (fresh("faulty.csv"), fresh("faulty.html"));
            assert_error($result.save_csv(&csv), &[$cause]);
            assert_error(Handout::new().text("Before").add(&$result.table()).save(&page), &[$cause]);
            assert!(!csv.exists() && !page.exists());
            assert_error($result.to_csv(), &[$cause]);
            assert_error($result.table().to_csv(), &[$cause]);
            assert_error(Handout::new().add(&$result.clone()).save(&page), &[$cause]);
            assert!($result.to_string().contains($cause), "{}", $result);
        )*};
    }
    each! { die => "sides is 0"; scores => "overflow"; odds => "overflow"; }
    for name in ["faulty.png", "faulty.html", "faulty.csv"] {
        assert_error(die.save(fresh(name)), &["sides is 0"]);
        assert_error(scores.save(fresh(name)), &["overflow"]);
        assert_error(Histogram::new().series("", scores).save(fresh(name)), &["overflow"]);
    }
    assert_error(Handout::new().add(scores).save(fresh("faulty.html")), &["overflow"]);
    assert!(format!("{scores:?}").contains("overflow"));
}

#[test]
fn a_result_that_lacks_a_part_is_shown_but_not_saved() {
    // The least limit that allows the means is far too low for the chances, which take a solve for each of 1,001 places.
    let within =
        |steps| gamblers_ruin(1, 2, -500, 500).adjust_limits(|limits| limits.steps(steps)).visits(|&purse| purse);
    let visits = (0..40).find_map(|power| within(1 << power).ok()).unwrap();
    // Each visit to 0 is the last with a chance of 1 in 500.
    assert_close(visits.mean(&0), 500.0, 1e-6);
    assert!(visits.table().to_string().contains("The chances are missing"));
    let (csv, page) = (fresh("partial.csv"), fresh("partial.html"));
    assert_error(visits.to_csv(), &["steps"]);
    assert_error(visits.save_csv(&csv), &["steps"]);
    assert_error(visits.save(&csv), &["steps"]);
    assert_error(Handout::new().add(&visits.table()).save(&page), &["steps"]);
    assert!(!csv.exists() && !page.exists());

    // A chain with too many states to draw has no fault: its table is whole.
    let chain = gamblers_ruin(1, 2, -10, 10).transitions().unwrap();
    assert!(saved("chain.html", &|path| Handout::new().add(&chain).save(path)).contains("No diagram"));
}

#[test]
fn a_csv_loses_no_rows() {
    let csv = Histogram::new().series("D90", &Die::sides(90)).at_least().to_csv().unwrap();
    assert_eq!(csv.lines().count(), 91);
    for (face, row) in (1..).zip(csv.lines().skip(1)) {
        let chance = row.strip_prefix(&format!("{face},{face},")).unwrap();
        assert_close(chance.parse().unwrap(), f64::from(91 - face) / 90.0, 1e-15);
    }
    let (d2, wide) = (Die::sides(2), Die::weighted([(0_i64, 1), (5, 3)]));
    let curves = Histogram::new().series("A", &d2).series("B", &wide);
    assert!(curves.at_most().to_csv().unwrap().ends_with("\n0,0,0.0,0.25\n1,1,0.5,0.25\n2,2,1.0,0.25\n5,5,1.0,1.0\n"));
    assert_csv(
        &compare(("A", &d2), ("B", &wide)).unwrap().table().at_least().to_csv().unwrap(),
        "Outcome,A,B,A: at least,B: at least;0,0.0,0.25,1.0,1.0;1,0.5,0.0,1.0,0.75;2,0.5,0.0,0.5,0.75;5,0.0,0.75,0.0,0.75;",
    );

    let far_out = Tally::from_counts([(-9_000, 1), (1, 50), (2, 50), (7_000, 2), (8_000, 1)]).unwrap();
    let csv = Histogram::new().series("", &far_out).counts().to_csv().unwrap();
    assert!(csv.ends_with("\n-9000,-9000,1.0\n1,1,50.0\n2,2,50.0\n7000,8000,3.0\n"), "{csv}");

    let stuck = rules(|dice| dice.roll(0..4), |_, _| {}, |&at: &u8| (at > 0).then_some(()));
    assert!(stuck.exact().unwrap().outcomes().to_csv().unwrap().ends_with(",0.75\n\"Never ends\",0.25\n"));
    assert!(stuck.fractions().unwrap().to_csv().unwrap().ends_with(",3,4,0.75\n\"Never ends\",1,4,0.25\n"));
    let coin = rules(|_| false, |heads, dice| *heads = dice.chance(1, 2), |&heads| heads.then_some(()));
    let cut = coin.adjust_limits(|limits| limits.turns(2)).exact().unwrap();
    assert_csv(
        &cut.turns().table().at_least().to_csv().unwrap(),
        "Turns,Probability,At least;1,0.5,1.0;2,0.25,0.5;Cut off,0.25,;",
    );
}

#[test]
fn a_shortened_display_points_to_a_table_that_has_all() {
    let game = one_shot(|dice| dice.roll(1..=70));
    macro_rules! each {
        ($($result:expr => $rows:expr;)*) => {$(
            assert!($result.to_string().contains("To see them all, add .table()"));
            assert_eq!($result.table().to_string().lines().count(), 1 + $rows);
        )*};
    }
    each! {
        game.fractions().unwrap() => 70;
        game.visits(|&face| face).unwrap() => 70;
        Gambler(20).best(|&won| f64::from(won)).unwrap() => 19;
    }
    let prize = Die::sides(6).fractions().unwrap().labelled(Label::money("Prize"));
    assert!(prize.to_string().ends_with("Mean: $7/2, about $3.50."), "{prize}");
}

#[test]
fn what_carries_its_data_can_cross_threads_and_unwinds() {
    fn holds<T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe>() {}
    holds::<(Chart, Listing, Animation, Slider, StrategyGrid, Handout, Histogram, BarChart, SweepChart)>();
}
