//! The flags of the commands that talk to an agent.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use lens_protocol::dialect::{Binding, Version};
use lens_protocol::model::TaskState;

#[derive(Subcommand)]
pub enum CardCommand {
    /// Find the card and print it
    Get {
        /// Ask the agent for its extended card
        #[arg(long)]
        extended: bool,
        /// Verify its signature, and exit 1 unless that is valid for all of the card
        #[arg(long, conflicts_with = "extended")]
        verify: bool,
        /// The JWK set to verify with [default: the one that the card names]
        #[arg(long, value_name = "URL|FILE", requires = "verify")]
        keys: Option<String>,
        #[command(flatten)]
        agent: Agent,
    },
}

#[derive(Args)]
#[command(next_help_heading = "Agent")]
pub struct Agent {
    /// A host, a base URL, a card's URL or a card file
    #[arg(short, long, value_name = "REF", env = "A2ACLI_AGENT_CARD", required_unless_present = "endpoint")]
    pub agent_card: Option<String>,
    /// Call this URL, not the one in the card; without --agent-card, no card is read
    #[arg(long, value_name = "URL", env = "A2ACLI_ENDPOINT")]
    pub endpoint: Option<String>,
    /// Use jsonrpc, rest or grpc, and no other; repeat to give an order of preference
    #[arg(long, value_name = "BINDING", value_parser = binding, env = "A2ACLI_TRANSPORT")]
    pub transport: Vec<Binding>,
    /// Speak 0.1, 0.2, 0.3 or 1.0, and no other
    #[arg(long, value_name = "VERSION", value_parser = version, env = "A2ACLI_A2A_VERSION")]
    pub a2a_version: Option<Version>,
    /// Send this tenant, not the card's
    #[arg(long, env = "A2ACLI_TENANT")]
    pub tenant: Option<String>,
    /// Activate an extension; repeatable
    #[arg(long, value_name = "URI")]
    pub extension: Vec<String>,
    /// Encode files twice, as version 0.3 of the Python SDK expects over rest and grpc
    #[arg(long)]
    pub double_base64: bool,
    /// Give up after this long, such as 30s or 2m
    #[arg(long, value_name = "DURATION", value_parser = duration, env = "A2ACLI_TIMEOUT")]
    pub timeout: Option<Duration>,
    /// The longest wait between polls
    #[arg(long, value_name = "DURATION", value_parser = duration, default_value = "2s", env = "A2ACLI_POLL_INTERVAL")]
    pub poll_interval: Duration,
    /// Create this recording, or add to it
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub sign_in: crate::sign_in::SignIn,
}

#[derive(Args)]
pub struct Send {
    /// A text part. Parts are repeatable, and are sent in the order given
    #[arg(long, allow_hyphen_values = true)]
    pub text: Vec<String>,
    /// A file to send inline, or a URL for the agent to fetch
    #[arg(long, value_name = "PATH|URL")]
    pub file: Vec<String>,
    /// A JSON file to send as data; - reads stdin
    #[arg(long, value_name = "PATH")]
    pub data: Vec<PathBuf>,
    /// The media type of the part before it
    #[arg(long, value_name = "TYPE")]
    pub media_type: Vec<String>,
    /// A JSON object to attach to the message
    #[arg(long, value_name = "JSON")]
    pub metadata: Option<String>,
    /// Continue this task
    #[arg(long, value_name = "ID", env = "A2ACLI_TASK_ID")]
    pub task_id: Option<String>,
    /// Start a task in this context
    #[arg(long, value_name = "ID", env = "A2ACLI_CONTEXT_ID")]
    pub context_id: Option<String>,
    /// Refer to an earlier task; repeatable
    #[arg(long, value_name = "ID")]
    pub reference_task: Vec<String>,
    /// Accept this media type as output; repeatable
    #[arg(long, value_name = "TYPE")]
    pub accept: Vec<String>,
    /// Ask for at most this many messages of history
    #[arg(long, value_name = "N")]
    pub history: Option<u32>,
    /// Print each event as it arrives; an agent that does not stream is polled
    #[arg(long)]
    pub stream: bool,
    /// Print the task at once, without waiting for it
    #[arg(long = "async", conflicts_with_all = ["stream", "wait", "poll", "push"])]
    pub return_at_once: bool,
    /// Wait for the task, which is the default
    #[arg(long)]
    pub wait: bool,
    /// Wait by polling, not by holding one call open
    #[arg(long)]
    pub poll: bool,
    /// Wait for push notifications, at a receiver that runs for as long as the command does
    #[arg(long, conflicts_with = "poll")]
    pub push: bool,
    /// The address that the receiver listens on [default: 127.0.0.1]
    #[arg(long, requires = "push")]
    pub host: Option<String>,
    /// The receiver's port [default: any free one]
    #[arg(long, requires = "push")]
    pub port: Option<u16>,
    /// The URL by which the agent reaches the receiver, if it is elsewhere
    #[arg(long, value_name = "URL", requires = "push")]
    pub public_url: Option<String>,
    #[command(flatten)]
    pub agent: Agent,
}

#[derive(Subcommand)]
pub enum TaskCommand {
    /// Print a task
    Get {
        /// Ask for at most this many messages of history
        #[arg(long, value_name = "N")]
        history: Option<u32>,
        /// Poll until it ends or needs you
        #[arg(long)]
        wait: bool,
        #[command(flatten)]
        task: TaskOfAgent,
    },
    /// Cancel a task
    Cancel(TaskOfAgent),
    /// Follow a task's stream until it ends or needs you
    Subscribe {
        /// Print each event as it arrives
        #[arg(long)]
        stream: bool,
        #[command(flatten)]
        task: TaskOfAgent,
    },
    /// List the agent's tasks (A2A 1.0)
    List(List),
    /// Manage where the agent sends a task's push notifications
    #[command(subcommand)]
    PushConfig(PushConfigCommand),
}

#[derive(Args)]
pub struct TaskOfAgent {
    /// The task's id
    pub id: String,
    #[command(flatten)]
    pub agent: Agent,
}

#[derive(Args)]
pub struct List {
    #[arg(long, value_name = "ID")]
    pub context_id: Option<String>,
    /// Such as working or input-required
    #[arg(long, value_name = "STATE", value_parser = state)]
    pub status: Option<TaskState>,
    /// Only tasks whose status changed since a time, such as 2027-01-02T15:00:00Z, or within the last 2h
    #[arg(long, value_name = "TIME")]
    pub since: Option<String>,
    #[arg(long, value_name = "N")]
    pub page_size: Option<u32>,
    #[arg(long, value_name = "TOKEN", allow_hyphen_values = true)]
    pub page_token: Option<String>,
    /// Ask for at most this many messages of history
    #[arg(long, value_name = "N")]
    pub history: Option<u32>,
    #[arg(long)]
    pub with_artifacts: bool,
    #[command(flatten)]
    pub agent: Agent,
}

#[derive(Subcommand)]
pub enum PushConfigCommand {
    /// Have the agent notify a webhook
    #[command(alias = "set")]
    Create {
        #[arg(long)]
        url: String,
        /// The config's id; by default a new one
        #[arg(long = "id", value_name = "ID")]
        config_id: Option<String>,
        /// What the agent is to send with each notification
        #[arg(long)]
        token: Option<String>,
        /// How the agent is to authenticate, such as Bearer
        #[arg(long, value_name = "SCHEME")]
        auth_scheme: Option<String>,
        #[arg(long, value_name = "SECRET", requires = "auth_scheme")]
        auth_credentials: Option<String>,
        #[command(flatten)]
        task: TaskOfAgent,
    },
    /// Print one config
    Get {
        #[command(flatten)]
        task: TaskOfAgent,
        /// A2A 0.1 has one config to a task, and needs none
        config_id: Option<String>,
    },
    /// Print a task's configs
    List(TaskOfAgent),
    /// Remove one config
    Delete {
        #[command(flatten)]
        task: TaskOfAgent,
        config_id: String,
    },
}

fn binding(text: &str) -> Result<Binding, &'static str> {
    Binding::parse(text).ok_or("use jsonrpc, rest or grpc")
}

fn version(text: &str) -> Result<Version, &'static str> {
    Version::parse(text).ok_or("use 0.1, 0.2, 0.3 or 1.0")
}

fn state(text: &str) -> Result<TaskState, String> {
    TaskState::parse(text).ok_or_else(|| format!("use one of {}", TaskState::ALL.map(TaskState::name).join(", ")))
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, String> {
    let parsed =
        humantime::parse_duration(text).or_else(|error| humantime::parse_duration(&format!("{text}s")).or(Err(error)));
    Some(parsed.map_err(|error| error.to_string())?)
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "it must be above zero".into())
}
