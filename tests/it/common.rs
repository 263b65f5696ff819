//! Running the binary.

use std::path::Path;
use std::process::Output;

/// Runs `tiltyard` in `folder`, with arguments as a shell would split them.
pub fn tiltyard(folder: &Path, arguments: &str) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_tiltyard"));
    command.current_dir(folder).args(shlex::split(arguments).unwrap()).output().unwrap()
}

/// What a command that must succeed prints.
pub fn printed(folder: &Path, arguments: &str) -> String {
    let output = tiltyard(folder, arguments);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What a command that must succeed prints with `--format json`.
pub fn json(folder: &Path, arguments: &str) -> serde_json::Value {
    serde_json::from_str(&printed(folder, &format!("{arguments} --format json"))).unwrap()
}

/// The complaint of a command that must be refused as bad input.
pub fn refusal(folder: &Path, arguments: &str) -> String {
    let output = tiltyard(folder, arguments);
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{arguments}: {complaint}");
    complaint
}
