//! A command line that the user typed.

use lens_protocol::problem::{Problem, ProblemKind};
use tokio::process::Command;

/// The line is split into words as a shell would, and nothing in it is expanded. Leading `NAME=value` words set
/// variables.
pub fn command(line: &str) -> Result<Command, Problem> {
    let invalid = |why: String| {
        Problem::new(ProblemKind::Input, "That is not a command")
            .cause(why)
            .remedy("Write a program and its arguments, as in a terminal.")
    };
    let words = shell_words::split(line).map_err(|error| invalid(error.to_string()))?;
    let (variables, words) = words.split_at(words.iter().take_while(|word| word.contains('=')).count());
    let (program, arguments) = words.split_first().ok_or_else(|| invalid("It names no program.".into()))?;
    let mut command = Command::new(program);
    command.args(arguments).envs(variables.iter().filter_map(|word| word.split_once('='))).kill_on_drop(true);
    Ok(command)
}

/// The program and its first argument. The rest, and any variables before it, may hold secrets.
pub fn name(line: &str) -> String {
    let words = shell_words::split(line).unwrap_or_default().into_iter().skip_while(|word| word.contains('='));
    words.take(2).take_while(|word| !word.starts_with('-')).collect::<Vec<_>>().join(" ")
}
