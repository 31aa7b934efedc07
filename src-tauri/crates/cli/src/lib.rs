//! The `a2a-lens` command line: the window's engine without the window.
//!
//! Names, outputs and exit codes follow the A2A project's CLI specification. Results go to stdout, and all else to
//! stderr.

mod args;
mod calls;
mod check;
mod describe;
mod failure;
mod listening;
mod message;
mod printer;
mod recordings;
mod registry;
mod show;
mod sign_in;
mod signals;
mod text;

use std::process::ExitCode;

pub use signals::interruption;

use args::{Cli, Command, Format};
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use lens_protocol::problem::Problem;

/// `page_template` is the web page that recordings are exported into.
pub fn main(page_template: &str) -> ExitCode {
    let parsed = Cli::command().try_get_matches().and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return failure::report_usage(&error),
    };
    let format = cli.output;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("the system has threads");
    let outcome = runtime.block_on(run(cli.command, format, &matches, page_template));
    // A name lookup that is still going on is no reason to wait.
    runtime.shutdown_background();
    outcome.unwrap_or_else(|problem| failure::report(&problem, format))
}

async fn run(command: Command, format: Format, matches: &ArgMatches, page_template: &str) -> Result<ExitCode, Problem> {
    match command {
        Command::Card(command) => {
            return calls::card(command, format).await.map(|is_verified| u8::from(!is_verified).into());
        }
        Command::Send(send) => calls::send(send, format, matches.subcommand_matches("send").unwrap_or(matches)).await?,
        Command::Task(command) => calls::task(command, format).await?,
        Command::Registry { location, search } => registry::list(&location, &search, format).await?,
        Command::Show { file, at } => show::show(&file, at, format)?,
        Command::Check(check) => {
            return check::check(check, format).await.map(|has_errors| u8::from(has_errors).into());
        }
        Command::Rerun { script, agent } => calls::rerun(script, agent, format).await?,
        Command::Diff { a, b } => return recordings::diff(&a, &b, format).map(|differs| u8::from(differs).into()),
        Command::Import { paths, record, keep_times } => recordings::import(&paths, &record, keep_times, format)?,
        Command::Export(export) => recordings::export(export, page_template).await?,
        Command::Serve { script, listen, instant } => listening::serve(&script, &listen, instant).await?,
        Command::Tap(tap) => listening::tap(tap).await?,
        Command::Run { record, command } => return listening::run(&record, &command).await,
        Command::DemoServer { listen, record } => listening::demo(&listen, record.as_deref()).await?,
    }
    Ok(ExitCode::SUCCESS)
}
