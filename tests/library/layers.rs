//! Holds the source to the order of folders in `docs/architecture.md`.

use std::{collections::BTreeSet, fs, path::Path};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The modules in each row of the page's table, from the top.
fn layers() -> Vec<Vec<String>> {
    let page = fs::read_to_string(Path::new(ROOT).join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| In `src/`")).skip(2);
    let modules = |row: &str| {
        let names = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        names.map(|name| name.trim_end_matches('/').trim_end_matches(".rs").into()).collect()
    };
    rows.take_while(|row| row.starts_with('|')).map(modules).collect()
}

/// The top-level modules that the code at `path` imports, apart from its tests.
fn imports(path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|file| imports(&file.unwrap().path()))
            .collect();
    }
    if path.ends_with("tests.rs") {
        return BTreeSet::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("mod tests {").next().unwrap();
    let statements = code.split("use crate::").skip(1).map(|rest| rest.split(';').next().unwrap());
    statements.flat_map(first_names).collect()
}

/// `a` and `d`, for `{a::{b, c}, d::e}`.
fn first_names(tree: &str) -> Vec<String> {
    let mut depth = 0;
    let branches = tree.strip_prefix('{').unwrap_or(tree).split(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        letter == ',' && depth == 0
    });
    let name = |branch: &str| branch.trim().split([':', '}']).next().unwrap().to_string();
    branches.map(name).filter(|name| !name.is_empty()).collect()
}

#[test]
fn each_folder_imports_only_from_those_above_it() {
    let mut allowed = BTreeSet::new();
    for layer in layers() {
        allowed.extend(layer.clone());
        for module in layer {
            let folder = Path::new(ROOT).join("src").join(&module);
            let mut used =
                imports(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
            assert!(module != "sim" || (used.contains("game") && !used.contains("exact")));
            used.retain(|name| !allowed.contains(name));
            assert!(used.is_empty(), "{module} imports {used:?}");
        }
    }
    // Only `lib.rs` and `main.rs` are not in the table.
    assert_eq!(allowed.len() + 2, fs::read_dir(Path::new(ROOT).join("src")).unwrap().count());
}
