//! A table as the bytes of a download.

use std::io::{self, Read, Seek};

use crate::output::export::Out;
use crate::{Error, Result};

/// What `write` writes. An export owns its writer, so the bytes go by way of a file that has no name.
pub fn in_memory(write: impl FnOnce(Out) -> io::Result<()>) -> Result<Vec<u8>> {
    let written = || {
        let (mut file, mut bytes) = (tempfile::tempfile()?, Vec::new());
        write(Out::new(file.try_clone()?, false))?;
        file.rewind()?;
        file.read_to_end(&mut bytes).map(|_| bytes)
    };
    written().map_err(|error| Error::failure(format!("cannot make the download: {error}")))
}
