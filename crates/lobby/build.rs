//! Sets `cfg(optimised)` unless `OPT_LEVEL` is 0. `grid_core::bits` explains why inlining needs it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
