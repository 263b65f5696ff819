//! The command line: arguments and progress, a file for each command.

mod destination;
