//! Decoding of input bytes.

use grid_core::text::Source;

#[test]
fn byte_order_mark_selects_encoding_and_is_removed() {
    let cases: [(&[u8], &str); 9] = [
        (b"", ""),
        (b"L\xc3\xa9", "Lé"),
        (b"\xef\xbb\xbfL\xc3\xa9", "Lé"),
        (b"\xff\xfeL\0\xe9\0", "Lé"),
        (b"\xfe\xff\0L\0\xe9", "Lé"),
        (b"\xef\xbb\xbf\xef\xbb\xbfL", "\u{feff}L"),
        (b"\xef\xbb\xbfL\xff.", "L\u{fffd}."),
        (b"\xff\xfeL\0.", "L\u{fffd}"),
        (b"\xfe\xff\xd8\0\0L", "\u{fffd}L"),
    ];
    for (bytes, expected) in cases {
        assert_eq!(Source::read("input", bytes).unwrap().text(), expected, "{bytes:x?}");
    }
}
