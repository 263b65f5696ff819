//! Every command that the README, the docs and `--help` show.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::TempDir;

use crate::common::printed;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A folder with the docs' example files, and `data/`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("docs/examples", ""), ("data", "data")] {
        fs::create_dir_all(folder.path().join(to)).unwrap();
        for file in fs::read_dir(root().join(from)).unwrap().flatten().filter(|file| file.path().is_file()) {
            fs::copy(file.path(), folder.path().join(to).join(file.file_name())).unwrap();
        }
    }
    folder
}

/// Runs the arguments, which may end in `> FILE` or `>> FILE`.
fn run(folder: &Path, line: &str) {
    let line = line.split(" # ").next().unwrap();
    let Some((arguments, file)) = line.split_once(" >") else { return drop(printed(folder, line)) };
    let (text, append) = (printed(folder, arguments), file.starts_with('>'));
    let mut options = fs::File::options();
    options.create(true).write(true).append(append).truncate(!append);
    options.open(folder.join(file.trim_matches(['>', ' ']))).unwrap().write_all(text.as_bytes()).unwrap();
}

fn arguments(line: &str) -> Option<&str> {
    ["tiltyard ", "cargo run --release -- "].into_iter().find_map(|start| line.trim().strip_prefix(start))
}

#[test]
fn the_commands_of_each_page_run_in_order_and_its_links_lead_somewhere() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|page| page.unwrap().path());
    let mut commands = 0;
    for page in docs.filter(|page| page.is_file()).chain([root().join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap().replace("\\\n", ""), folder());
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.starts_with("http") || page.with_file_name("").join(link).exists(),
                "{page:?}: {link}"
            );
        }
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for line in blocks.flat_map(str::lines).filter_map(arguments) {
            run(folder.path(), line);
            commands += 1;
        }
    }
    assert!(commands > 40, "only {commands} commands were found");
}

#[test]
fn every_command_has_an_example_that_runs() {
    let (folder, mut seen, mut unread) = (folder(), BTreeSet::new(), vec![String::new()]);
    while let Some(command) = unread.pop() {
        let help = printed(folder.path(), &format!("{command} --help"));
        let listed =
            help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names =
            listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        unread.extend(names.filter(|&name| name != "help").map(|name| format!("{command} {name}")));
        let examples: Vec<_> =
            help.lines().skip_while(|line| !line.starts_with("Example")).filter_map(arguments).collect();
        assert!(!examples.is_empty(), "`{command} --help` has no example");
        examples
            .into_iter()
            .filter(|&line| seen.insert(line.to_owned()))
            .for_each(|line| run(folder.path(), line));
    }
    assert!(seen.len() > 20, "only {} examples were found", seen.len());
}
