//! Every command that the README, the docs and `--help` show.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::TempDir;

use crate::common::{printed, tiltyard};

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

/// Runs the arguments, which may end in `> FILE` or `>> FILE`. Gives all that they write to the terminal or the file.
fn run(folder: &Path, line: &str) -> String {
    let line = line.split(" # ").next().unwrap();
    let (arguments, file) = line.split_once(" >").unwrap_or((line, ""));
    // A server never ends, so only its flags are checked here. The browser tests run it.
    let help = if arguments.split(' ').any(|word| word == "serve") { " --help" } else { "" };
    let output = tiltyard(folder, &format!("{arguments}{help}"));
    let [text, warnings] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{arguments}: {warnings}");
    if !file.is_empty() {
        let (mut options, append) = (fs::File::options(), file.starts_with('>'));
        options.create(true).write(true).append(append).truncate(!append);
        options.open(folder.join(file.trim_matches(['>', ' ']))).unwrap().write_all(text.as_bytes()).unwrap();
    }
    text + &warnings
}

/// A sample may leave lines out, and with them the width of its columns.
fn assert_shows(output: &str, sample: &str) {
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines: BTreeSet<_> = output.lines().map(words).collect();
    for line in sample.lines().filter(|line| line.contains(char::is_alphanumeric)) {
        assert!(lines.contains(&words(line)), "the manual shows\n{line}\nbut the output is\n{output}");
    }
}

fn arguments(line: &str) -> Option<&str> {
    ["tiltyard ", "cargo run --release -- "].into_iter().find_map(|start| line.trim().strip_prefix(start))
}

#[test]
fn the_commands_of_each_page_run_in_order_and_print_what_it_shows_and_its_links_lead_somewhere() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|page| page.unwrap().path());
    let (mut commands, mut samples) = (0, 0);
    for page in docs.filter(|page| page.is_file()).chain([root().join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap().replace("\\\n", ""), folder());
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.starts_with("http") || page.with_file_name("").join(link).exists(),
                "{page:?}: {link}"
            );
        }
        // Prose and code by turns. What stands right after some commands is their output.
        let (parts, mut output) = (Vec::from_iter(text.split("```")), None);
        for [prose, code] in parts.as_chunks().0 {
            let before = output.take().filter(|_| prose.trim().is_empty());
            if let Some(script) = code.strip_prefix("sh\n") {
                let lines = script.lines().filter_map(arguments).inspect(|_| commands += 1);
                output = Some(lines.map(|line| run(folder.path(), line)).collect::<String>());
            } else if let Some((line, sample)) =
                code.strip_prefix("text\n$ ").and_then(|code| code.split_once('\n'))
            {
                assert_shows(&run(folder.path(), arguments(line).unwrap()), sample);
            } else if let (Some(output), Some(sample)) = (before, code.strip_prefix("text\n")) {
                assert_shows(&output, sample);
                samples += 1;
            }
        }
    }
    assert!(samples > 10, "only {samples} samples were found");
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
            .for_each(|line| _ = run(folder.path(), line));
    }
    assert!(seen.len() > 20, "only {} examples were found", seen.len());
}
