//! The `a2a-lens` command line: the window's engine without the window.
//!
//! Names, outputs and exit codes follow the A2A project's CLI specification. Results go to stdout, and all else to
//! stderr.

mod args;
mod calls;
mod failure;
mod message;
mod printer;
mod recordings;
mod registry;
mod show;
mod text;

use std::process::ExitCode;

use args::{Cli, Command, ExportFormat, Format};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use lens_app::{Server, cannot_listen, serve_demo};
use lens_protocol::problem::Problem;

pub fn main() -> ExitCode {
    let parsed = Cli::command().try_get_matches().and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => return failure::report_usage(&error),
    };
    let format = cli.output;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().expect("the system has threads");
    let outcome = runtime.block_on(run(cli.command, format, &matches));
    // A name lookup that is still going on is no reason to wait.
    runtime.shutdown_background();
    outcome.unwrap_or_else(|problem| failure::report(&problem, format))
}

async fn run(command: Command, format: Format, matches: &ArgMatches) -> Result<ExitCode, Problem> {
    match command {
        Command::Card(command) => calls::card(command, format).await?,
        Command::Send(send) => calls::send(send, format, matches.subcommand_matches("send").unwrap_or(matches)).await?,
        Command::Task(command) => calls::task(command, format).await?,
        Command::Registry { location, search } => registry::list(&location, &search, format).await?,
        Command::Show { file, at } => show::show(&file, at, format)?,
        Command::Rerun { script, agent } => calls::rerun(script, agent, format).await?,
        Command::Diff { a, b } => return recordings::diff(&a, &b, format).map(|differs| u8::from(differs).into()),
        Command::Import { paths, record } => recordings::import(&paths, &record, format)?,
        Command::Export { file, format: ExportFormat::Har, out } => recordings::open(&file)?.export_har(&out)?,
        Command::Serve { script, listen, instant } => {
            recordings::serve(&script.file, script.from.as_deref(), listen.address(), instant).await?
        }
        Command::DemoServer(listen) => {
            let address = listen.address();
            listen_until_interrupted(async {
                serve_demo(address).await.map_err(|error| cannot_listen(address, error))
            })
            .await?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

async fn listen_until_interrupted(start: impl Future<Output = Result<Server, Problem>>) -> Result<(), Problem> {
    let interrupted = interruption();
    let server = start.await?;
    text::print(format!("Listening: {}\n", server.address()).as_bytes());
    interrupted.await;
    Ok(())
}

/// Resolves on SIGINT or SIGTERM, counting from this call.
#[cfg(unix)]
fn interruption() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};
    let [mut interrupt, mut terminate] =
        [SignalKind::interrupt(), SignalKind::terminate()].map(|kind| signal(kind).expect("these can be caught"));
    async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(not(unix))]
async fn interruption() {
    tokio::signal::ctrl_c().await.expect("Ctrl+C can be caught");
}
