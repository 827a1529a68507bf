//! The error of the public functions.

use search_core::input;

/// Why a game, an agent or a command could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file was refused. The command exits with status 1.
    #[error(transparent)]
    Input(#[from] input::Error),
    /// The request is wrong, as with an unknown agent or setting, or an agent that cannot play the
    /// game. The command exits with status 2.
    #[error("{0}")]
    Usage(String),
    /// The function given to [`Gameplan::stop_when`](crate::Gameplan::stop_when) said so.
    #[error("stopped before the end")]
    Stopped,
    /// Anything else, such as a file that cannot be written. The command exits with status 1.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Sorts the error of a command.
    pub(crate) fn of(error: anyhow::Error) -> Self {
        if let Some(usage) = error.downcast_ref::<clap::Error>() {
            let text = usage.to_string();
            return Self::Usage(text.trim_start_matches("error: ").trim_end().into());
        }
        let text = format!("{error:#}");
        let known = error.downcast_ref::<Self>().cloned();
        match known.or_else(|| Some(Self::Input(error.downcast().ok()?))) {
            Some(Self::Stopped) => Self::Stopped,
            Some(Self::Usage(_)) => Self::Usage(text),
            // With context around it, the file's error alone would say less.
            Some(Self::Input(cause)) if cause.to_string() == text => Self::Input(cause),
            _ => Self::Other(text),
        }
    }
}
