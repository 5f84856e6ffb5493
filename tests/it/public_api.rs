//! Whatever is public is promised for good, so a change to it must show in a snapshot.

use std::collections::BTreeSet;
use std::path::Path;

use quote::ToTokens;
use syn::{Fields, ImplItem, Item, UseTree, Visibility};

fn items_in(file: &Path) -> Vec<Item> {
    syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap().items
}

fn items_under(path: &Path) -> Vec<Item> {
    match std::fs::read_dir(path) {
        Ok(files) => files.flat_map(|file| items_under(&file.unwrap().path())).collect(),
        Err(_) => items_in(&path.with_extension("rs")),
    }
}

fn text(tokens: impl ToTokens) -> String {
    let spaced = tokens.to_token_stream().to_string();
    let tight = [
        (" :: ", "::"),
        (" < ", "<"),
        (" >", ">"),
        (" (", "("),
        (" ,", ","),
        ("& ", "&"),
        (" :", ":"),
        ("# ", "#"),
        (",)", ")"),
    ];
    tight.iter().fold(spaced, |text, (wide, narrow)| text.replace(wide, narrow))
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// Each name that a `use` brings in, with the module that it comes from.
fn imports(tree: &UseTree, from: &Path) -> Vec<(String, std::path::PathBuf)> {
    match tree {
        UseTree::Path(path) if path.ident == "crate" || path.ident == "self" => {
            imports(&path.tree, from)
        }
        UseTree::Path(path) => imports(&path.tree, &from.join(path.ident.to_string())),
        UseTree::Group(group) => group.items.iter().flat_map(|tree| imports(tree, from)).collect(),
        UseTree::Name(name) => vec![(name.ident.to_string(), from.to_owned())],
        _ => panic!("public names are re-exported one by one, as they are"),
    }
}

/// The signatures that the item adds to the public name.
fn signatures(item: &Item, name: &str) -> Vec<String> {
    let promises = |attributes: &[syn::Attribute]| -> String {
        attributes.iter().filter(|attribute| !attribute.path().is_ident("doc")).map(text).collect()
    };
    let fields = |fields: &Fields| -> String {
        fields.iter().filter(|f| is_public(&f.vis)).map(text).collect()
    };
    match item {
        Item::Fn(function) if function.sig.ident == name && is_public(&function.vis) => {
            vec![text(&function.sig)]
        }
        Item::Struct(it) if it.ident == name && is_public(&it.vis) => {
            vec![format!("struct {}{}", promises(&it.attrs), fields(&it.fields))]
        }
        Item::Enum(it) if it.ident == name && is_public(&it.vis) => {
            let variants =
                it.variants.iter().map(|v| format!("variant {}{}", v.ident, text(&v.fields)));
            variants.chain([format!("enum {}", promises(&it.attrs))]).collect()
        }
        Item::Impl(block) if text(&block.self_ty) == name => match &block.trait_ {
            Some(implemented) => vec![format!("impl {}", text(&implemented.0))],
            None => (block.items.iter())
                .filter_map(|item| match item {
                    ImplItem::Fn(method) if is_public(&method.vis) => Some(text(&method.sig)),
                    _ => None,
                })
                .collect(),
        },
        _ => Vec::new(),
    }
}

fn module(name: &str, folder: &Path, file: &Path, api: &mut BTreeSet<String>) {
    for item in items_in(file) {
        match &item {
            Item::Mod(inner) if is_public(&inner.vis) && inner.ident != "internal" => {
                let folder = folder.join(inner.ident.to_string());
                let file = if folder.is_dir() {
                    folder.join("mod.rs")
                } else {
                    folder.with_extension("rs")
                };
                module(&format!("{name}::{}", inner.ident), &folder, &file, api);
            }
            Item::Use(export) if is_public(&export.vis) => {
                for (export, from) in imports(&export.tree, folder) {
                    let lines =
                        items_under(&from).into_iter().flat_map(|item| signatures(&item, &export));
                    api.extend(lines.map(|line| format!("{name}::{export}: {line}")));
                }
            }
            Item::Fn(function) if is_public(&function.vis) => {
                api.insert(format!("{name}::{}: {}", function.sig.ident, text(&function.sig)));
            }
            _ => {}
        }
    }
}

#[test]
fn public_api() {
    let mut api = BTreeSet::new();
    module("evenhand", Path::new("src"), Path::new("src/lib.rs"), &mut api);
    insta::assert_snapshot!(Vec::from_iter(api).join("\n"));
}

/// Fails to compile if a public type can no longer cross threads.
const _: () = {
    use evenhand::{Control, Error, Game, Rules, deal, odds};
    const fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Control, Error, Game, Rules, odds::Odds, odds::Options, deal::Draw, deal::Deals)>(
    );
};
