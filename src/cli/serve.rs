//! `tiltyard serve`.

use std::path::Path;

use crate::Result;
use crate::output::terminal;
use crate::web::{Reach, Server};

/// Run an evening in a browser, with a page for the players
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tiltyard serve
  tiltyard serve --share")]
pub struct Args {
    /// The port to listen on, or 0 for any that is free
    #[arg(long, default_value_t = 1278)]
    port: u16,
    /// Let phones on the local network open the players' page, and show its QR code
    #[arg(long)]
    share: bool,
    /// Do not open the game master's page in a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let reach = if self.share { Reach::network()? } else { Reach::ThisMachine };
        let server = Server::bind(Path::new("."), reach, self.port)?;
        terminal::print(&format!("{}\n{}\n", server.game_masters_link(), server.players_link()))?;
        for line in
            server.code().iter().flat_map(|code| code.text().lines().map(str::to_owned).collect::<Vec<_>>())
        {
            terminal::tell(&line);
        }
        terminal::tell(
            "The first link is the game master's alone, and the second is the players'. Ctrl-C stops.",
        );
        if !self.no_open && open::that_detached(server.game_masters_link()).is_err() {
            terminal::warn(["no browser could be opened; open the first link in yours".to_owned()]);
        }
        server.run()
    }
}
