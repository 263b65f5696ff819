//! An evening's folder as web pages: the game master's screen, and a board for the players.
//!
//! A page is a function of the folder's files and of the question in its address. The browser holds a stream open,
//! and is sent the whole page again whenever the files change or the odds are refined. The server keeps nothing
//! that the files do not, apart from recent answers and the telling of the last roll.

mod address;
mod assets;
mod cache;
mod guard;
mod live;
mod pages;
mod question;
mod routes;
mod site;
mod templates;
mod views;
mod visit;

use std::io::{self, ErrorKind};
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;

use crate::{Error, Result};
pub use address::{Code, Reach};
use site::Site;

/// A server that has its port, and has not begun to answer.
pub struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

impl Server {
    /// Port 0 stands for any that is free.
    pub fn bind(folder: &Path, reach: Reach, port: u16) -> Result<Self> {
        let listener = TcpListener::bind((reach.listens_on(), port)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                Error::input(format!("port {port} is in use; choose another, or 0 for any"))
            }
            _ => Error::input(format!("cannot listen on port {port}: {error}; choose another, or 0 for any")),
        })?;
        let port = listener.local_addr().map_err(failure)?.port();
        Ok(Self { listener, site: Arc::new(Site::new(folder, reach, port)?) })
    }

    pub fn game_masters_link(&self) -> String {
        format!("http://127.0.0.1:{}/?token={}", self.site.port, self.site.token)
    }

    pub fn players_link(&self) -> String {
        self.site.players_link()
    }

    /// The QR code of the players' link, if other machines can follow it.
    pub fn code(&self) -> Option<Code> {
        self.site.code()
    }

    /// Answers until the process is ended. Every action is saved before it is confirmed, so that may be at any time.
    pub fn run(self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
        let serve = async {
            self.listener.set_nonblocking(true)?;
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Otherwise a small page may wait 40 ms for the browser to acknowledge its headers.
            let listener =
                axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
            tokio::spawn(live::watch(self.site.clone()));
            axum::serve(listener, routes::router(self.site)).await
        };
        runtime.and_then(|runtime| runtime.block_on(serve)).map_err(failure)
    }
}

fn failure(error: io::Error) -> Error {
    Error::failure(format!("cannot serve the pages: {error}"))
}
