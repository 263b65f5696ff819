//! The `tiltyard` command.

fn main() -> std::process::ExitCode {
    tiltyard::cli::main()
}
