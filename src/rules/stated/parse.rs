//! Reads an expression. `minijinja` parses it, and only whole-number arithmetic and logic are taken from its tree.

use minijinja::machinery::ast::{BinOpKind, CompareOpKind, Expr, UnaryOpKind};
use minijinja::machinery::parse_expr;

use super::formula::{Formula, Operator, Term};
use crate::dice::Expression;
use crate::knight::Birth;
use crate::words::{Worded, suggest};

const LONGEST: usize = 500;

const ALLOWED: &str =
    "use whole numbers, names, + - * //, brackets, comparisons, and, or, not, and `x if c else y`";

/// Each name that an expression may read, and what it stands for.
pub type Names = [(String, Term)];

pub fn formula(text: &str, names: &Names) -> Result<Formula, String> {
    if text.chars().count() > LONGEST {
        return Err(format!(
            "the expression is longer than {LONGEST} characters; split it over several rows"
        ));
    }
    // Word processors turn a minus into a dash, and people write the signs that they learnt at school.
    let signs = [("−", "-"), ("–", "-"), ("×", "*"), ("≥", ">="), ("≤", "<="), ("≠", "!=")];
    let plain = signs.iter().fold(text.to_lowercase(), |text, (typed, plain)| text.replace(typed, plain));
    let unsigned = without_plus_signs(&plain);
    let tree = parse_expr(&unsigned).map_err(|_| unreadable(&plain))?;
    convert(&tree, names)
}

/// `+1` as `1`, since the parser knows `+` only between two numbers.
fn without_plus_signs(text: &str) -> String {
    let is_sign = |at: usize| {
        let before = text[..at].trim_end();
        before.is_empty() || before.ends_with(['(', '<', '>', '=', '*']) || before.ends_with(" else")
    };
    text.char_indices()
        .filter(|&(at, letter)| letter != '+' || !is_sign(at))
        .map(|(_, letter)| letter)
        .collect()
}

fn unreadable(text: &str) -> String {
    let is_dice = |word: &str| word.contains('d') && Expression::parse(word).is_ok();
    let lone_equals =
        ["==", ">=", "<=", "!="].iter().fold(text.to_owned(), |text, sign| text.replace(sign, ""));
    let fix = if text.contains("=>") || text.contains("=<") {
        "write `>=` or `<=`"
    } else if lone_equals.contains('=') {
        "write `==` to compare two numbers"
    } else if text.contains(['&', '|']) {
        "write `and` and `or` in words"
    } else if text.split(|letter: char| !letter.is_alphanumeric()).any(is_dice) {
        "give the dice a name in `rolls`, and write that name here"
    } else if text.matches('(').count() != text.matches(')').count() {
        "close every bracket"
    } else {
        ALLOWED
    };
    format!("`{text}` cannot be read; {fix}")
}

fn convert(tree: &Expr<'_>, names: &Names) -> Result<Formula, String> {
    let part = |tree| convert(tree, names);
    Ok(match tree {
        Expr::Const(constant) => match (constant.value.as_i64(), constant.value.kind()) {
            (_, minijinja::value::ValueKind::Bool) => Formula::Constant(constant.value.is_true().into()),
            (Some(whole), _) if constant.value.is_integer() => Formula::Constant(whole),
            _ => {
                let fix = constant.value.as_str().and_then(birth_as_number).unwrap_or_else(|| ALLOWED.into());
                return Err(format!("`{}` is not a whole number; {fix}", constant.value));
            }
        },
        Expr::Var(name) => Formula::Read { term: term(name.id, names)?, of_foe: false },
        Expr::GetAttr(read) => match (&read.expr, term(read.name, names)?) {
            (Expr::Var(owner), Term::Round | Term::Number(_)) if owner.id == "foe" => {
                return Err(format!("`{0}` is the same for both knights; write `{0}` alone", read.name));
            }
            (Expr::Var(owner), term) if owner.id == "foe" => Formula::Read { term, of_foe: true },
            _ => {
                return Err(format!("only `foe` may come before a dot; write `{0}` or `foe.{0}`", read.name));
            }
        },
        Expr::UnaryOp(unary) => match unary.op {
            UnaryOpKind::Not => Formula::Not(part(&unary.expr)?.into()),
            UnaryOpKind::Neg => binary(Operator::Subtract, Formula::Constant(0), part(&unary.expr)?),
        },
        Expr::BinOp(two) => operation(two.op, part(&two.left)?, part(&two.right)?)?,
        Expr::Compare(chain) => {
            let (mut left, mut all) = (part(&chain.expr)?, Formula::Constant(1));
            for link in &chain.ops {
                let sign = match link.op {
                    CompareOpKind::Eq => BinOpKind::Eq,
                    CompareOpKind::Ne => BinOpKind::Ne,
                    CompareOpKind::Lt => BinOpKind::Lt,
                    CompareOpKind::Lte => BinOpKind::Lte,
                    CompareOpKind::Gt => BinOpKind::Gt,
                    CompareOpKind::Gte => BinOpKind::Gte,
                    CompareOpKind::In | CompareOpKind::NotIn => BinOpKind::In,
                };
                let right = part(&link.expr)?;
                all = binary(Operator::And, all, operation(sign, left, right.clone())?);
                left = right;
            }
            all
        }
        Expr::IfExpr(choice) => {
            let otherwise =
                choice.false_expr.as_ref().ok_or("an `if` needs its `else`; write `x if c else y`")?;
            Formula::If([part(&choice.test_expr)?, part(&choice.true_expr)?, part(otherwise)?].into())
        }
        Expr::Call(_) => {
            return Err("there are no functions; for the greater of two, write `a if a > b else b`".into());
        }
        Expr::List(_) => return Err("there are no lists; write `roll == 19 or roll == 20`".into()),
        _ => return Err(format!("this does more than compute; {ALLOWED}")),
    })
}

fn operation(sign: BinOpKind, left: Formula, right: Formula) -> Result<Formula, String> {
    let not = |formula: Formula| Formula::Not(formula.into());
    let is_bare_number = |formula: &Formula| matches!(formula, Formula::Constant(value) if *value > 1);
    Ok(match sign {
        BinOpKind::Add => binary(Operator::Add, left, right),
        BinOpKind::Sub => binary(Operator::Subtract, left, right),
        BinOpKind::Mul => binary(Operator::Multiply, left, right),
        BinOpKind::FloorDiv if right.value(&mut |_, _| None) == Ok(0) => {
            return Err("this divides by zero; divide by another number".into());
        }
        BinOpKind::FloorDiv => binary(Operator::Divide, left, right),
        BinOpKind::Eq => binary(Operator::Equal, left, right),
        BinOpKind::Ne => not(binary(Operator::Equal, left, right)),
        BinOpKind::Lt => binary(Operator::Less, left, right),
        BinOpKind::Gte => not(binary(Operator::Less, left, right)),
        BinOpKind::Gt => binary(Operator::Less, right, left),
        BinOpKind::Lte => not(binary(Operator::Less, right, left)),
        BinOpKind::ScOr if is_bare_number(&right) && matches!(left, Formula::Binary(Operator::Equal, _)) => {
            return Err(
                "a number alone after `or` always holds; write both in full, as `roll == 19 or roll == 20`"
                    .into(),
            );
        }
        BinOpKind::ScAnd => binary(Operator::And, left, right),
        BinOpKind::ScOr => binary(Operator::Or, left, right),
        BinOpKind::Div => return Err("`/` may leave a fraction; write `//`, which rounds down".into()),
        BinOpKind::Rem | BinOpKind::Pow | BinOpKind::Concat | BinOpKind::In => {
            return Err(format!("that sign is not known; {ALLOWED}"));
        }
    })
}

fn binary(operator: Operator, left: Formula, right: Formula) -> Formula {
    Formula::Binary(operator, [left, right].into())
}

fn term(name: &str, names: &Names) -> Result<Term, String> {
    let name = if name == "honor" { "honour" } else { name };
    names.iter().find(|(known, _)| known == name).map(|&(_, term)| term).ok_or_else(|| match name {
        "foe" => "`foe` needs a name after it, such as `foe.level`".into(),
        _ if Expression::parse(name).is_ok() => {
            format!("`{name}` is not known; give the dice a name in `rolls`, and write that name here")
        }
        _ => {
            let known = names.iter().map(|(known, _)| known.as_str());
            format!(
                "`{name}` is not known; {}",
                birth_as_number(name).unwrap_or_else(|| suggest(name, known))
            )
        }
    })
}

/// The cure for a birth that is written as a word.
fn birth_as_number(word: &str) -> Option<String> {
    let rank = Birth::ALL.iter().position(|birth| birth.word() == word)?;
    Some(format!("`birth` is a number, so write {rank} for {word}"))
}
