use super::{knight, read, refusal};

const HEADER: &str = "| Name | Level | AC |\n|---|--:|---|\n";

#[test]
fn a_cell_is_the_text_that_a_note_shows() {
    for name in [
        "**Sir Odo**",
        "[[Odo of Orle|Sir Odo]]",
        "[[Odo\\|Sir Odo]]",
        "[Sir Odo](odo.md)",
        "![[odo.png]] Sir<br>Odo",
        "`Sir Odo`[^1]",
    ] {
        let text = format!(
            "---\ntags: [npc]\n---\n# The lists\n\n[[Tarn]]\n\n{HEADER}| {name} | _5_ | 2 [17] |\n\nHe is late."
        );
        for file in ["a.md", "standard input"] {
            let (roster, warnings) = read(file, &text);
            assert_eq!(
                (roster.knights(), warnings.as_str()),
                (&[knight("name=Sir Odo,level=5,ac=2")][..], ""),
                "{name}"
            );
        }
    }
}

#[test]
fn the_table_of_knights_is_found_among_others() {
    let (roster, warnings) =
        read("a.md", format!("| Name | Inn |\n|-|-|\n| Wat | Bell |\n\n{HEADER}| A | ~~4~~ 5 | 3 |"));
    assert_eq!(roster.knights(), [knight("level=5,ac=3")]);
    assert_eq!(warnings, "a.md: left out the struck-through text in row 7");
}

#[test]
fn a_row_that_the_parser_would_lose_is_refused() {
    assert!(refusal("a.md", format!("{HEADER}| A | 5 | 3 |\n\n| B | 5 | 3 |")).contains("row 5 is cut off"));
    assert!(refusal("a.md", format!("{HEADER}| A | 1 | 5 | 3 |")).contains("row 3 has more cells"));
    assert!(refusal("a.md", format!("\n{HEADER}| A | x | 3 |")).starts_with("a.md, row 4, column B (Level)"));
}
