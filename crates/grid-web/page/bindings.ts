// The exports of the Rust crate, which `cargo xtask web` generates.

export * from "../../../target/web/bindings/grid_web.js";
