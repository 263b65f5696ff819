//! `tiltyard report`, in a build that cannot make one.

use crate::{Error, Result};

/// Turn a roster into a printed programme (not in this build)
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        Err(Error::input("this build cannot make reports; build it with the `pdf` feature"))
    }
}
