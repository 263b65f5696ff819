//! The style sheets, scripts, pictures and fonts, which are all inside the binary.

use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::output::report::Fonts;

const STYLE: &str = concat!(
    include_str!("assets/base.css"),
    include_str!("assets/arms.css"),
    include_str!("assets/lists.css"),
    include_str!("assets/pages.css"),
);

pub async fn file(Path(name): Path<String>) -> Response {
    let (kind, text) = match name.as_str() {
        "style.css" => ("text/css", STYLE),
        "live.js" => ("text/javascript", include_str!("assets/live.js")),
        "morph.js" => ("text/javascript", include_str!("assets/morph.js")),
        "crest.svg" => ("image/svg+xml", include_str!("assets/crest.svg")),
        "shield.svg" => ("image/svg+xml", include_str!("assets/shield.svg")),
        "regular.otf" => return font(400, false),
        "italic.otf" => return font(400, true),
        "semibold.otf" => return font(600, false),
        _ => return StatusCode::NOT_FOUND.into_response(),
    };
    ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text).into_response()
}

/// A face of the type that the printed report is set in.
fn font(weight: u16, is_italic: bool) -> Response {
    let headers = [(header::CONTENT_TYPE, "font/otf"), (header::CACHE_CONTROL, "max-age=86400")];
    Fonts::text_file(weight, is_italic)
        .map(|file| (headers, file))
        .ok_or(StatusCode::NOT_FOUND)
        .into_response()
}
