//! Imports run one way, in the order that the manual gives.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each module's row in the first table of `architecture.md`.
fn layers() -> BTreeMap<&'static str, usize> {
    let lines = include_str!("../../docs/architecture.md").lines();
    let table = lines.skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let modules = |line: &'static str| line.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
    let row = |(row, line)| modules(line).map(move |module| (module.trim_end_matches('/'), row));
    table.enumerate().flat_map(row).collect()
}

/// The Rust files at `path`, less the tests, which may use any layer.
pub fn sources(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        Vec::new()
    } else if path.is_dir() {
        fs::read_dir(path).unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else {
        Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned()))
    }
}

/// A file's code on one line, without its comments and its tests.
pub fn code(source: &str) -> String {
    let lines = source.lines().take_while(|line| *line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [" ", line]).collect()
}

/// The first name of each `crate::` path, and of each in a `crate::{…}`.
fn imports(source: &str) -> Vec<String> {
    let name =
        |path: &str| path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let names = |path: &str| match path.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split_terminator(',').map(name).collect(),
        None => vec![name(path)],
    };
    code(source).split("crate::").skip(1).flat_map(names).collect()
}

#[test]
fn imports_are_found_in_groups_but_not_in_comments_or_tests() {
    let source =
        "use crate::{Error, sim::Sweep};\n/// crate::cli\nlet _ = crate::dice::X;\nmod tests {\ncrate::cli";
    assert_eq!(imports(source), ["Error", "sim", "dice"]);
}

#[test]
fn a_module_imports_only_from_the_layers_above_it() {
    let (layers, root) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut faults = Vec::new();
    for path in sources(&root) {
        let file = path.strip_prefix(&root).unwrap();
        let module = file.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        if ["lib", "main"].contains(&module) {
            continue;
        }
        let own = layers.get(module).unwrap_or_else(|| panic!("architecture.md does not list `{module}`"));
        for import in imports(&fs::read_to_string(&path).unwrap()) {
            let import = if ["Error", "Result"].contains(&&*import) { "error" } else { &import };
            if import != module && layers.get(import).is_none_or(|row| row >= own) {
                faults.push(format!("{} imports `{import}`", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
