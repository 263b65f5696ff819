//! Keeping open pages up to date.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tokio_stream::wrappers::ReceiverStream;

use super::pages::Page;
use super::question::Question;
use super::site::Site;
use super::visit::{LAST_PASS, Visit};

/// How often the folder is looked at, for what a command or a spreadsheet has changed.
const LOOK_EVERY: Duration = Duration::from_millis(200);

/// The pause after a first answer. The next pass takes every core, and the browser needs one to show that answer.
const TIME_TO_SHOW: Duration = Duration::from_millis(80);

type Sender = mpsc::Sender<Result<Event, Infallible>>;

pub async fn watch(site: Arc<Site>) {
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        if site.changes.receiver_count() > 0 {
            let site = site.clone();
            tokio::task::spawn_blocking(move || site.look()).await.ok();
        }
    }
}

/// Sends `page` after each pass, and starts again whenever the folder changes. `place` is held until the browser
/// hangs up.
pub fn stream(
    site: Arc<Site>,
    page: Page,
    question: Question,
    place: Option<OwnedSemaphorePermit>,
) -> Response {
    let (sender, receiver) = mpsc::channel(1);
    let mut changes = site.changes.subscribe();
    tokio::spawn(async move {
        let _place = place;
        loop {
            let answer = async {
                refine(&site, page, &question, &sender).await;
                std::future::pending::<()>().await;
            };
            tokio::select! {
                () = answer => {}
                _ = changes.changed() => {}
                () = sender.closed() => return,
            }
        }
    });
    Sse::new(ReceiverStream::new(receiver)).keep_alive(KeepAlive::default()).into_response()
}

async fn refine(site: &Arc<Site>, page: Page, question: &Question, sender: &Sender) {
    let mut sent = String::new();
    for pass in 0..=LAST_PASS {
        let work = move |visit: &Visit| Ok((page.html(visit)?, visit.is_rough()));
        let (html, is_rough) = match Visit::run(site.clone(), question.clone(), pass, work).await {
            Ok(answer) => answer,
            Err(error) => (page.failure(&error), false),
        };
        if html != sent && sender.send(Ok(Event::default().retry(LOOK_EVERY * 5).data(&html))).await.is_err()
        {
            return;
        }
        if !is_rough {
            return;
        }
        sent = html;
        if pass == 0 {
            tokio::time::sleep(TIME_TO_SHOW).await;
        }
    }
}
