//! No source files import each other in a circle.
//!
//! An import leads to the file that defines the item, through any re-exports. A re-export is not itself an import.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::layers::{code, sources};

/// The paths that a `use` tree such as `a::{b, c::{d, e}}` stands for.
fn expand(tree: &str) -> Vec<String> {
    let Some(close) = tree.find('}') else { return vec![tree.trim().trim_end_matches("::self").to_owned()] };
    let open = tree[..close].rfind('{').unwrap();
    let start = tree[..open].rfind([',', '{']).map_or(0, |at| at + 1);
    let items = tree[open + 1..close].split(',').map(str::trim).filter(|item| !item.is_empty());
    let paths: Vec<_> = items.map(|item| format!("{}{item}", tree[start..open].trim())).collect();
    match start {
        0 => paths.iter().flat_map(|path| expand(path)).collect(),
        _ => expand(&format!("{}{}{}", &tree[..start], paths.join(","), &tree[close + 1..])),
    }
}

/// The paths that a file names, from the crate's root.
#[derive(Default)]
struct File {
    imports: Vec<String>,
    /// What each `use` brings in, by its last name.
    names: BTreeMap<String, String>,
}

fn parse(module: &str, source: &str) -> File {
    let code = code(source);
    let absolute = |path: &str| {
        let (mut base, mut rest) = (module, path);
        while let Some(shorter) = rest.strip_prefix("super::") {
            (base, rest) = (base.rsplit_once("::")?.0, shorter);
        }
        if path.starts_with("crate::") { Some(path.to_owned()) } else { Some(format!("{base}::{rest}")) }
    };
    let is_ours = |path: &&str| match path.split_once("::") {
        Some((first, _)) => ["crate", "super"].contains(&first) || code.contains(&format!("mod {first};")),
        None => false,
    };
    let mut file = File::default();
    for statement in code.split(';') {
        let is_tree = |tree: &str| tree.chars().all(|c| c.is_alphanumeric() || "_:{},* ".contains(c));
        let import = statement.rsplit_once(" use ").filter(|(_, tree)| is_tree(tree));
        let (before, tree) = import.unwrap_or((statement, ""));
        let inline = before.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c));
        file.imports.extend(inline.filter(is_ours).filter_map(absolute));
        for path in expand(tree).iter().map(String::as_str).filter(is_ours).filter_map(absolute) {
            let name = path.rsplit([':', ' ']).next().unwrap().to_owned();
            let path = path.split(' ').next().unwrap().to_owned();
            if !before.ends_with(" pub") && !before.ends_with(')') {
                file.imports.push(path.clone());
            }
            file.names.insert(name, path);
        }
    }
    file
}

/// The module that defines `path`.
fn home<'a>(files: &'a BTreeMap<String, File>, path: &str) -> &'a str {
    let (mut module, mut name) = (path, "");
    while !files.contains_key(module) {
        (module, name) = module.rsplit_once("::").unwrap();
    }
    let (module, file) = files.get_key_value(module).unwrap();
    file.names.get(name).map_or(module, |path| home(files, path))
}

/// The imports from which some chain of imports leads back.
fn in_circles(files: &BTreeMap<String, File>) -> Vec<String> {
    let imports = |file: &File| BTreeSet::from_iter(file.imports.iter().map(|path| home(files, path)));
    let links: BTreeMap<_, _> = files.iter().map(|(module, file)| (module.as_str(), imports(file))).collect();
    let mut found = Vec::new();
    for &module in links.keys() {
        let (mut reached, mut next) = (BTreeSet::from([module]), vec![module]);
        while let Some(from) = next.pop() {
            if from != module && links[from].contains(module) {
                found.push(format!("{from} imports {module}"));
            }
            next.extend(links[from].iter().filter(|&&to| reached.insert(to)));
        }
    }
    found
}

#[test]
fn a_circle_is_found_through_a_re_export() {
    let files = |second: &str| {
        let sources = [("crate", "mod a;\nmod b;\npub use a::A;"), ("crate::a", "use super::{b::{B, C}};")];
        let all = sources.into_iter().chain([("crate::b", second)]);
        BTreeMap::from_iter(all.map(|(module, source)| (module.to_owned(), parse(module, source))))
    };
    assert_eq!(in_circles(&files("fn f(_: crate::A) {}")).len(), 2);
    assert!(in_circles(&files("use std::fs;")).is_empty());
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut files = BTreeMap::new();
    for path in sources(&root).into_iter().filter(|path| *path != root.join("main.rs")) {
        let stem = path.strip_prefix(&root).unwrap().with_extension("");
        let names =
            stem.iter().map(|name| name.to_str().unwrap()).filter(|name| !["mod", "lib"].contains(name));
        let module = ["crate"].into_iter().chain(names).collect::<Vec<_>>().join("::");
        let file = parse(&module, &fs::read_to_string(&path).unwrap());
        files.insert(module, file);
    }
    let links = in_circles(&files);
    assert!(links.is_empty(), "{links:#?}");
}
