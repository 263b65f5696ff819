//! How a report looks.

use super::typeset::Paper;
use crate::output::typeset::Fonts;

pub struct Style {
    pub title: Option<String>,
    pub paper: Paper,
    pub fonts: Fonts,
}
