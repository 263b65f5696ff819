//! Tips for the slips of someone who is new to a command line.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};

/// `fault`, with its likely cure if it is about a word that has no place.
pub fn with_tip(fault: clap::Error, command: &clap::Command) -> clap::Error {
    let about = |context| match fault.get(context) {
        Some(ContextValue::String(word)) if !word.starts_with('-') => Some(word.clone()),
        _ => None,
    };
    let word = match fault.kind() {
        ErrorKind::UnknownArgument => about(ContextKind::InvalidArg),
        // `odds` and `replay` take any second word for a subcommand, though they have only `match`.
        ErrorKind::ArgumentConflict => about(ContextKind::InvalidSubcommand).filter(|word| word != "match"),
        ErrorKind::InvalidSubcommand => about(ContextKind::InvalidSubcommand).filter(|word| is_file(word)),
        _ => None,
    };
    let Some(word) = word else { return fault };
    let tip = match fault.kind() {
        ErrorKind::InvalidSubcommand => {
            "a command goes before the roster, as in `tiltyard report knights.csv` or `tiltyard balance audit knights.csv`"
        }
        _ if is_file(&word) => {
            "this file needs a flag before it, such as --draw, --so-far, --bets or --roster"
        }
        _ => "put quotes round anything that has a space in it, as in \"Sir Odo\"",
    };
    let mut told = clap::Error::new(ErrorKind::UnknownArgument).with_cmd(command);
    told.insert(ContextKind::InvalidArg, ContextValue::String(word));
    told.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    if let Some(usage) = fault.get(ContextKind::Usage) {
        told.insert(ContextKind::Usage, usage.clone());
    }
    told
}

fn is_file(word: &str) -> bool {
    Path::new(word).is_file()
}
