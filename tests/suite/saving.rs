//! A save replaces only what impish wrote.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use impish::prelude::*;

use crate::common::{alone, alone_under, assert_error, scratch};

const D1: &str = "\"Outcome\",\"Probability\"\n1,1.0\n";

fn empty_folder(name: &str) -> PathBuf {
    let folder = scratch("saving").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn save(sides: u32, path: impl AsRef<Path>) -> Result<(), Error> {
    Die::sides(sides).save(path)
}

#[test]
fn someones_own_file_of_any_kind_is_kept_once_however_often_the_save_runs() {
    for kind in ["csv", "html", "png", "svg", "CSV"] {
        let folder = empty_folder("kinds");
        let [path, kept] = ["week.1", "week.1.old"].map(|stem| folder.join(format!("{stem}.{kind}")));
        fs::write(&path, "mine").unwrap();
        for run in 1..=3 {
            match kind {
                "svg" => Chase::default().play_seed(run.into()).unwrap().watch().unwrap().save(&path).unwrap(),
                _ => save(run, &path).unwrap(),
            }
        }
        assert_eq!((names(&folder).len(), text(kept)), (2, "mine".to_string()), "{kind}");
        assert!(fs::read(path).unwrap().len() > D1.len());
    }
}

#[test]
fn an_edit_makes_a_file_someones_own_and_no_kept_file_is_written_over() {
    let folder = empty_folder("edits");
    let path = folder.join("grades.csv");
    // The second edit leaves the length as it was.
    let edits = [D1.replace('\n', ",Ann\n"), D1.replace("1.0", "0.9")];
    for edit in &edits {
        save(1, &path).unwrap();
        assert_eq!(text(&path), D1);
        fs::write(&path, edit).unwrap();
    }
    save(1, &path).unwrap();
    assert_eq!(["grades.old.csv", "grades.old2.csv"].map(|name| text(folder.join(name))), edits);

    // A copy that someone has set aside is theirs too.
    fs::copy(&path, folder.join("final.csv")).unwrap();
    save(2, folder.join("final.csv")).unwrap();
    assert_eq!((text(folder.join("final.old.csv")), names(&folder).len()), (D1.to_string(), 5));
}

#[test]
fn another_process_knows_what_was_saved_and_says_what_it_kept() {
    let folder = scratch("saving/processes");
    let said = alone(|| {
        fs::write(empty_folder("processes").join("grades.csv"), "mine").unwrap();
        save(2, folder.join("grades.csv")).unwrap();
    });
    let Some(said) = said else { return };
    assert!(said.ends_with("had been edited, so it is kept as \"grades.old.csv\".\n"), "{said}");
    save(1, folder.join("../processes/grades.csv")).unwrap();
    assert_eq!(names(&folder), ["grades.csv", "grades.old.csv"]);
}

#[test]
fn with_no_records_a_file_is_kept_unless_it_is_empty_or_the_same() {
    alone_under("export IMPISH_CACHE=/dev/null", || {
        let folder = empty_folder("no-records");
        fs::write(folder.join("a.csv"), "").unwrap();
        [1, 1, 2].into_iter().for_each(|sides| save(sides, folder.join("a.csv")).unwrap());
        assert_eq!((names(&folder).len(), text(folder.join("a.old.csv"))), (2, D1.to_string()));
    });
}

#[test]
fn a_write_that_fails_half_way_loses_nothing() {
    alone_under("trap '' XFSZ; ulimit -f 1", || {
        let folder = empty_folder("full");
        fs::write(folder.join("mine.csv"), "mine").unwrap();
        save(1, folder.join("saved.csv")).unwrap();
        for (name, before) in [("mine.csv", "mine"), ("saved.csv", D1)] {
            assert_error(save(1_000, folder.join(name)), &[name, "can't be written"]);
            assert_error(save(0, folder.join(name)), &["sides is 0"]);
            assert_eq!(text(folder.join(name)), before);
        }
        assert_eq!(names(&folder), ["mine.csv", "saved.csv"]);
    });
}

#[test]
fn a_link_stays_a_link_and_its_file_is_kept_or_made() {
    let folder = empty_folder("links");
    fs::create_dir(folder.join("real")).unwrap();
    fs::write(folder.join("real/a.csv"), "mine").unwrap();
    for name in ["a.csv", "b.csv"] {
        symlink(Path::new("real").join(name), folder.join(name)).unwrap();
        [2, 1].into_iter().for_each(|sides| save(sides, folder.join(name)).unwrap());
        assert!(folder.join(name).is_symlink() && text(folder.join("real").join(name)) == D1);
    }
    assert_eq!(names(&folder.join("real")), ["a.csv", "a.old.csv", "b.csv"]);
    assert_eq!(text(folder.join("real/a.old.csv")), "mine");
    symlink("loop.csv", folder.join("loop.csv")).unwrap();
    assert_error(save(1, folder.join("loop.csv")), &["can't be written"]);
}

#[test]
fn a_read_only_file_a_folder_and_a_file_of_another_kind_are_left_alone() {
    let folder = empty_folder("refusals");
    ["locked.csv", "notes"].into_iter().for_each(|name| fs::write(folder.join(name), "mine").unwrap());
    fs::set_permissions(folder.join("locked.csv"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("notes", folder.join("link.csv")).unwrap();
    fs::create_dir(folder.join("folder.csv")).unwrap();
    for (name, cause) in [
        ("locked.csv", "read-only"),
        ("notes", "another kind"),
        ("link.csv", "another kind"),
        ("folder.csv", "can't be written"),
        ("missing/", "can't be written"),
    ] {
        assert_error(save(1, folder.join(name)), &[name, cause]);
    }
    assert_eq!(names(&folder), ["folder.csv", "link.csv", "locked.csv", "notes"]);
    assert_eq!(["locked.csv", "notes"].map(|name| text(folder.join(name))), ["mine"; 2]);
    save(1, folder.join("notes.png")).unwrap();
}

#[test]
fn a_private_file_stays_private() {
    let path = empty_folder("private").join("marks.csv");
    save(1, &path).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    save(2, &path).unwrap();
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o777, 0o600);
}
