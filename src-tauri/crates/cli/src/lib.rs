//! The `a2a-lens` command line: the window's engine without the window.
//!
//! Names, outputs and exit codes follow the A2A project's CLI specification. Results go to stdout, and all else to
//! stderr.

mod args;
mod calls;
mod failure;
mod message;
mod printer;
mod registry;
mod show;
mod text;

use std::net::SocketAddr;
use std::process::ExitCode;

use args::{Cli, Command, Format};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use lens_app::DemoServer;
use lens_protocol::problem::{Problem, ProblemKind};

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
    outcome.map_or_else(|problem| failure::report(&problem, format), |()| ExitCode::SUCCESS)
}

async fn run(command: Command, format: Format, matches: &ArgMatches) -> Result<(), Problem> {
    match command {
        Command::Card(command) => calls::card(command, format).await,
        Command::Send(send) => calls::send(send, format, matches.subcommand_matches("send").unwrap_or(matches)).await,
        Command::Task(command) => calls::task(command, format).await,
        Command::Registry { location, search } => registry::list(&location, &search, format).await,
        Command::Show { file, at } => show::show(&file, at, format),
        Command::DemoServer { host, port } => demo_server((host, port).into()).await,
    }
}

async fn demo_server(address: SocketAddr) -> Result<(), Problem> {
    let interrupted = interruption();
    let server = DemoServer::start(address).await.map_err(|error| {
        Problem::new(ProblemKind::Storage, format!("Could not listen on {address}"))
            .cause(error)
            .remedy("Choose another --port.")
    })?;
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
