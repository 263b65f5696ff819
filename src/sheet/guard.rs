//! The apostrophe that keeps a spreadsheet from running text as a formula.

use std::borrow::Cow;

/// Puts an apostrophe before text that a spreadsheet would take for a formula.
pub fn escape(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`escape`].
pub fn unescape(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text)
}

/// It looks past apostrophes, so that a name that already has one comes back with it.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let opens = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    opens && !text.parse().is_ok_and(f64::is_finite)
}
