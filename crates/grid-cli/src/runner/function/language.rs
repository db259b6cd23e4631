//! The languages of `--grade`. Each is a row of [`LANGUAGES`], and a file in `drivers/`.

use std::path::Path;

use super::rewrite::{rewrite_haskell, rewrite_java};
use crate::save::has_extension;

/// The name of a compiled solution's copy, and of its module. Messages show the user's name instead.
pub const COPY_STEM: &str = "GradedSolution";

/// The name of a driver's copy, which identifies its lines in a stack trace.
pub const DRIVER_STEM: &str = "GraderDriver";

/// Commands run in a temporary directory. At the end of a word, `{source}` is the directory of the
/// solution, and `{function}` the function's name.
pub struct Language {
    pub name: &'static str,
    /// The first is that of the driver.
    pub extensions: &'static [&'static str],
    pub driver_source: &'static str,
    pub compiler: Option<Compiler>,
    /// Starts the driver, with a heap of at most 2 GiB.
    pub command: &'static [&'static str],
}

pub struct Compiler {
    /// Adapts the solution's source to the driver. The result is the file `rewritten/GradedSolution.*`.
    pub rewrite: fn(&str) -> String,
    pub command: &'static [&'static str],
}

pub const LANGUAGES: [Language; 4] = [
    Language {
        name: "Haskell",
        extensions: &["hs"],
        driver_source: include_str!("../../../drivers/Driver.hs"),
        compiler: Some(Compiler {
            rewrite: rewrite_haskell,
            command: &[
                "ghc",
                "-v0",
                "-w",
                "-O",
                "-i",
                "-i{source}",
                "-DFUNCTION={function}",
                "-with-rtsopts=-M2g",
                "-outputdir=objects",
                "-o",
                "driver.exe",
                "GraderDriver.hs",
                "rewritten/GradedSolution.hs",
            ],
        }),
        command: &["./driver.exe"],
    },
    Language {
        name: "JavaScript",
        extensions: &["mjs", "js", "cjs"],
        driver_source: include_str!("../../../drivers/driver.mjs"),
        compiler: None,
        command: &["node", "--no-warnings", "--max-old-space-size=2048", "GraderDriver.mjs"],
    },
    Language {
        name: "Python",
        extensions: &["py"],
        driver_source: include_str!("../../../drivers/driver.py"),
        compiler: None,
        // Windows has no `python3`. `-B` writes no bytecode beside the solution.
        command: &[if cfg!(windows) { "python" } else { "python3" }, "-B", "GraderDriver.py"],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        driver_source: include_str!("../../../drivers/Driver.java"),
        // Without `-UsePerfData`, a killed JVM leaves a file in the system's temporary directory.
        compiler: Some(Compiler {
            rewrite: rewrite_java,
            command: &[
                "javac",
                "-J-XX:-UsePerfData",
                "-J-XX:TieredStopAtLevel=1",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-sourcepath",
                "{source}",
                "-d",
                "classes",
                "GraderDriver.java",
                "rewritten/GradedSolution.java",
            ],
        }),
        command: &[
            "java",
            "-XX:-UsePerfData",
            "-XX:+UseSerialGC",
            "-Xmx2g",
            "-cp",
            "classes",
            "GraderDriver",
        ],
    },
];

pub fn find_language(path: &Path) -> Option<&'static Language> {
    LANGUAGES.iter().find(|language| language.extensions.iter().any(|it| has_extension(path, it)))
}
