//! No output costs a file, and a bad one costs no time.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{listing, text};
use crate::common::{json, printed, refusal};

/// It would take days, so a refusal shows that the check came first.
const ENDLESS: &str = "tournament k.csv --runs 1e12";
const ROSTER: &str = "name,level,ac\nOdo,5,2\nPiers,4,2\n";
/// Its rows overflow any pipe.
const LONG: &str = "sweep match sword --vary a.thac0=1..20 --vary b.ac=-10..10 --runs 10";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("k.csv"), ROSTER).unwrap();
    folder
}

#[test]
fn bad_outputs_are_refused_before_the_work() {
    let folder = folder();
    let here = folder.path();
    fs::create_dir(here.join("box.csv")).unwrap();
    fs::write(here.join("locked.csv"), "old").unwrap();
    let mut permissions = fs::metadata(here.join("locked.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(here.join("locked.csv"), permissions).unwrap();
    let mut cases = vec![
        ("--out r.xlsx", "must end in .parquet, .csv, .json or .md"),
        ("--out r.png", "--chart"),
        ("--chart r.jpg", ".png or .svg"),
        ("--out nowhere/r.csv", "folder does not exist"),
        ("--out k.csv/r.csv", "cannot write"),
        ("--out box.csv", "is a folder"),
        ("--out locked.csv", "read-only"),
        ("--out k.csv", "would replace the input"),
        ("--out box.csv/../k.csv", "would replace the input"),
    ];
    cases.extend((!cfg!(feature = "parquet")).then_some(("--out r.parquet", "`parquet` feature")));
    for (flag, why) in cases {
        for command in [ENDLESS, &format!("sweep {ENDLESS} --vary Odo.ac=1..2")] {
            assert!(refusal(here, &format!("{command} {flag}")).contains(why), "{flag}");
        }
    }
    assert_eq!(listing(here), ["box.csv", "k.csv", "locked.csv"]);
    assert_eq!(text(here, "k.csv"), ROSTER);
}

#[test]
fn a_closed_pipe_ends_quietly_and_costs_no_file() {
    let folder = folder();
    let here = folder.path();
    for flags in ["--format csv", "--format json", "--format markdown", "--format json --out s.csv"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        command.args(LONG.split(' ').chain(flags.split(' '))).current_dir(here);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && ["", "Wrote s.csv\n"].contains(&said.as_str()), "{flags}: {said}");
    }
    assert_eq!(text(here, "s.csv"), printed(here, &format!("{LONG} --format csv")));
}

#[test]
fn a_file_that_the_user_made_is_kept_and_a_result_is_replaced() {
    let mut outputs = vec!["--out r.csv", "--out r.json", "--out r.md"];
    outputs.extend(cfg!(feature = "parquet").then_some("--out r.parquet"));
    outputs.extend(if cfg!(feature = "charts") { &["--chart r.png", "--chart r.svg"][..] } else { &[] });
    for output in outputs {
        for command in ["tournament k.csv --event sword", "odds k.csv --event sword"] {
            let folder = folder();
            let (here, name) = (folder.path(), output.split(' ').nth(1).unwrap());
            fs::write(here.join(name), ROSTER).unwrap();
            for seed in 1..=2 {
                printed(here, &format!("{command} --runs 50 --seed {seed} {output}"));
            }
            let copy = name.replace('.', ".old.");
            assert_eq!(listing(here).len(), 3, "{command} {output}");
            assert_eq!(text(here, &copy), ROSTER);
        }
    }
}

#[test]
fn rules_a_roster_and_a_result_with_notes_are_kept() {
    let folder = folder();
    let here = folder.path();
    for swings in [3, 5, 5] {
        printed(here, &format!("rules --set sword.swings={swings} --out house.toml"));
    }
    assert!(text(here, "house.old.toml").contains("swings = 3"));
    printed(here, "generate --out made.json");
    let noted = printed(here, "match sword --runs 10 --format csv").replace('\n', ",note\n");
    fs::write(here.join("noted.csv"), &noted).unwrap();
    for name in ["made.json", "noted.csv"] {
        printed(here, &format!("match sword --runs 10 --out {name}"));
    }
    assert_eq!(text(here, "noted.old.csv"), noted);
    let kept: Vec<_> = listing(here).into_iter().filter(|name| name.contains(".old")).collect();
    assert_eq!(kept, ["house.old.toml", "made.old.json", "noted.old.csv"]);
}

const NEXT_ROUND: &str = "replay k.csv --event sword --set draw=seeded --next-round --seed 1 --so-far";

/// A folder in which Léon has beaten Wat, Bye has yet to meet Zoë, and `results` is r.csv.
fn half_played(results: &[u8]) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("k.csv"), "name,level,ac\nLéon,5,2\nBye,4,2\nZoë,4,2\nWat,3,2\n").unwrap();
    fs::write(folder.path().join("r.csv"), results).unwrap();
    folder
}

#[test]
fn appended_rows_read_back_whatever_way_the_file_was_saved() {
    let plain = "event,a,b,winner\r\nsword,Léon,Wat,Léon";
    let utf16 = format!("\u{feff}{}", plain.replace(',', "\t"));
    let mut evenings = Vec::new();
    for old in [
        plain.as_bytes().to_vec(),
        plain.chars().map(|letter| letter as u8).collect(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "Spring, summer, autumn, winter\nwinner;b;a;event\nLéon;Wat;Léon;sword\n".into(),
    ] {
        let folder = half_played(&old);
        for _ in 0..3 {
            printed(folder.path(), &format!("{NEXT_ROUND} r.csv --append"));
        }
        assert!(fs::read(folder.path().join("r.csv")).unwrap().starts_with(&old));
        assert_eq!(listing(folder.path()), ["k.csv", "r.csv"]);
        let read = json(folder.path(), "tournament k.csv --set draw=seeded --so-far r.csv --runs 1");
        evenings.push(read["run"]["held_to"]["so_far"].as_array().unwrap().clone());
    }
    assert_eq!(
        (evenings[0].len(), &evenings[0][1]["a"], &evenings[0][1]["b"]),
        (3, &"Bye".into(), &"Zoë".into())
    );
    assert!(evenings.iter().all(|evening| *evening == evenings[0]));
}

#[test]
fn append_starts_a_missing_file_and_leaves_alone_one_that_it_cannot_add_to() {
    let old = r#"[{"event": "sword", "a": "Léon", "b": "Wat", "winner": "Léon"}]"#;
    let folder = half_played(old.as_bytes());
    let here = folder.path();
    assert!(refusal(here, &format!("{NEXT_ROUND} r.csv --append")).contains("save it as CSV"));
    let results = fs::File::options().append(true).open(here.join("r.csv")).unwrap();
    let mut redirected = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    redirected.args(NEXT_ROUND.split(' ')).arg("r.csv").current_dir(here).stdout(results);
    assert!(String::from_utf8(redirected.output().unwrap().stderr).unwrap().contains("use --append"));
    assert_eq!(text(here, "r.csv"), old);

    let rows = printed(here, &format!("{NEXT_ROUND} new.csv --append"));
    assert_eq!((rows.lines().count(), text(here, "new.csv")), (3, rows));
}

#[test]
fn a_knight_called_bye_keeps_his_place_in_the_draw() {
    let folder = half_played(b"");
    printed(folder.path(), "draw k.csv --event sword --set draw=seeded --out d.csv");
    let exact = |flags: &str| {
        let result = json(folder.path(), &format!("tournament k.csv --event sword --runs 1 {flags}"));
        result["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["exact"].as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    let (drawn, seeded) = (exact("--draw d.csv"), exact("--set draw=seeded"));
    assert!(
        drawn.len() == 12 && drawn.iter().zip(seeded).all(|(drawn, seeded)| (drawn - seeded).abs() < 1e-12)
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_hide_no_input() {
        let folder = folder();
        let here = folder.path();
        symlink("k.csv", here.join("soft.csv")).unwrap();
        fs::hard_link(here.join("k.csv"), here.join("hard.csv")).unwrap();
        for name in ["soft.csv", "hard.csv"] {
            assert!(
                refusal(here, &format!("{ENDLESS} --out {name}")).contains("would replace the input k.csv")
            );
        }
        if cfg!(feature = "charts") {
            symlink("r.csv", here.join("r.svg")).unwrap();
            assert!(refusal(here, &format!("{ENDLESS} --out r.csv --chart r.svg")).contains("are one file"));
        }
    }

    #[test]
    fn files_keep_their_links_and_have_ordinary_permissions() {
        let folder = folder();
        let here = folder.path();
        let mode = |name| fs::metadata(here.join(name)).unwrap().permissions().mode() & 0o777;
        symlink("real.csv", here.join("link.csv")).unwrap();
        printed(here, "match sword --runs 10 --out link.csv");
        assert_eq!(mode("real.csv"), mode("k.csv"));
        fs::set_permissions(here.join("real.csv"), fs::Permissions::from_mode(0o640)).unwrap();
        printed(here, "match joust --runs 10 --out link.csv");
        assert!(here.join("link.csv").is_symlink() && text(here, "real.csv").contains("joust"));
        assert_eq!(mode("real.csv"), 0o640);
    }

    /// A limit on the size of files fails a write just as a full disk does.
    #[test]
    fn a_full_disk_leaves_the_old_file_whole() {
        let parquet = cfg!(feature = "parquet").then_some("old.parquet");
        for name in ["old.csv", "old.json", "old.md"].into_iter().chain(parquet) {
            for command in [LONG, "tournament --event sword --runs 10"] {
                let folder = folder();
                let here = folder.path();
                fs::write(here.join(name), "old").unwrap();
                let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {command} --out {name}");
                let arguments = ["-c", &script, env!("CARGO_BIN_EXE_tiltyard")];
                let output = Command::new("sh").args(arguments).current_dir(here).output().unwrap();
                let said = String::from_utf8(output.stderr).unwrap();
                assert_eq!(output.status.code(), Some(1), "{said}");
                assert!(said.contains(name) && said.contains("the old file is unchanged"), "{said}");
                assert_eq!(text(here, name), "old");
                assert_eq!(listing(here), ["k.csv", name]);
            }
        }
    }
}
