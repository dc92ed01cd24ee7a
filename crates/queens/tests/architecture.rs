//! Holds the source of the whole workspace to the rules in `docs/development.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{ImplItem, Item, UseTree, Visibility};

/// The library's modules, from the top layer down.
const LAYERS: [&[&str]; 6] = [
    &[
        "bits",
        "board",
        "error",
        "exact_count",
        "kernel",
        "knuth",
        "machine",
        "problem",
        "random",
        "message",
        "words",
        "work",
    ],
    &["check"],
    &["backtrack", "count", "estimate", "pieces", "search", "textbook"],
    &["route"],
    &["engine", "run"],
    &["notation"],
];
const CRATES: [&str; 6] =
    ["queens", "queens-cli", "queens-judge", "queens-gpu", "queens-py", "queens-web"];
const MACROS: [&str; 2] = ["invalid", "too_large"];
const LINE_WIDTH: usize = 100;

/// A path from the crate's root, such as `["board", "size"]`.
type ItemPath = Vec<String>;
/// What each module uses.
type Graph = BTreeMap<ItemPath, BTreeSet<ItemPath>>;

/// What one file holds and names.
#[derive(Default)]
struct Module {
    path: ItemPath,
    children: Vec<String>,
    /// Every path that it imports or spells out, from the crate's root.
    uses: Vec<ItemPath>,
    /// Where each name that it passes on comes from. To pass a name on is not to use it.
    reexports: BTreeMap<String, ItemPath>,
    /// Methods need no import, so those of `Problem` and `Board` are followed by their names.
    methods: Vec<(String, String)>,
    calls: Vec<(String, String)>,
}

impl Module {
    fn parse(path: ItemPath, file: &Path) -> Self {
        let syntax = syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap();
        let mut module = Self { path, ..Self::default() };
        for item in &syntax.items {
            if let Item::Mod(item) = item {
                module.children.push(item.ident.to_string());
            }
        }
        module.visit_file(&syntax);
        module
    }

    /// None for a path into another crate.
    fn absolute(&self, path: &[String]) -> Option<ItemPath> {
        match path[0].as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => Some([&self.path[..self.path.len().checked_sub(1)?], &path[1..]].concat()),
            _ if self.children.contains(&path[0]) => Some([&self.path, path].concat()),
            _ => None,
        }
    }
}

fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<ItemPath> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![with(&name.ident)],
        UseTree::Rename(rename) => vec![with(&rename.ident)],
        UseTree::Glob(_) => vec![prefix.to_vec()],
        UseTree::Group(group) => group.items.iter().flat_map(|it| leaves(it, prefix)).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for leaf in leaves(&item.tree, &[]) {
            let Some(path) = self.absolute(&leaf) else { continue };
            if matches!(item.vis, Visibility::Inherited) {
                self.uses.push(path);
            } else {
                self.reexports.insert(leaf[leaf.len() - 1].clone(), path);
            }
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Vec<_> = path.segments.iter().map(|it| it.ident.to_string()).collect();
        if names.len() > 1 {
            self.uses.extend(self.absolute(&names));
        }
        visit::visit_path(self, path);
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if let syn::Type::Path(owner) = &*item.self_ty
            && let Some(owner) = owner.path.get_ident()
            && item.trait_.is_none()
        {
            for member in &item.items {
                let ImplItem::Fn(method) = member else { continue };
                self.methods.push((owner.to_string().to_lowercase(), method.sig.ident.to_string()));
            }
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        let receiver = match &*call.receiver {
            syn::Expr::Path(variable) => variable.path.get_ident(),
            syn::Expr::Field(syn::ExprField { member: syn::Member::Named(name), .. }) => Some(name),
            _ => None,
        };
        if let Some(receiver) = receiver.filter(|&name| name == "problem" || name == "board") {
            self.calls.push((receiver.to_string(), call.method.to_string()));
        }
        visit::visit_expr_method_call(self, call);
    }
}

fn files_under(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path, extension));
        } else if path.extension().is_some_and(|it| it == extension) {
            files.push(path);
        }
    }
    files
}

/// Tests run in the library's folder.
fn folder_of(name: &str) -> PathBuf {
    Path::new("..").join(name)
}

fn modules_of(name: &str) -> BTreeMap<ItemPath, Module> {
    let source = folder_of(name).join("src");
    let mut modules = BTreeMap::new();
    for file in files_under(&source, "rs") {
        let stem = file.strip_prefix(&source).unwrap().with_extension("");
        let mut path: Vec<_> = stem.iter().map(|it| it.to_str().unwrap().to_owned()).collect();
        path.pop_if(|last| ["mod", "lib", "main"].contains(&last.as_str()));
        modules.insert(path.clone(), Module::parse(path, &file));
    }
    modules
}

/// The module in which the item at a path is written.
fn home(modules: &BTreeMap<ItemPath, Module>, path: &[String]) -> ItemPath {
    let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth])).unwrap();
    // A macro is named from the crate's root, wherever it is written.
    if depth == 0 && path.first().is_some_and(|name| MACROS.contains(&name.as_str())) {
        return vec!["error".to_owned()];
    }
    let module = &modules[&path[..depth]];
    match path.get(depth).and_then(|name| module.reexports.get(name)) {
        Some(source) => home(modules, source),
        None => module.path.clone(),
    }
}

fn dependencies(name: &str) -> Graph {
    let modules = modules_of(name);
    let uses_of = |module: &Module| {
        let imported = module.uses.iter().map(|path| home(&modules, path));
        let is_called = |other: &&Module| other.methods.iter().any(|it| module.calls.contains(it));
        let called = modules.values().filter(is_called).map(|other| other.path.clone());
        imported.chain(called).filter(|path| *path != module.path).collect()
    };
    modules.values().map(|module| (module.path.clone(), uses_of(module))).collect()
}

/// The same graph, with everything under a top-level module as one.
fn by_top_module(graph: &Graph) -> Graph {
    let top = |path: &ItemPath| path[..path.len().min(1)].to_vec();
    let mut coarse = Graph::new();
    for (user, used) in graph {
        let others = used.iter().map(top).filter(|used| *used != top(user));
        coarse.entry(top(user)).or_default().extend(others);
    }
    coarse
}

/// Takes away modules that use nothing, or that nothing uses, until only cycles are left.
fn cycles(mut graph: Graph) -> Graph {
    loop {
        let before = graph.clone();
        graph.retain(|module, used| {
            !used.is_empty() && before.values().any(|it| it.contains(module))
        });
        for used in graph.values_mut() {
            used.retain(|module| before.contains_key(module));
        }
        if graph == before {
            return graph;
        }
    }
}

#[test]
fn no_module_uses_a_layer_below_its_own() {
    let layer = |path: &ItemPath| {
        let Some(top) = path.first() else { return LAYERS.len() };
        let layer = LAYERS.iter().position(|layer| layer.contains(&top.as_str()));
        layer.unwrap_or_else(|| panic!("give `{top}` a layer, here and in docs/development.md"))
    };
    let graph = dependencies("queens");
    assert!(graph.values().flatten().count() > 200, "the imports were not followed");
    for (user, used) in &graph {
        for used in used {
            assert!(layer(used) <= layer(user), "{} uses {}", user.join("::"), used.join("::"));
        }
    }
}

#[test]
fn no_modules_form_a_cycle() {
    for name in CRATES {
        let graph = dependencies(name);
        assert_eq!(cycles(by_top_module(&graph)), Graph::new(), "in {name}");
        assert_eq!(cycles(graph), Graph::new(), "in {name}");
    }
}

/// The formatter leaves comments, strings and macros as they are.
#[test]
fn no_line_is_too_wide() {
    let all = |extension| files_under(Path::new(".."), extension);
    for file in [all("rs"), all("wgsl")].concat() {
        for (line, number) in fs::read_to_string(&file).unwrap().lines().zip(1..) {
            assert!(line.chars().count() <= LINE_WIDTH, "{}:{number}", file.display());
        }
    }
}

#[test]
fn the_libraries_name_settings_and_never_flags() {
    let sources = ["queens", "queens-gpu"].map(|it| files_under(&folder_of(it).join("src"), "rs"));
    for file in sources.concat() {
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let is_flag = |rest: &str| rest.starts_with(|mark: char| mark.is_ascii_lowercase());
            assert!(!line.split("--").skip(1).any(is_flag), "{}: {line}", file.display());
        }
    }
}

#[test]
fn the_judge_knows_no_process_file_clock_or_terminal() {
    for file in files_under(&folder_of("queens-judge").join("src"), "rs") {
        let text = fs::read_to_string(&file).unwrap();
        for name in ["std::process", "std::fs", "std::io", "std::env", "Instant", "println!"] {
            assert!(!text.contains(name), "{} uses {name}", file.display());
        }
    }
}
