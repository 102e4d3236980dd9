//! Which parts of the source use which, read from the `crate::` and `super::` paths in it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{code_of, root, source_files};

/// A module's or an item's path from the crate's root.
type ItemPath = Vec<String>;

/// The modules, then the items, that the path or `use` tree at the start of `text` names.
fn expand(text: &str) -> (Vec<ItemPath>, &str) {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (inner, after) = expand(rest);
            paths.extend(inner);
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (paths, rest);
            }
        }
    }
    let length = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (name, rest) = text.split_at(length.unwrap_or(text.len()));
    let (tails, rest) = match rest.strip_prefix("::") {
        _ if name.is_empty() => (Vec::new(), rest),
        Some(tail) => expand(tail),
        None => (vec![Vec::new()], rest),
    };
    (tails.into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect(), rest)
}

fn module_of(file: &Path) -> ItemPath {
    let within = file.strip_prefix(root().join("src")).unwrap().with_extension("");
    within.iter().map(|part| part.to_string_lossy().into()).filter(|part| part != "mod").collect()
}

fn paths_used_by(file: &Path) -> Vec<ItemPath> {
    let (code, module) = (code_of(file), module_of(file));
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let written = starts
        .filter(|(at, _)| !code[..*at].ends_with("::") && !code[..*at].ends_with("(in "))
        .flat_map(|(at, _)| expand(&code[at..]).0);
    let absolute = |path: ItemPath| {
        let ups = path.iter().take_while(|part| *part == "super").count();
        match ups {
            0 => path[1..].to_vec(),
            _ => [&module[..module.len() - ups], &path[ups..]].concat(),
        }
    };
    written.map(absolute).collect()
}

/// The child module that each name which `folder` exports again comes from.
fn exports_of(folder: &str) -> BTreeMap<String, String> {
    let top = if folder.is_empty() { "lib.rs" } else { "mod.rs" };
    let code = code_of(&root().join("src").join(folder).join(top));
    let paths = code.match_indices("use ").flat_map(|(at, _)| expand(&code[at + 4..]).0);
    paths.map(|path| (path[path.len() - 1].clone(), path[0].clone())).collect()
}

/// For each child of `src/FOLDER`, the other children that it uses.
pub fn graph(folder: &str) -> BTreeMap<String, BTreeSet<String>> {
    let prefix: ItemPath = folder.split_terminator('/').map(String::from).collect();
    let exports = exports_of(folder);
    let child = |path: ItemPath| Some(path.strip_prefix(&prefix[..])?.first()?.clone());
    let mut graph = BTreeMap::<String, BTreeSet<String>>::new();
    for file in source_files(folder) {
        let Some(user) = child(module_of(&file)) else { continue };
        let used = paths_used_by(&file).into_iter().filter_map(child);
        let used = used.map(|name| exports.get(&name).cloned().unwrap_or(name));
        graph.entry(user.clone()).or_default().extend(used.filter(|name| *name != user));
    }
    graph
}

#[test]
fn a_use_tree_is_read_whole() {
    let (paths, rest) = expand("super::{a::{B, c::D as E},\n f,\n}; g");
    let paths: Vec<String> = paths.iter().map(|path| path.join(" ")).collect();
    assert_eq!(paths, ["super a B", "super a c D", "super f"]);
    assert_eq!(rest, "; g");
}
