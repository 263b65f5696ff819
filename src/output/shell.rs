//! Writing a command so that it can be pasted into the user's shell.

/// `word` as one argument of a command, for the shells of the system that this was built for.
pub fn quoted(word: &str) -> String {
    if cfg!(windows) { for_windows(word) } else { for_unix(word) }
}

fn is_made_of(word: &str, signs: &str) -> bool {
    !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || signs.contains(letter))
}

/// Double quotes are used where they will do, since they mean the same on Windows.
fn for_unix(word: &str) -> String {
    // To zsh, a word that starts with `=` names a program.
    if is_made_of(word, "=,.:/%+-_") && !word.starts_with('=') {
        word.to_owned()
    } else if !word.contains(['"', '$', '`', '\\', '!']) {
        format!("\"{word}\"")
    } else {
        shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
    }
}

/// For both cmd and PowerShell. Only PowerShell has quotes that keep `$` and `` ` `` as they are.
fn for_windows(word: &str) -> String {
    // PowerShell reads a comma as making a list, and splits `-2..4` at its full stop.
    let is_split = word.starts_with('-') && word.contains(['.', ':']);
    if is_made_of(word, "=.:/\\%+-_") && !is_split {
        word.to_owned()
    } else if word.contains(['$', '`']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        // A backslash would escape the closing quote, unless it is doubled.
        let backslashes = &word[word.trim_end_matches('\\').len()..];
        format!("\"{}{backslashes}\"", word.replace('"', "\"\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_unix_shell_gives_each_word_back() {
        let words =
            ["a.ac=-2..4,6", "Sir Odo", "d'Arc", "", "$HOME", "`id`", "a\\", "\"Bold\"", "*", "~", "#1;(x)"];
        let script = format!("printf '%s\\n' {}", words.map(for_unix).join(" "));
        let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap().lines().collect::<Vec<_>>(), words);
    }

    #[test]
    fn windows_gets_double_quotes_and_bare_paths() {
        for (word, expected) in [
            (r"C:\lists\knights.csv", r"C:\lists\knights.csv"),
            ("Jeanne d'Arc", r#""Jeanne d'Arc""#),
            ("thac0=11,ac=1", r#""thac0=11,ac=1""#),
            ("-2..4", r#""-2..4""#),
            (r"My lists\", r#""My lists\\""#),
            (r#"Odo "Bold""#, r#""Odo ""Bold""""#),
            ("$5 d'Or", "'$5 d''Or'"),
        ] {
            assert_eq!(for_windows(word), expected);
        }
    }
}
