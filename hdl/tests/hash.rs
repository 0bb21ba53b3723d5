//! What a design's hash covers.

#[path = "../build.rs"]
#[allow(dead_code, reason = "only Cargo runs its main")]
mod build;

use std::fs;

const FILES: [(&str, &str); 4] = [
    ("lib.rs", "//! Crate.\n#[cfg(test)]\nmod bench;\nmod other;\nmod uart;\n"),
    ("bench.rs", "fn drive() {}"),
    ("other.rs", "const GAME: u8 = 2;"),
    (
        "uart.rs",
        "/// Bits.\nconst BITS: u8 = 8; // a byte\n#[cfg(test)]\nmod tests { fn sends() {} }\n\
         bundle! { /** Wire. */ ready: Bit }",
    ),
];

fn logic_with(old: &str, new: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    assert!(FILES.iter().any(|(_, text)| text.contains(old)));
    for (name, text) in FILES {
        fs::write(folder.path().join(name), text.replace(old, new)).unwrap();
    }
    build::logic(&folder.path().join("lib.rs"), &["other"])
}

#[test]
fn it_covers_the_logic_and_not_tests_comments_layout_or_the_other_game() {
    let before = logic_with("", "");
    for word in ["Crate", "Bits", "byte", "Wire", "drive", "sends", "GAME"] {
        assert_eq!(logic_with(word, "edited"), before, "{word}");
    }
    assert_eq!(logic_with(" = 8", "\n    = 8"), before);
    for (old, new) in [("= 8", "= 9"), ("ready", "busy")] {
        assert_ne!(logic_with(old, new), before, "{old}");
    }
}
