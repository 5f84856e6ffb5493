//! The layout of the code: imports run one way, and no folder is a heap.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

const CRATES: [&str; 4] = ["src", "src/bin/evenhand", "web/engine/src", "python/native"];
/// A dozen, and the one that lists them.
const MOST_LOOSE_FILES: usize = 13;

/// A module or an item, by its names from the crate's root.
type Route = Vec<String>;

#[derive(Default)]
struct Module {
    /// Every path that its code uses, as written.
    uses: Vec<Route>,
    /// What it only hands on with `pub use`, by its new name.
    exports: BTreeMap<String, Route>,
}

/// The paths in a `use` tree, each with the name that it gets.
fn leaves(tree: &str) -> Vec<(String, Route)> {
    let (mut found, mut prefixes, mut start) = (Vec::new(), vec![String::new()], 0);
    for (at, mark) in tree.match_indices(['{', '}', ',', ';']) {
        let path = format!("{}{}", prefixes.last().unwrap(), tree[start..at].trim());
        if mark == "{" {
            prefixes.push(path);
        } else if !path.ends_with("::") && !path.is_empty() {
            let (path, alias) =
                path.split_once(" as ").map_or((&*path, None), |p| (p.0, Some(p.1)));
            let route: Route =
                path.trim_end_matches("::self").split("::").map(Into::into).collect();
            found.push((alias.unwrap_or(route.last().unwrap()).to_owned(), route));
        }
        if mark == "}" {
            prefixes.pop();
        }
        start = at + 1;
    }
    found
}

fn is_visibility(text: &str) -> bool {
    matches!(text.trim(), "" | "pub") || text.starts_with("pub(") && text.ends_with(") ")
}

/// A line of a long message can begin with "use" too.
fn is_tree(text: &str) -> bool {
    text.ends_with([';', '{'])
        && text.chars().all(|c| c.is_alphanumeric() || "_:{},;* ".contains(c))
}

/// It rests on rustfmt's layout. Unit tests may import anything.
fn parse(text: &str) -> Module {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let (mut module, mut code) = (Module::default(), String::new());
    while let Some(line) = lines.next() {
        match line.split_once("use ") {
            Some((visibility, tree)) if is_visibility(visibility) && is_tree(tree) => {
                let mut tree = tree.to_owned();
                while !tree.ends_with(';') {
                    tree.push_str(lines.next().unwrap());
                }
                match visibility {
                    "" => module.uses.extend(leaves(&tree).into_iter().map(|(_, route)| route)),
                    _ => module.exports.extend(leaves(&tree)),
                }
            }
            _ if line.contains("mod ") && line.ends_with(';') => {}
            _ => code.extend([line, "\n"]),
        }
    }
    for word in code.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)) {
        let route: Route = word.trim_end_matches(':').split("::").map(Into::into).collect();
        match module.exports.get(&route[0]) {
            Some(exported) => module.uses.push([exported, &route[1..]].concat()),
            None if route.len() > 1 => module.uses.push(route),
            None => {}
        }
    }
    module
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rs")
}

fn read(folder: &Path, route: &[String], modules: &mut BTreeMap<Route, Module>) {
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own = match name {
            "bin" | "tests" => continue,
            "lib" | "main" | "mod" => route.to_vec(),
            _ => [route, &[name.to_owned()]].concat(),
        };
        if path.is_dir() {
            read(&path, &own, modules);
        } else if is_rust(&path) {
            modules.insert(own, parse(&fs::read_to_string(&path).unwrap()));
        }
    }
}

/// The module that defines what `path` names in module `from`, if it is one of this crate's.
fn home(modules: &BTreeMap<Route, Module>, from: &[String], path: &[String]) -> Option<Route> {
    let mut at = from.to_vec();
    for (index, name) in path.iter().enumerate() {
        let child = [&at[..], std::slice::from_ref(name)].concat();
        let export = modules[&at].exports.get(name);
        let is_last = index + 1 == path.len();
        match name.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "self" => {}
            _ if modules.contains_key(&child) && !(is_last && export.is_some()) => at = child,
            _ if index == 0 => return None,
            _ => {
                let onward = export.map(|route| [route, &path[index + 1..]].concat());
                return onward.and_then(|route| home(modules, &at, &route)).or(Some(at));
            }
        }
    }
    Some(at)
}

/// The imports that are part of a circle among the files and folders of one folder.
fn circles(modules: &BTreeMap<Route, Module>) -> Vec<String> {
    let mut edges: BTreeMap<(Route, Route), String> = BTreeMap::new();
    for (from, module) in modules {
        for to in module.uses.iter().filter_map(|path| home(modules, from, path)) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let sibling = |route: &Route| route[..route.len().min(shared + 1)].to_vec();
            // A whole module that only hands things on is no more than a way to name them.
            if *from != to && !(to.len() == shared && modules[&to].uses.is_empty()) {
                let import = format!("{} uses {}", from.join("::"), to.join("::"));
                edges.insert((sibling(from), sibling(&to)), import);
            }
        }
    }
    // A folder is a node among its siblings, and its mod.rs is one among its children.
    let level = |(from, to): &(Route, Route)| from.len().max(to.len());
    let leads_back = |edge: &(Route, Route)| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![&edge.1]);
        while let Some(node) = open.pop() {
            let onward = edges.keys().filter(|next| next.0 == *node && level(next) == level(edge));
            open.extend(onward.map(|next| &next.1).filter(|to| seen.insert(*to)));
        }
        seen.contains(&edge.0)
    };
    edges.iter().filter(|(edge, _)| leads_back(edge)).map(|(_, import)| import.clone()).collect()
}

fn heaps(folder: &Path) -> Vec<PathBuf> {
    let entries = entries(folder);
    let is_heap = entries.iter().filter(|path| is_rust(path)).count() > MOST_LOOSE_FILES;
    let inner = entries.iter().flat_map(|path| heaps(path));
    inner.chain(is_heap.then(|| folder.to_owned())).collect()
}

#[test]
fn imports_run_one_way() {
    let in_crate = |root| {
        let mut modules = BTreeMap::new();
        read(Path::new(root), &[], &mut modules);
        circles(&modules).into_iter().map(move |import| format!("{root}: {import}\n"))
    };
    let circles: String = CRATES.into_iter().flat_map(in_crate).collect();
    assert!(circles.is_empty(), "these imports go round in circles:\n{circles}");
}

#[test]
fn no_folder_has_more_than_a_dozen_loose_files() {
    let heaps = ["src", "tests/it", "web/engine/src", "python/native"]
        .map(|root| heaps(Path::new(root)))
        .concat();
    assert!(heaps.is_empty(), "too many files in {heaps:?}");
}

#[test]
fn a_circle_is_found_through_groups_exports_and_folders() {
    let found = |c: &str| {
        let files = [
            ("", "mod a;\nmod b;\npub use crate::b::Thing as Other;"),
            ("a", "use crate::{\n    Other,\n    b::{self},\n};"),
            ("b", "mod c;\npub(crate) use self::c::Thing;"),
            ("b c", c),
        ];
        let route = |names: &str| names.split_whitespace().map(Into::into).collect();
        circles(&files.into_iter().map(|(names, text)| (route(names), parse(text))).collect())
    };
    assert!(found("/// See [`crate::a::f`].\npub struct Thing;").is_empty());
    assert_eq!(found("pub struct Thing(crate::a::Id);"), ["a uses b", "b::c uses a"]);
}
