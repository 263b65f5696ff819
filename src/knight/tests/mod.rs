mod cells;
mod custom;
mod fields;
mod files;
mod generated;
mod markdown;
mod workbooks;

use super::{Knight, Roster};

/// The roster and its warnings.
fn read(name: &str, bytes: impl AsRef<[u8]>) -> (Roster, String) {
    let roster = Roster::from_bytes(name, bytes.as_ref(), None, &mut Vec::new());
    let text = String::from_utf8_lossy(bytes.as_ref());
    let roster = roster.unwrap_or_else(|fault| panic!("{fault}\n{text:.300}"));
    let warnings = roster.warnings().collect::<Vec<_>>().join("\n");
    (roster, warnings)
}

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    Roster::from_bytes(name, bytes.as_ref(), None, &mut Vec::new()).unwrap_err().to_string()
}

fn knight(text: &str) -> Knight {
    Knight::parse(text, "A").unwrap()
}

/// The two knights that the files in these tests hold.
fn pair() -> Roster {
    let leon = knight("name=Sir Léon,thac0=11,ac=-2,attacks=3/2,damage=1d8");
    Roster::new(vec![leon, knight("name=Wat,thac0=8,ac=3,attacks=2,damage=2d4")]).unwrap()
}
