//! The order of the modules that `lib.rs` documents.

use std::fs;
use std::path::Path;

const LAYERS: [&str; 5] = ["expected", "output", "diagnosis", "grading", "report"];

fn read_sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| read_sources(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn each_module_imports_only_earlier_ones() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let source = read_sources(&Path::new("src").join(layer));
        for import in source.lines().filter_map(|line| line.trim().strip_prefix("use crate::")) {
            let is_allowed = LAYERS[..=index].iter().any(|earlier| import.starts_with(earlier));
            assert!(is_allowed, "{layer} imports {import}");
        }
    }
}
