//! The commands and their flags. The doc comments are the help text.

mod calls;

use std::ffi::OsString;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

pub use calls::*;
use clap::{ArgAction, Args, Parser, Subcommand, ValueEnum};

pub const OUTPUT_VARIABLE: &str = "A2ACLI_OUTPUT";

/// Talk to A2A agents, record what is said, and read recordings.
#[derive(Parser)]
#[command(name = "a2a-lens", version, disable_version_flag = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How to print results
    #[arg(short, long, global = true, value_enum, default_value = "text", env = OUTPUT_VARIABLE)]
    pub output: Format,
    /// Print the version
    #[arg(short, long, short_alias = 'V', action = ArgAction::Version)]
    version: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Subcommand)]
pub enum Command {
    /// Read an agent's card
    #[command(subcommand)]
    Card(CardCommand),
    /// Send a message, and wait until its task ends or needs you
    Send(Send),
    /// Work with an agent's tasks
    #[command(subcommand)]
    Task(TaskCommand),
    /// List the agents in a registry
    Registry {
        /// A URL, a file or a folder that lists cards
        location: String,
        /// Words to find in names, descriptions, skills and tags; tag:NAME for a whole tag
        #[arg(long, value_name = "WORDS", default_value = "", hide_default_value = true)]
        search: String,
    },
    /// Print what a recording holds
    Show {
        file: PathBuf,
        /// Print what was known at this frame, not at the end
        #[arg(long, value_name = "POSITION")]
        at: Option<u32>,
    },
    /// Print the findings for a file, or probe an agent, which creates tasks there; exit 1 on an error
    #[command(mut_arg("agent_card", |card| card.required_unless_present("file")))]
    Check(Check),
    /// Send a recording's messages again, to the same agent or another
    #[command(mut_arg("record", |record| record.required(true)))]
    Rerun {
        #[command(flatten)]
        script: Script,
        #[command(flatten)]
        agent: Agent,
    },
    /// Print how two recordings differ, and exit 1 if they do
    Diff { a: PathBuf, b: PathBuf },
    /// Make a new recording from HAR files, saved streams, JSON Lines of events and other recordings
    Import {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// The recording to create
        #[arg(long, value_name = "FILE")]
        record: PathBuf,
        /// Leave every time as it is, even where a clock puts an effect before its cause
        #[arg(long)]
        keep_times: bool,
    },
    /// Write a recording as a web page, a diagram, or in another tool's format
    Export(Export),
    /// Stand in front of an agent, and record the calls to it
    Tap(Tap),
    /// Run a program, and record the A2A calls that it makes
    Run {
        /// Create this recording, or add to it
        #[arg(long, value_name = "FILE")]
        record: PathBuf,
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<OsString>,
    },
    /// Serve a recording as a stand-in for the agent that it recorded
    Serve {
        #[command(flatten)]
        script: Script,
        #[command(flatten)]
        listen: Listen,
        /// Answer at once, not at the recorded pace
        #[arg(long)]
        instant: bool,
    },
    /// Serve the team of scripted demo agents; the lead is at the port
    DemoServer {
        #[command(flatten)]
        listen: Listen,
        /// Record the calls to the lead and within the team
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    Html,
    Har,
    Mermaid,
    Otlp,
}

#[derive(Args)]
pub struct Check {
    /// A recording, a card, a HAR file or a saved stream
    pub file: Option<PathBuf>,
    /// The message to send to the agent, in place of a harmless greeting
    #[arg(long, conflicts_with = "file")]
    pub text: Option<String>,
    #[command(flatten)]
    pub agent: Agent,
}

#[derive(Args)]
pub struct Export {
    pub file: PathBuf,
    #[arg(long, value_enum)]
    pub format: ExportFormat,
    /// A file, or - for stdout; for otlp, also a collector's URL
    #[arg(long, value_name = "PATH")]
    pub out: PathBuf,
    /// For html: include every frame and its headers
    #[arg(long)]
    pub with_frames: bool,
    /// For html: include the notes and bookmarks
    #[arg(long)]
    pub with_notes: bool,
    /// For mermaid: the agent graph, not the sequence diagram
    #[arg(long)]
    pub graph: bool,
}

#[derive(Args)]
pub struct Tap {
    /// The agent's address
    #[arg(long, value_name = "URL")]
    pub upstream: String,
    #[command(flatten)]
    pub listen: Listen,
    /// The URL by which callers reach the tap, if it is behind a proxy or a mapped port
    #[arg(long, value_name = "URL")]
    pub public_url: Option<String>,
    /// Answer a web page at this origin; repeatable
    #[arg(long, value_name = "ORIGIN")]
    pub allow_origin: Vec<String>,
    /// Create this recording, or add to it
    #[arg(long, value_name = "FILE")]
    pub record: PathBuf,
}

#[derive(Args)]
pub struct Script {
    /// The recording
    pub file: PathBuf,
    /// Which of the recording's agents, by name or address, if it has several
    #[arg(long, value_name = "AGENT")]
    pub from: Option<String>,
}

#[derive(Args)]
pub struct Listen {
    /// 0 takes any free port
    #[arg(long, default_value_t = 9999)]
    port: u16,
    #[arg(long, default_value = "127.0.0.1")]
    host: IpAddr,
}

impl Listen {
    pub fn address(&self) -> SocketAddr {
        (self.host, self.port).into()
    }
}
