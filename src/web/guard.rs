//! Who is let in: only requests for this machine, only from its own pages, and to the game master's pages only
//! with his token.

use std::sync::Arc;

use axum::extract::{Query, Request, State};
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::question::Question;
use super::site::Site;

/// A page may load only what this server gives it, and no other site may show it in a frame.
const POLICY: &str = "default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; \
                      base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Guards every route.
pub async fn own_pages_only(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let host = text(request.headers(), "host").unwrap_or_default();
    let mut response = if !site.reach.answers_to(host) {
        forbidden("Tiltyard does not answer to this name. Use the link that it printed.")
    } else if is_from_another_site(request.method(), request.headers(), host) {
        forbidden("Tiltyard does not answer other sites.")
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

/// Guards the game master's routes. The token is never put in a cookie, which a browser would also send to
/// every other server on this machine.
pub async fn game_master_only(State(site): State<Arc<Site>>, request: Request, next: Next) -> Response {
    let query = Query::<Question>::try_from_uri(request.uri());
    if query.is_ok_and(|question| is_same_secret(question.text("token"), &site.token)) {
        next.run(request).await
    } else {
        forbidden(
            "This is the game master's. Use the link that Tiltyard printed. The players' page is /players.",
        )
    }
}

/// A link on another site may be followed to a page, since that site then sees nothing of it.
fn is_from_another_site(method: &Method, headers: &HeaderMap, host: &str) -> bool {
    let follows_link = method == Method::GET && text(headers, "sec-fetch-dest") == Some("document");
    let is_foreign = matches!(text(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
    let has_other_origin =
        headers.get(header::ORIGIN).is_some_and(|origin| *origin != format!("http://{host}"));
    has_other_origin || (is_foreign && !follows_link)
}

/// Takes as long for a near miss as for a wild one.
fn is_same_secret(given: &str, secret: &str) -> bool {
    given.len() == secret.len()
        && given.bytes().zip(secret.bytes()).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

fn forbidden(why: &'static str) -> Response {
    (StatusCode::FORBIDDEN, why).into_response()
}
