//! The `Display` and `source` implementations of the error types.

use std::error::Error as _;
use std::io;

use crate::{Cycle, Error, InputError, Layout, NeverSettles};

/// A reporter that prints the chain of sources would otherwise print the cause twice.
#[test]
fn error_that_displays_its_cause_has_no_source() {
    let parse_error = "x".parse::<Layout>().unwrap_err();
    assert!(parse_error.source().is_none());

    let read_error = io::Error::other("access denied");
    let cases: [(Error, &str); 3] = [
        (InputError::Read { name: "a.txt".into(), error: read_error }.into(), "access denied"),
        (InputError::Parse { name: "a.txt".into(), error: parse_error }.into(), "found 'x'"),
        (NeverSettles(Cycle { start: 0, period: 2 }).into(), "never settle"),
    ];
    for (error, cause) in cases {
        assert!(error.to_string().contains(cause), "{error}");
        assert!(error.source().is_none(), "{error}");
    }
}
