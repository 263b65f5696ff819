//! Numbers as people type them and as spreadsheets save them.

/// `text` with every kind of dash as `-`, full-width forms as ASCII, and no outer spaces.
pub fn plain(text: &str) -> String {
    let ascii = |c: char| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' => '-',
        '\u{2044}' | '\u{2215}' => '/',
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.trim().chars().map(ascii).collect()
}

/// A whole number: `-2`, `−2`, `+2`, `11.0`, `11,0`.
pub fn whole(text: &str) -> Result<i64, String> {
    if let Ok(whole) = plain(text).parse() {
        return Ok(whole);
    }
    let number = real(text)?;
    if number.fract() != 0.0 {
        Err(format!("`{}` is not a whole number; round it", text.trim()))
    } else if number.abs() > 2_f64.powi(53) {
        Err(format!("`{}` is too large; use a smaller number", text.trim()))
    } else {
        Ok(number as i64)
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn real(text: &str) -> Result<f64, String> {
    let typed = plain(text);
    let digits = typed.strip_prefix(['-', '+']).unwrap_or(&typed).trim_start();
    if let Some([units, rest]) = three_places(digits, ',') {
        let text = text.trim();
        return Err(format!("`{text}` can be read in two ways; write {units}{rest} or {units}.{rest}"));
    }
    match digits.replace(',', ".").parse::<f64>() {
        Ok(size) if size.is_finite() && !digits.starts_with(['-', '+']) => {
            Ok(if typed.starts_with('-') { 0.0 - size } else { size })
        }
        _ => Err(no_number(text)),
    }
}

/// A number that may have a fraction: `1.5`, `3/2`, `1 1/2`, `1½`.
pub fn fraction(text: &str) -> Result<f64, String> {
    let typed = plain(text).replace('½', " 1/2").replace('¼', " 1/4").replace('¾', " 3/4");
    let Some((left, below)) = typed.split_once('/') else { return real(text) };
    let (units, above) = left.trim().rsplit_once(' ').unwrap_or(("0", left));
    let part = |digits: &str| digits.trim().parse::<u32>().map(f64::from);
    match (part(units), part(above), part(below)) {
        (Ok(units), Ok(above), Ok(below)) if below > 0.0 => Ok(units + above / below),
        _ => Err(no_number(text)),
    }
}

fn no_number(text: &str) -> String {
    format!("`{}` is not a number; write it like 7 or -2", text.trim())
}

/// A chance from 0 to 1: `0.25`, `25%`, `1/4`.
pub fn chance(text: &str) -> Result<f64, String> {
    let number = match plain(text).strip_suffix('%') {
        // Moving the point, unlike dividing, makes 1.1% the very number that 0.011 is.
        Some(percent) => real(percent).ok().and_then(|percent| format!("{percent}e-2").parse().ok()),
        None => fraction(text).ok(),
    };
    number.filter(|chance| (0.0..=1.0).contains(chance)).ok_or_else(|| {
        format!("`{}` is not a chance from 0 to 1; write it like 0.25, 25% or 1/4", text.trim())
    })
}

/// A number such as `2.5` or `2,5` as a whole number and the power of ten that divides it.
pub fn exactly(text: &str) -> Option<(u64, u64)> {
    let (whole, fraction) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
    if !whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit()) || whole.len() > 12 {
        return None;
    }
    let fraction = fraction[..fraction.len().min(12)].trim_end_matches('0');
    let scale = 10_u64.pow(fraction.len() as u32);
    Some((format!("{whole}{fraction}").parse::<i64>().ok()?.unsigned_abs(), scale))
}

/// The two parts of a number such as `2,125`, whose `mark` may stand before thousands or before a fraction.
pub fn three_places(text: &str, mark: char) -> Option<[&str; 2]> {
    let (first, last) = text.trim().split_once(mark)?;
    let are_digits = first.bytes().chain(last.bytes()).all(|byte| byte.is_ascii_digit());
    (are_digits && (1..=3).contains(&first.len()) && !first.starts_with('0') && last.len() == 3)
        .then_some([first, last])
}

/// `text` without the marks between its thousands, if it has well-formed ones. One point alone is a decimal point.
pub fn ungrouped(text: &str) -> String {
    let text = text.trim();
    let Some(mark) = text.chars().find(|c| ",. _'\u{a0}\u{202f}".contains(*c)) else { return text.into() };
    let (whole, fraction) = text.split_at(text.find(|c| c != mark && ",.".contains(c)).unwrap_or(text.len()));
    let groups: Vec<&str> = whole.split(mark).collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !whole.starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3)
        && three_places(text, '.').is_none();
    if is_grouped { groups.concat() + fraction } else { text.into() }
}
