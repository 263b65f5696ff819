//! What can go wrong.

/// The result of anything in Tiltyard that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question got no answer. The text says where the fault is and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A roster, a rule, an axis or some other input is at fault. Each fault has its own line.
    #[error("{0}")]
    Input(String),
    /// The input was good, but the work failed: a full disk, for one.
    #[error("{0}")]
    Failure(String),
    /// The work was cancelled.
    #[error("interrupted")]
    Interrupted,
    /// Whoever was reading the output has gone, as `head` does. Only the command gives this.
    #[doc(hidden)]
    #[error("the reader closed the pipe")]
    ClosedPipe,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    pub(crate) fn failure(message: impl Into<String>) -> Self {
        Self::Failure(message.into())
    }

    /// Reports all the faults at once, so that a file is mended in one go.
    pub(crate) fn unless_empty(faults: Vec<String>) -> Result<()> {
        if faults.is_empty() { Ok(()) } else { Err(Self::Input(faults.join("\n"))) }
    }
}
