use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use super::{knight, pair, read, refusal};
use crate::knight::Roster;

/// A sheet with its table at B3, and with numbers as numbers.
fn sheet<'a>(book: &'a mut Workbook, name: &str, table: &str) -> &'a mut Worksheet {
    let sheet = book.add_worksheet().set_name(name).unwrap();
    for (row, line) in (2..).zip(table.lines()) {
        for (column, cell) in (1..).zip(line.split(',')) {
            match cell.parse::<f64>() {
                Ok(number) => sheet.write(row, column, number).unwrap(),
                Err(_) => sheet.write(row, column, cell).unwrap(),
            };
        }
    }
    sheet
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn formulas_dates_and_far_corners_are_read() {
    let mut book = Workbook::new();
    sheet(&mut book, "Notes", "Name of the feast,Orle");
    let table = "name,thac0,ac,attacks,damage,hp\nSir Léon,11.000000000000002,-2\nWat,,3,2,2-8";
    let knights = sheet(&mut book, "Knights", table);
    let (date, format) = (
        |month, day| ExcelDateTime::from_ymd(2026, month, day).unwrap(),
        Format::new().set_num_format("d-mmm"),
    );
    knights.write_with_format(3, 4, date(3, 2), &format).unwrap();
    knights.write_with_format(3, 5, date(8, 1), &format).unwrap();
    knights.write(4, 2, Formula::new("=21-13").set_result("8")).unwrap();
    knights.write(1_048_575, 16_383, "stray").unwrap();
    let (roster, warnings) = read("a.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(roster, pair());
    for warning in ["column XFD", "column E (attacks)", "`2026-03-02` as 3/2", "`2026-08-01` as 1-8"] {
        assert!(warnings.contains(warning), "{warnings}");
    }
}

#[test]
fn a_format_counts_where_it_adds_to_the_meaning() {
    let mut book = Workbook::new();
    let knights = sheet(&mut book, "Knights", "name,level,ac,attacks,damage,mercy,hp\nA");
    let cells = [
        (7.0, "\"Lvl \"0"),
        (-2.0, "# ?/?"),
        (1.5, "# ?/?"),
        (3.0, "+0"),
        (0.125, "0.0"),
        (40.0, "0\" hp\""),
    ];
    for (column, (value, code)) in (2..).zip(cells) {
        knights.write_with_format(3, column, value, &Format::new().set_num_format(code)).unwrap();
    }
    let (roster, warnings) = read("a.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(roster.knights(), [knight("level=7,ac=-2,attacks=3/2,damage=3,mercy=0.125,hp=40")]);
    assert!(warnings.contains("`+3` as a flat 3") && warnings.lines().count() == 1, "{warnings}");
}

#[test]
fn a_merged_cell_fills_the_rows_and_columns_that_it_covers_but_adds_none() {
    let mut book = Workbook::new();
    let knights = sheet(&mut book, "Knights", "name,fc,honour\nA\nB");
    knights.merge_range(0, 1, 0, 3, "Knights", &Format::new()).unwrap();
    knights.merge_range(3, 2, 9, 3, "4", &Format::new()).unwrap();
    let (roster, _) = read("a.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(roster.knights(), ["fc=4,honour=4", "name=B,fc=4,honour=4"].map(knight));
}

#[test]
fn an_ods_cell_has_its_own_text_and_its_columns_format() {
    let cell = |attributes: &str, text: &str| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let table = |name: &str, row: &[String]| {
        let header = ["name", "mercy", "damage", "level"].map(|heading| cell("", heading)).concat();
        format!(
            r#"<table:table table:name="{name}" table:style-name="{name}"><table:table-row>{header}</table:table-row>
            <table:table-row table:number-rows-repeated="3"/><table:table-row>{}</table:table-row></table:table>"#,
            row.concat()
        )
    };
    let row = [
        cell("", "Odo<text:s/>&amp; <text:span>L&#233;on</text:span>"),
        cell(r#"office:value="0.25""#, "25.00%"),
        cell(r#"office:date-value="2013-02-01""#, "02/13"),
        cell(r#"office:value="5""#, "5.00"),
    ];
    let hidden =
        r#"<style:style style:name="Old"><style:table-properties table:display="false"/></style:style>"#;
    let content = [hidden.to_owned(), table("Old", &[cell("", "Wat")]), table("New", &row)].concat();
    let (roster, _) = read("a.ods", archive(&[("content.xml", &content)]));
    assert_eq!(roster.knights(), [knight("name=Odo & Léon,mercy=0.25,damage=2-13,level=5")]);
    assert_eq!(roster.knights()[0].origin(), "a.ods, sheet `New`, row 5 (Odo & Léon)");
}

#[test]
fn a_sheet_is_picked_by_its_header_or_by_name() {
    let mut book = Workbook::new();
    sheet(&mut book, "Spring", "name,fc\nA,1");
    sheet(&mut book, "Autumn", "name,fc\nA,2\nB,x");
    sheet(&mut book, "Old", "name,fc,honour\nA,3,3").set_hidden(true);
    let bytes = book.save_to_buffer().unwrap();
    let (roster, warnings) = read("a.xlsx", &bytes);
    assert_eq!(roster.knights(), [knight("fc=1")]);
    assert_eq!(warnings, "a.xlsx: read the sheet `Spring`, but there are knights on `Autumn` too");
    let pick = |name| {
        Roster::from_bytes("a.xlsx", &bytes, Some(name), &mut Vec::new()).map_err(|fault| fault.to_string())
    };
    assert_eq!(pick("old").unwrap().knights(), [knight("fc=3,honour=3")]);
    assert_eq!(
        pick("2").unwrap_err(),
        "a.xlsx, sheet `Autumn`, row 5, column C (fc): `x` is not a number; write it like 7 or -2"
    );
    assert!(pick("Autum").unwrap_err().ends_with("did you mean `Autumn`?"));
}

#[test]
fn a_small_file_that_unpacks_to_a_huge_one_is_refused() {
    let padded = archive(&[("xl/worksheets/sheet1.xml", &" ".repeat((16 << 20) + 1))]);
    assert!(padded.len() < 1 << 20 && refusal("a.xlsx", padded).contains("limit of 16 MB"));
    let repeated = r#"<table:table><table:table-row table:number-rows-repeated="90000">
        <table:table-cell table:number-columns-repeated="1000" office:value="1"/></table:table-row></table:table>"#;
    assert!(refusal("a.ods", archive(&[("content.xml", repeated)])).contains("more than 2,000,000 cells"));
}

#[test]
fn other_files_are_told_from_workbooks() {
    assert!(refusal("a.docx", archive(&[("word/document.xml", "")])).contains("save it again as XLSX"));
    assert!(refusal("a.xls", b"\xd0\xcf\x11\xe0").contains("old .xls"));
    assert_eq!(read("a.xlsx", "name,fc\nA,1").0.knights(), [knight("fc=1")]);
}
