//! Adapts a copy of a solution, so that it compiles under a fixed file name. Line numbers are preserved.

use itertools::Itertools;

use super::language::COPY_STEM;

/// Replaces the module header of `source`, or adds one, so that every declaration is exported.
pub fn rewrite_haskell(source: &str) -> String {
    let code = skip_haskell_comments(source);
    let start = source.len() - code.len();
    let mut body = code;
    if let ("module", mut rest) = split_haskell_token(code) {
        // An export list cannot contain this keyword. Without it, the compiler reports the header.
        while let (token, after) = split_haskell_token(skip_haskell_comments(rest))
            && !token.is_empty()
        {
            rest = after;
            if token == "where" {
                body = rest;
                break;
            }
        }
    }
    // The layout of the body depends on the column of its first token.
    let before_body = &source[..source.len() - body.len()];
    let line_number = before_body.matches('\n').count() + 1;
    let indentation = before_body.rsplit('\n').next().unwrap_or_default();
    let indentation = indentation.replace(|symbol| symbol != '\t', " ");
    format!(
        "{}\nmodule {COPY_STEM} where\n{{-# LINE {line_number} \"{COPY_STEM}.hs\" #-}}\n{indentation}{body}",
        &source[..start]
    )
}

/// Splits off an identifier, or else one character.
fn split_haskell_token(code: &str) -> (&str, &str) {
    let rest =
        code.trim_start_matches(|symbol: char| symbol.is_alphanumeric() || "_'".contains(symbol));
    code.split_at((code.len() - rest.len()).max(code.ceil_char_boundary(1)))
}

/// Skips white space, comments, pragmas and a `#!` line. An unclosed comment extends to the end.
fn skip_haskell_comments(mut code: &str) -> &str {
    let mut depth = 0;
    while let Some(symbol) = code.chars().next() {
        let length = if code.starts_with("{-") {
            depth += 1;
            2
        } else if depth > 0 && code.starts_with("-}") {
            depth -= 1;
            2
        } else if depth > 0 || symbol.is_whitespace() {
            symbol.len_utf8()
        } else if code.starts_with("--") || code.starts_with("#!") {
            code.find('\n').unwrap_or(code.len())
        } else {
            break;
        };
        code = &code[length..];
    }
    code
}

/// Blanks the modifier `public` of each type in `source`, which would tie it to a file name.
pub fn rewrite_java(source: &str) -> String {
    const MODIFIERS: [&str; 4] = ["abstract", "final", "sealed", "strictfp"];
    const TYPE_KEYWORDS: [&str; 4] = ["class", "enum", "interface", "record"];
    let mut parts = source.split("public");
    let first = parts.next().unwrap_or_default();
    let restore = |part: &str| {
        let keyword = part.split_whitespace().find(|word| !MODIFIERS.contains(word));
        let is_type = keyword.is_some_and(|word| TYPE_KEYWORDS.contains(&word));
        format!("{:6}{part}", if is_type { "" } else { "public" })
    };
    first.to_owned() + &parts.map(restore).join("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn haskell_header_is_replaced_and_the_body_keeps_its_line_and_column() {
        for (source, prefix, line_number, body) in [
            ("f = 1", "", 1, "f = 1"),
            ("modules = 1", "", 1, "modules = 1"),
            ("-- module A where\n  f = 1", "-- module A where\n  ", 2, "  f = 1"),
            (
                "{-# LANGUAGE X #-}\nmodule A.B (\n main -- where\n ) where\nf",
                "{-# LANGUAGE X #-}\n",
                4,
                "        \nf",
            ),
            (
                "{- {- é -} module -}module A (somewhere) where f",
                "{- {- é -} module -}",
                1,
                &format!("{:47}f", ""),
            ),
            ("module A (f\nf = 1", "", 1, "module A (f\nf = 1"),
            ("", "", 1, ""),
        ] {
            let header = format!(
                "module GradedSolution where\n{{-# LINE {line_number} \"GradedSolution.hs\" #-}}"
            );
            assert_eq!(rewrite_haskell(source), format!("{prefix}\n{header}\n{body}"));
        }
    }

    #[test]
    fn java_types_lose_public_and_members_keep_it() {
        assert_eq!(
            rewrite_java(
                "public final\nclass A { public String toString(); public static class B }"
            ),
            "       final\nclass A { public String toString(); public static class B }"
        );
    }
}
