use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::output::frame::{Datum, Kind};
use crate::sheet::guard;

fn written(format: Format, terminal: bool) -> String {
    let columns = [("=who", Kind::Text), ("ac", Kind::Whole), ("chance", Kind::Real), ("out", Kind::Flag)];
    let mut frame = Frame::new(columns).with_run(serde_json::json!({ "seed": 7 }));
    frame.push(["=SUM(A1)".into(), (-2i64).into(), (0.1 + 0.2).into(), true.into()]);
    frame.push(["a|b, *c*\u{9b}".into(), Datum::Null, f64::INFINITY.into(), false.into()]);
    let file = tempfile::NamedTempFile::new().unwrap();
    frame.write(format, Out::new(file.reopen().unwrap(), terminal)).unwrap();
    std::fs::read_to_string(file).unwrap()
}

#[test]
fn csv_guards_formulas_and_not_numbers() {
    let expected = "'=who,ac,chance,out\n'=SUM(A1),-2,0.30000000000000004,true\n\"a|b, *c*\u{9b}\",,,false\n";
    assert_eq!(written(Format::Csv, false), expected);
    assert_eq!(written(Format::Csv, true), expected.replace('\u{9b}', "\\u{9b}"));
    for formula in ["+A1", "-A1", "@x", "\tx", " =1", "-1+1", "-inf"] {
        assert_eq!(guard::escape(formula), format!("'{formula}"));
    }
    for plain in ["-200", "+150", "3/2", "'t Hooft", "a=b"] {
        assert_eq!(guard::escape(plain), plain);
    }
}

#[test]
fn json_has_run_and_typed_rows() {
    let expected = r#"{"run":{"seed":7},
"rows":[
{"=who":"=SUM(A1)","ac":-2,"chance":0.30000000000000004,"out":true},
{"=who":"a|b, *c*\u009b","ac":null,"chance":null,"out":false}
]}
"#;
    assert_eq!(written(Format::Json, false), expected);
}

#[test]
fn markdown_escapes_its_specials_and_tells_the_seed() {
    let expected = r"| =who | ac | chance | out |
| --- | ---: | ---: | --- |
| =SUM(A1) | -2 | 0.30000000000000004 | true |
| a\|b, \*c\*\\u{9b} |  |  | false |

Seed 7.
";
    assert_eq!(written(Format::Markdown, false), expected);
    assert_eq!(markdown::escape("win_any _x_ <b> <0.1% [a](b)"), r"win_any \_x\_ \<b\> <0.1% \[a\](b)");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_comes_back_from_csv(text in "['=+@ \t1a-]{0,5}") {
        let escaped = guard::escape(&text);
        prop_assert!(!escaped.starts_with(['=', '@', '\t']));
        prop_assert_eq!(guard::unescape(&escaped), &text);
    }
}
