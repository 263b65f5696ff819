use super::{knight, pair, read, refusal};
use crate::value::Value;

const CLEAN: &str = "name,thac0,ac,attacks,damage\nSir Léon,11,-2,3/2,1d8\nWat,8,3,2,2d4\n";

#[test]
fn text_reads_the_same_however_it_was_saved() {
    let semicolons = CLEAN.replace(',', ";");
    let texts = [
        CLEAN.to_owned(),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " ,\u{a0}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('é', "e\u{301}"),
        CLEAN.replace(",3/2", ", \"1,5\""),
        CLEAN.replace('\n', ",,\n,,\n\n,").replacen("name", ",name", 1),
        CLEAN.replace("Wat", "name,thac0,ac,attacks,damage\nWat"),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}{CLEAN}"),
        format!("```csv\n{CLEAN}```\n"),
        format!("sep=;\n{semicolons}"),
        format!("Spring, at Orle, in the rain, 1278\nName;the lists\n\n{semicolons}"),
        "Knight;THACO;Armour Class;#AT;Dmg\nSir Léon;11,0;−2;1,5;d8\nWat;8.0;+3;2/1;2-8".to_owned(),
        "NAME,THAC0,Armor class (AC),Attacks/round,Damage\nSir Léon,11,–2,1½,1-8\nWat,8,3,2,2D4 + 0".to_owned(),
        "| name | thac0 | ac | attacks | damage |\n|:--|--:|--:|-|-|\n|Sir Léon|11|-2|3/2|d8|\n|Wat|8|3|2|2d4|".to_owned(),
    ];
    for text in texts {
        assert_eq!(read("a.csv", &text), (pair(), String::new()), "{text}");
    }
    let (roster, _) = read("a.csv", "Name,Hit Points,Fighting Capability,Honor,Joust AC\nA,40,4,7,-1");
    assert_eq!(roster.knights(), [knight("hp=40,fc=4,honour=7,joust.ac=-1")]);
}

#[test]
fn every_encoding_reads_the_same() {
    for text in [format!("\u{feff}{CLEAN}"), CLEAN.to_owned()] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(read("a.txt", text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()).0, pair());
        }
    }
    let (roster, warnings) =
        read("a.csv", b"name,thac0,ac,attacks,damage\nSir L\xe9on,11,\x962,1\xbd,d8\nWat,8,3,2,2d4");
    assert_eq!(roster, pair());
    assert!(warnings.contains("Windows-1252"));
}

#[test]
fn an_old_encoding_is_told_by_its_letters() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
    let western = ["Þórr", "Ève", "Ælfþryð", "Seán Ó Súilleabháin", "“Red” Hal", "Žižka"]
        .map(|name| (name, WINDOWS_1252));
    for (name, encoding) in
        western.into_iter().chain([("Добрыня Никитич", WINDOWS_1251), ("武蔵坊弁慶と義経", SHIFT_JIS)])
    {
        let (roster, _) = read("a.csv", encoding.encode(&format!("name,fc\n{name},1\n")).0);
        assert_eq!(roster.knights()[0].name(), name);
    }
}

#[test]
fn toml_and_json_have_several_shapes() {
    let (leon, wat) = ("thac0=11\nac=-2\nattacks=1.5\ndamage='d8'", "THAC0=8\nAC=3\nattacks=2\ndamage='2d4'");
    let a = r#""thac0": 11, "ac": -2, "attacks": "3/2", "damage": "d8", "hp": null"#;
    let b = r#""thac0": 8.0, "ac": "3", "attacks": 2, "damage": "2-8""#;
    let list = format!(r#"{{"name": "Sir Léon", {a}}}, {{"name": "Wat", {b}}}"#);
    for (name, text) in [
        ("a.toml", format!("[[knight]]\nname='Sir Léon'\n{leon}\n[[knight]]\nname='Wat'\n{wat}")),
        ("a.toml", format!("[knights.'Sir Léon']\n{leon}\n[knights.Wat]\n{wat}")),
        ("a.toml", format!("['Sir Léon']\n{leon}\n[Wat]\n{wat}")),
        ("a.json", format!("[{list}]")),
        ("a.json", list.replace("}, {", "}\n{")),
        ("a.json", format!(r#"{{"knights": [{list}]}}"#)),
        ("a.json", format!(r#"{{"Sir Léon": {{{a}}}, "Wat": {{{b}}}}}"#)),
        ("a.json", format!(r#"{{"run": {{"knights": [{list}]}}, "rows": [{{"knight": "Wat"}}]}}"#)),
    ] {
        assert_eq!(read(name, &text), (pair(), String::new()), "{text}");
        assert_eq!(read("standard input", &text).0, pair(), "{text}");
    }
    let (roster, _) = read("a.toml", "[[knights]]\nname='A'\nsword.to_hit=1\nevents=['sword','melee']");
    assert_eq!(roster.knights(), [knight("sword.to_hit=1,events=sword+melee")]);
}

#[test]
fn what_is_ignored_is_named_once() {
    let text =
        "name,fc,Honuor,Horse,Notes\nOdo,4,1,Bayard,,lame\nWat,3,2,,owes 5 sp\n,,,,a footnote\nTotal,7";
    let (roster, warnings) = read("a.csv", text);
    assert_eq!(roster.knights(), [knight("name=Odo,fc=4"), knight("name=Wat,fc=3")]);
    let expected = "a.csv: ignored the column `Honuor`; did you mean `honour`?
a.csv: ignored the columns `Horse` and `Notes`
a.csv: ignored what has no heading, in column F
a.csv: ignored row 5, which holds totals";
    assert_eq!(warnings, expected);
}

#[test]
fn dates_give_back_what_was_typed() {
    let attacks =
        ["2-Mar", "3-Feb", "Mar-02", "02. Mrz", "03/02/2026", "3/2/26", "2026-03-02 00:00:00", "46083"];
    let damage =
        ["8-Jan", "1-Aug", "Jan 8, 2026", "08.01.2026", "01/08/2026", "1-8-26", "2026-08-01", "46030"];
    for (attacks, damage) in attacks.into_iter().zip(damage) {
        let text = CLEAN.replace("3/2,1d8", &format!("\"{attacks}\",\"{damage}\""));
        let (roster, warnings) = read("a.csv", &text);
        assert_eq!(roster, pair(), "{text}");
        assert!(warnings.contains(&format!("`{attacks}` as 3/2")), "{warnings}");
        assert!(warnings.contains(&format!("`{damage}` as 1-8")), "{warnings}");
    }
    for (date, dice) in [("Mar-18", "3d6"), ("2020-01-01", "1d20")] {
        let (roster, _) = read("a.csv", format!("name,damage\nOdo,{date}"));
        assert_eq!(roster.knights()[0].get("damage"), Some(Value::Text(dice.into())));
    }
}

#[test]
fn a_doubtful_date_is_never_guessed() {
    let faults =
        refusal("a.csv", "name,level,ac,attacks,damage\nOdo,1,2-Mar,01.05.2026,2018-03-01\nWat,1,1,7-Mar,");
    let faults: Vec<&str> = faults.lines().collect();
    assert!(faults.len() == 4 && faults.iter().all(|fault| fault.ends_with("as Text and type it again")));
    assert!(
        faults[1].contains("may have been 5/1 or 1.5") && faults[2].contains("may have been 1-3 or 3-18")
    );
}

#[test]
fn all_of_a_files_faults_are_shown_at_once() {
    let text = "Name,Level,AC,Sword HP\nOdo,31,x\n,3,2\nWat,#REF!,\nODO,1,1";
    let expected =
        "a.csv, column D (Sword HP): `Sword HP` would do nothing in the sword; `hp` counts in the melee
a.csv, row 2, column B (Level): `31` is out of range; use 0 to 30
a.csv, row 2, column C (AC): `x` is not a number; write it like 7 or -2
a.csv, row 3, column A (Name): the name is missing; fill it in, or delete the row
a.csv, row 4, column B (Level): its formula gives the error `#REF!`; mend the formula
a.csv, row 5 (ODO): the name is a duplicate of a.csv, row 2 (Odo); give each knight his own
a.csv, row 4 (Wat): `ac` is missing; give his Armour Class";
    assert_eq!(refusal("a.csv", text), expected);
}

#[test]
fn what_could_be_misread_is_refused() {
    for (name, text, fault) in [
        ("a.csv", "", "it is empty"),
        ("a.csv", "name,fc\n", "no knights under the header"),
        ("a.csv", "Odo;4\nWat;3", "no column is headed `name`; row 1 has `Odo` and `4`"),
        ("a.csv", "name,Odo,Wat\nfc,4,3\nhonour,1,2", "run down the side"),
        ("a.csv", "name,fc,notes\nOdo,4,\"lame\nWat,3,\n", "in row 2 is never closed"),
        ("a.csv", "name,attacks,hp\nOdo,1,5,40", "row 2: it has more cells than the header"),
        ("a.csv", "name,attacks,hp,notes\nOdo,1,5,40,lame", "row 2: it has more cells than the header"),
        ("a.csv", "name,AC,Armour Class\nOdo,1,2", "column C (Armour Class) gives `ac` too"),
        ("a.csv", "%PDF-1.7", "not text or a workbook"),
        ("a.json", r#"[{"name": "Odo", "fc": 1, "fc": 2}]"#, "entry 1, key `fc`: key `fc` gives `fc` too"),
        ("a.json", r#"["Odo"]"#, "entry 1 has no named fields"),
        ("a.json", "[{\n\"name\": Odo}]", "line 2"),
        ("a.toml", "[[knights]]\nname = Odo", "line 2"),
    ] {
        let refusal = refusal(name, text);
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn a_roster_holds_4096_knights() {
    let rows = |count| (0..count).fold("name,fc\n".to_owned(), |text, row| text + &format!("K{row},1\n"));
    assert_eq!(read("a.csv", rows(4096)).0.knights().len(), 4096);
    assert_eq!(refusal("a.csv", rows(4097)), "a.csv: it has 4,097 knights, and the limit is 4,096");
    for (name, row) in [("a.csv", "name\n"), ("a.toml", "[[knights]]\n"), ("a.json", r#"{"name": "A"}"#)] {
        assert!(refusal(name, row.repeat(20_000)).ends_with("far too many rows; the limit is 4,096 knights"));
    }
}
