//! Every address that the server answers.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Form, Multipart, Query, State};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Router, body::Bytes};

use super::pages::{Page, book, knights, play, print, rules, start, sweep};
use super::question::Question;
use super::site::Site;
use super::templates::quoted;
use super::visit::{LAST_PASS, Visit};
use super::{assets, guard, live};
use crate::output::label;
use crate::{Error, Result, evening};

type Shared = State<Arc<Site>>;

pub fn router(site: Arc<Site>) -> Router {
    let game_master = Page::GAME_MASTERS
        .into_iter()
        .fold(Router::new(), with_page)
        .route("/start", post(begin).layer(DefaultBodyLimit::max(start::MOST_MEGABYTES << 20)))
        .route("/undo", action(Visit::undo))
        .route("/result", action(play::result))
        .route("/correct", action(play::correct))
        .route("/roll", action(play::roll))
        .route("/challenge", action(play::challenge))
        .route("/melee", action(play::melee))
        .route("/withdraw", action(play::withdraw))
        .route("/knights/save", action(knights::save))
        .route("/book/bet", action(book::bet))
        .route("/book/terms", action(book::terms))
        .route("/rules/adopt", action(rules::adopt))
        .route("/report.pdf", download("application/pdf", print::report))
        .route("/handout.pdf", download("application/pdf", print::handout))
        .route("/next-knights.csv", download("text/csv; charset=utf-8", print::next_roster))
        .route("/sweep.parquet", download("application/vnd.apache.parquet", sweep::parquet))
        .route_layer(from_fn_with_state(site.clone(), guard::game_master_only));
    with_page(game_master, Page::Players)
        .route("/assets/{name}", get(assets::file))
        .layer(from_fn_with_state(site.clone(), guard::own_pages_only))
        .with_state(site)
}

/// Adds a page's first answer, and its stream of later ones.
fn with_page(router: Router<Arc<Site>>, page: Page) -> Router<Arc<Site>> {
    let first = move |State(site): Shared, Query(question): Query<Question>| async move {
        match Visit::run(site, question, 0, move |visit| page.html(visit)).await {
            Ok(html) => Html(html).into_response(),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, Html(page.failure(&error))).into_response(),
        }
    };
    let later = move |State(site): Shared, Query(question): Query<Question>| async move {
        match (page == Page::Players).then(|| site.players.clone().try_acquire_owned()).transpose() {
            Ok(place) => live::stream(site, page, question, place),
            Err(_) => (StatusCode::SERVICE_UNAVAILABLE, "Too many pages are open.").into_response(),
        }
    };
    router
        .route(page.path(), get(first))
        .route(&format!("/live{}", page.path().trim_end_matches('/')), get(later))
}

/// A form that changes the evening. The answer is a sentence that says what was done, or why nothing was.
fn action(act: fn(&Visit) -> Result<String>) -> MethodRouter<Arc<Site>> {
    post(move |State(site): Shared, Query(question): Query<Question>, Form(form): Form<Question>| {
        change(site, question.followed_by(form), act)
    })
}

async fn change(
    site: Arc<Site>,
    question: Question,
    act: impl FnOnce(&Visit) -> Result<String> + Send + 'static,
) -> Response {
    let work = |visit: &Visit| act(visit).inspect(|_| drop(visit.site.look()));
    Visit::run(site, question, 0, work).await.map_err(refusal).into_response()
}

/// The one form that may hold a file.
async fn begin(State(site): Shared, mut form: Multipart) -> Response {
    let (mut question, mut uploads) = (Question::default(), Vec::new());
    let read = async {
        while let Some(field) = form.next_field().await? {
            let name = field.name().unwrap_or_default().to_owned();
            match field.file_name().map(str::to_owned) {
                Some(file) => uploads.push(start::Upload {
                    field: name,
                    file,
                    bytes: field.bytes().await.map(Bytes::into)?,
                }),
                None => question.set(name, field.text().await?),
            }
        }
        Ok::<(), axum::extract::multipart::MultipartError>(())
    };
    match read.await {
        Ok(()) => change(site, question, move |visit| start::begin(visit, &uploads)).await,
        Err(error) if error.status() == StatusCode::PAYLOAD_TOO_LARGE => {
            let most = start::MOST_MEGABYTES;
            (error.status(), format!("An upload may be {most} MB at most. Keep only the sheet of knights."))
                .into_response()
        }
        Err(error) => error.into_response(),
    }
}

fn download(kind: &'static str, make: fn(&Visit) -> Result<Vec<u8>>) -> MethodRouter<Arc<Site>> {
    get(move |State(site): Shared, Query(question): Query<Question>| async move {
        let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, "attachment")];
        Visit::run(site, question, LAST_PASS, make).await.map(|bytes| (headers, bytes)).map_err(refusal)
    })
}

fn refusal(error: Error) -> (StatusCode, String) {
    match error {
        _ if evening::is_stale(&error) => {
            let why = "The evening changed before your click arrived, so nothing was done. Look again, and repeat it.";
            (StatusCode::CONFLICT, why.to_owned())
        }
        Error::Input(why) => (StatusCode::UNPROCESSABLE_ENTITY, quoted(&label::capital(&why))),
        _ => (StatusCode::INTERNAL_SERVER_ERROR, label::capital(&error.to_string())),
    }
}
