import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock, patch

import psutil
import pytest
from nbformat.v4 import new_code_cell

from impish_lab.kernel import notebooks
from impish_lab.kernel.session import Session, plain_text, problems
from impish_lab.kernel.stop_button import Connection
from impish_lab.places import CHECKOUT, KERNEL_SPEC, NOTEBOOKS

SET_UP = notebooks.code_cells(notebooks.read(NOTEBOOKS / "ChaseSimulation.ipynb"))[0].source


def shown(session, source):
    outputs = session.run(source)
    assert problems(outputs) == []
    return plain_text(outputs)


@pytest.fixture(scope="module")
def session():
    with Session(NOTEBOOKS) as session:
        shown(session, SET_UP)
        yield session


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('panic!("on purpose");', "on purpose"),
        ("assert_eq!(1, 2);", "left == right"),
        ("Strife::college().die(0).play()", "Error: die is 0"),
        ("Strife::college().die(0).play()?;", "die is 0"),
        ("Histogram::new()", "no data"),
        ('"x".parse::<u8>()', "InvalidDigit"),
        ("Chase::default().no_such_setting(1)", "no_such_setting"),
        ("Chase::default().imp_speed(1..7).play()", "leaves out the 7. Write 1..=7"),
        ("Chase::default().head_start(-5).play()", "head_start is -5, but it can't be negative"),
        ("Chase::default().head_start(2.5).play()", "this needs a whole number, such as 5"),
        ("Chase::default().imp_speed((1, 7)).play()", "a speed is a whole number, such as 4, or a range"),
        ("Strife::college().starting_money(2.5).play()", "money is a whole number of dollars"),
        ("Strife::college().salaries(50_000).play()", "a list of whole numbers in square brackets"),
        ("experiment(|dice| dice.roll(6)).exact()", "write dice.roll(1..=6)"),
        ("experiment(|dice| dice.normal(0, 1)).simulate(9)", "so use sample(games) if they are decimal numbers"),
        ("experiment(|dice| dice.normal(0, 1)).exact()", "so use sample(games) if they are decimal numbers"),
        ("experiment(|dice| dice.roll(1..=6)).sample(9)", "use simulate(games), or turn its numbers into decimals"),
        ("Chase::default().simulate(10,000)", "takes 1 argument but 2 arguments were supplied"),
        ("Chase::default().simulate(5_000_000_000)", "literal out of range for `i32`"),
        ("std::hint::black_box(255_u8) + 1", "overflow"),
    ],
)
def test_a_failing_cell_fails_its_notebook(session, source, message):
    with pytest.raises(notebooks.NotebookError) as failure:
        notebooks.run_cells([new_code_cell(source)], session)
    assert message in "".join(failure.value.problems)


@pytest.mark.parametrize("body", ["loop {}", "loop { exercise::roll(1..=6)?; }"])
def test_an_endless_loop_in_a_checked_function_ends_with_its_cell(body):
    with Session(NOTEBOOKS) as session:
        shown(session, SET_UP)
        source = f"exercise::check_chase_simple(|_, _, _, _| -> Result<bool, Error> {{ {body} }})"
        assert "Can its loop end?" in plain_text(session.run(source) + session.late_outputs())
        assert "\n----G" in shown(session, "Chase::default().golem_speed(4).head_start(20).play()")
        cells = psutil.Process(session.manager.provisioner.pid).children()
        assert [it for it in cells if it.status() != psutil.STATUS_ZOMBIE and it.cpu_percent(interval=0.5) > 10] == []


def test_a_bad_draw_shows_as_one_readable_error(session):
    game = """struct Broken;
    impl Game for Broken {
        type State = u8; type Outcome = u8;
        fn start(&self, dice: &mut Dice) -> u8 { dice.pick(&[]) }
        fn turn(&self, _: &mut u8, _: &mut Dice) {}
        fn outcome(&self, state: &u8) -> Option<u8> { Some(*state) }
    }
    Broken.simulate(1_000)"""
    assert problems(session.run(game)) == ["Error: pick got an empty list, but it needs at least one item"]


def test_results_survive_between_cells_and_show_themselves(session):
    values = {
        "Chase::default().play_seed(7)?": "G----I",
        "Strife::college().simulate(100)?": "This is a simulation of 100 games, from seed",
        "Chase::default().exact()?": "These are exact odds",
        "Chase::default().exact()?.turns().clone()": "",
        "Race::default().adjust_limits(|limits| limits.turns(500)).simulate(9)?.turns().estimate_mean()?": "",
        'sweep(("Feet", 1..=3), "Half", |feet: u32| Ok(f64::from(feet) / 2.0))?': "Line chart",
    }
    shown(session, "\n".join(f"let kept_{number} = {value};" for number, value in enumerate(values)))
    for number, start in enumerate(values.values()):
        text = shown(session, f"kept_{number}")
        assert text.startswith(start)
        assert re.search(r"\d", text)
        assert not re.match(r"[A-Z]\w+\(", text)
    assert shown(session, "kept_2.turns().median()") == "11"


def test_a_list_that_the_last_line_uses_up_is_mended_as_the_manual_says(session):
    cell = 'let feet = vec![1, 2, 3];\nsweep(("Feet", LIST), "Half", |feet: u32| Ok(f64::from(feet) / 2.0))'
    assert shown(session, cell.replace("LIST", "feet")).startswith("Ok(")
    assert shown(session, cell.replace("LIST", "feet.clone()")).startswith("Line chart")


def test_the_exercises_functions_print_its_lines(session):
    pause = "std::thread::sleep(std::time::Duration::from_millis(300));"
    text = shown(session, f"start_race(); print_result(100, 100)?; print_result(99, 100)?; {pause}")
    assert text == "=" * 35 + "\nCSC-120 Mario Bowser Race\nMario wins the race.\nBowser wins the race.\n"


def test_a_long_run_reports_progress_in_a_few_whole_lines(session):
    nap = "std::thread::sleep(std::time::Duration::from_millis(100))"
    outputs = session.run(f'sweep(("N", 0..30), "One", |_| {{ {nap}; Chase::default().simulate(10)?; Ok(1.0) }})')
    lines = plain_text(outputs[:-1])
    assert re.fullmatch(r"(Sweeping: \d+ of 30 settings, about \d+ s left\n){1,4}", lines), lines


def test_a_sweep_shows_the_progress_of_a_long_run_inside_it(session):
    nap = "std::thread::sleep(std::time::Duration::from_millis(100))"
    search = f"Chase::default().find(30, |_| {{ {nap}; false }}).is_ok()"
    lines = plain_text(session.run(f'sweep(("N", [1]), "Found", |_| Ok(f64::from({search})))')[:-1])
    assert re.match(r"Sweeping: 0 of 1 setting, .*\. Searching: \d+ of at most 30 games", lines), lines


def test_patient_work_shows_its_progress_and_can_be_stopped():
    endless = "game_with_turns(|_| 0, |at, dice| *at = dice.roll(0..2), |_| None::<()>).patiently()"
    with Session(NOTEBOOKS) as session:
        shown(session, SET_UP)
        for work, line in [
            (f"{endless}.play()", r"Playing: [\d,]+ turns in \d+ s so far, using [\d,]+ MB. Press Stop to give up"),
            ("experiment(|dice| dice.roll(0..9_000_000_000_u64) == 0).patiently().exact()", r"Solving: .* steps in"),
        ]:
            session.client.execute(work)
            while not (text := session.client.get_iopub_msg(timeout=300)["content"].get("text")):
                pass
            assert re.match(line, text), text
            assert notebooks.PROGRESS_LINE.fullmatch(text)
            session.manager.interrupt_kernel()
            while session.client.get_iopub_msg(timeout=300)["content"].get("execution_state") != "idle":
                pass
            assert "G----I" in plain_text(session.run("Chase::default().play()"))


def test_a_save_always_says_how_it_went(session, tmp_path):
    def said(source):
        return plain_text(session.run(source) + session.late_outputs())

    save = 'Chase::default().leads(3)?.save("{}");'.format
    assert said(save(tmp_path / "a.png")) == f'Saved "{tmp_path}/a.png".\n'
    assert said(save("no/such/folder/a.png")).startswith('Not saved: the path "no/such/folder/a.png" can')
    assert said('Histogram::new().save("a.png");').startswith("Not saved: the histogram has no data")


def test_a_transcript_is_explained_below_it(session):
    for settings, remark in [
        ("head_start(60)", "at or past the exit"),
        ("imp_speed(1..=1).golem_speed(2..=2).golem_must_pass(true)", "A * marks"),
    ]:
        (output,) = session.run(f"Chase::default().{settings}.play()")
        assert (remark in output["data"]["text/html"], remark in output["data"]["text/plain"]) == (True, False)


def test_a_second_ladder_from_one_square_is_refused(session):
    rules = notebooks.code_cells(notebooks.read(NOTEBOOKS / "YourOwnGame.ipynb"))[1].source
    assert "unreachable pattern" in "".join(problems(session.run(rules.replace("4 => 14", "4 => 14, 4 => 50"))))


def test_the_kernel_builds_with_the_locked_versions_and_leaves_its_spec_alone(session):
    def versions(lock_file):
        return set(re.findall(r'name = "(.*)"\nversion = "(.*)"', lock_file))

    used = shown(
        session, 'Ok::<String, Error>(std::fs::read_to_string(std::env::var("EVCXR_TMPDIR")? + "/Cargo.lock")?)'
    )
    assert {name for name, _ in versions(used) - versions((CHECKOUT / "Cargo.lock").read_text())} == {"ctx"}
    assert "launcher.py" in " ".join(json.loads((KERNEL_SPEC / "kernel.json").read_text())["argv"])


def test_two_notebooks_at_once_each_get_their_own_results():
    def play(exit_at):
        with Session(NOTEBOOKS) as session:
            shown(session, SET_UP)
            return [shown(session, f"Chase::default().exit({exit_at + more}).play()").index("X") for more in range(8)]

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(play, [20, 60])) == [list(range(20, 28)), list(range(60, 68))]


def test_the_kernel_infers_the_standard_librarys_types(session):
    values = {
        "std::collections::HashMap::from([(1, 'a')])": "{1: 'a'}",
        "std::collections::HashSet::from([2_u8]).into_iter().map(f64::from).collect::<Vec<_>>()": "[2.0]",
        "std::collections::BTreeMap::from([(3, vec![4])]).pop_first()": "Some((3, [4]))",
        "std::time::Duration::from_secs(5)": "5s",
        'std::path::Path::new("a").join(format!("{}", 6))': '"a/6"',
        "std::sync::Mutex::new(7_i64).into_inner().unwrap().pow(2)": "49",
        "std::thread::spawn(|| 8.0_f32.sqrt().floor()).join().unwrap()": "2.0",
    }
    shown(session, "\n".join(f"let std_{number} = {value};" for number, value in enumerate(values)))
    assert [shown(session, f"std_{number}") for number in range(len(values))] == list(values.values())


def test_the_kernel_infers_types_that_hold_a_hidden_dependencys(session):
    game = """
        struct Once(Die<i64>);
        impl Game for Once {
            type State = i64;
            type Outcome = i64;
            fn start(&self, dice: &mut Dice) -> i64 { dice.throw(&self.0) }
            fn turn(&self, _: &mut i64, _: &mut Dice) {}
            fn outcome(&self, face: &i64) -> Option<i64> { Some(*face) }
        }
        let once = Once(Die::sides(6).sum_of(2));
        let tally = once.simulate(9)?.outcomes().clone();
        let seven = once.fractions()?.probability(&7);
        let faces = std::thread::spawn(|| Die::sides(4)).join().unwrap();
    """
    shown(session, game)
    assert shown(session, 'format!("{seven} {} {}", tally.games(), faces.mean()?)') == '"1/6 9 2.5"'


def test_a_cell_can_ask_for_one_of_impishs_own_dependencies():
    with Session(NOTEBOOKS) as session:
        shown(session, SET_UP)
        shown(session, ':dep rustc-hash = "2"\nlet hasher = rustc_hash::FxBuildHasher;')
        assert shown(session, "size_of_val(&hasher)") == "0"


def test_the_set_up_cell_runs_in_the_checkouts_top_folder_and_compiles_no_impish(session):
    with Session(CHECKOUT) as top:
        build = Path(json.loads(shown(top, 'std::env::var("EVCXR_TMPDIR").unwrap()')))
        before = {path: path.stat().st_mtime_ns for path in build.glob("target/*/debug/deps/libimpish-*")}
        shown(top, SET_UP)
        shown(top, "let odds = Chase::default().exact()?;")
        assert shown(top, "odds.turns().median()") == "11"
        assert {path: path.stat().st_mtime_ns for path in build.glob("target/*/debug/deps/libimpish-*")} == before != {}
        # evcxr would load its type analyser again if it found another manifest than it wrote.
        assert f'path = "{CHECKOUT.parent}"' in (build / "Cargo.toml").read_text()


def test_cargo_remembers_what_rustc_told_it(session):
    memory = 'std::path::Path::new(&std::env::var("EVCXR_TMPDIR")?).join("target/.rustc_info.json")'
    shown(session, f"std::fs::remove_file({memory}).ok();")
    assert shown(session, f"{memory}.exists()") == "true"


def test_the_server_never_greets_the_kernel_on_the_socket_that_can_kill_it():
    kernel = Mock(execution_state="idle", ports=[1], kernel_id="k")
    kernel.connect_shell().closed.return_value = False
    session = Mock()

    class Greeter(Connection):
        kernel_manager, multi_kernel_manager = kernel, ("k",)

    async def greet():
        greeter = Greeter(channels={"iopub": Mock()}, kernel_info_timeout=0.1)
        with patch.object(greeter.session, "send", session.send), pytest.raises(TimeoutError):
            await greeter.nudge()

    asyncio.run(greet())
    assert {call.args[0] for call in session.send.call_args_list} == {kernel.connect_shell()}
