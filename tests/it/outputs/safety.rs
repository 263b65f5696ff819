//! No output costs a file, and a bad one costs no time.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{listing, text};
use crate::common::{printed, refusal};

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
