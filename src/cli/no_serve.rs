//! `tiltyard serve`, in a build that has no pages.

use crate::{Error, Result};

/// Run an evening in a browser (not in this build)
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        Err(Error::input("this build cannot serve pages; build it with the `web` feature"))
    }
}
