//! The commands that talk to an agent.

use std::sync::Arc;

use clap::ArgMatches;
use lens_app::types::{AgentOptions, ReceiverSettings};
use lens_app::{Folders, Follow, Job, Link, Receiver, Reference, Session};
use lens_protocol::encode::{Call, ListFilter, SendOptions};
use lens_protocol::model::PushConfig;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::rules::Severity;
use lens_protocol::view::SignatureStatus;

use crate::args::{Agent, CardCommand, Format, PushConfigCommand, Script, Send, TaskCommand};
use crate::printer::Printer;
use crate::signals::interruption;
use crate::text::{Page, print, print_json};
use crate::{message, recordings, show};

async fn reference(agent: &Agent, job: &Job) -> Result<Reference, Problem> {
    let options = AgentOptions {
        bindings: agent.transport.clone(),
        version: agent.a2a_version,
        endpoint: agent.endpoint.clone().filter(|_| agent.agent_card.is_some()),
        without_card: agent.agent_card.is_none(),
        tenant: agent.tenant.clone(),
        extensions: agent.extension.clone(),
        double_base64: agent.double_base64,
        tls: agent.sign_in.tls(),
    };
    agent
        .sign_in
        .reference(job, agent.agent_card.as_ref().or(agent.endpoint.as_ref()).map_or("", String::as_str), options)
        .await
}

/// Runs the work in a recording, which it finishes however the work ends.
pub async fn recorded(
    agent: &Agent,
    printer: &Printer,
    work: impl AsyncFnOnce(&Job, &Reference) -> Result<(), Problem>,
) -> Result<(), Problem> {
    let reference = reference(agent, &Job::start(&Session::scratch()?, agent.timeout)).await?;
    let key = if agent.record.is_some() { recordings::fingerprint_key() } else { Folders::random_key() };
    let session = Session::record(agent.record.as_deref(), &key, Arc::default(), Box::new(printer.clone()))?;
    let first = session.view(None, |moment| moment.position()) + 1;
    let job = Job::start(&session, agent.timeout);
    let (interrupted, to_stop) = (interruption(), session.clone());
    tokio::spawn(async move {
        interrupted.await;
        to_stop.stop(None);
    });
    let outcome = work(&job, &reference).await;
    drop(job);
    session.close().await;
    printer.finish(outcome.is_ok());

    let mut page = Page::default();
    session.view(None, |moment| {
        // A check has printed its own.
        let is_check = moment.verdicts().last().is_some_and(|verdict| verdict.position >= first);
        let findings =
            moment.finding_lines(first).into_iter().filter(|line| line.finding.severity != Severity::Note && !is_check);
        findings.for_each(|line| show::finding(&mut page, &line));
        if outcome.as_ref().is_err_and(|problem| problem.kind != ProblemKind::Refused) {
            let attempts = moment.agent(&reference.address()).attempts;
            attempts.iter().for_each(|attempt| page.field("Tried", format!("{} ({})", attempt.url, attempt.result)));
        }
    });
    if let (Err(_), Some(ids)) = (&outcome, printer.task_ids()) {
        page.field("Task ID", ids.task);
    }
    page.eprint();
    outcome
}

async fn call_once(agent: &Agent, format: Format, call: Call) -> Result<(), Problem> {
    let printer = Printer::new(format, false, false);
    recorded(agent, &printer, async |job, reference| {
        Link::connect(job, reference).await?.call(job, &call).await.map(drop)
    })
    .await
}

/// Makes the call, follows its task to the end of the turn, and says on stderr if it did not simply complete.
async fn take_turn(link: &Link, job: &Job, call: &Call, follow: Follow, printer: &Printer) -> Result<(), Problem> {
    let Some(task) = link.turn(job, call, follow).await? else { return Ok(()) };
    let view = job.session().view(None, |moment| moment.task(task)).expect("the turn named this task");
    if printer.lacks_result() {
        link.call(job, &Call::Get { task: view.id.clone(), history_length: follow.history_length }).await?;
    }
    let mut page = Page::default();
    if view.state.is_waiting() {
        page.field(
            "Note",
            format!("The task is {}. To answer it, send again with --task-id {}", view.state.name(), view.id),
        );
    } else if view.state != lens_protocol::model::TaskState::Completed {
        page.field("Note", format!("The task's final state is {}.", view.state.name()));
    }
    page.eprint();
    Ok(())
}

/// Returns false if a signature was to be verified, and is not valid.
pub async fn card(
    CardCommand::Get { extended, verify, keys, agent }: CardCommand,
    format: Format,
) -> Result<bool, Problem> {
    if extended {
        return call_once(&agent, format, Call::ExtendedCard).await.map(|()| true);
    }
    let mut is_verified = true;
    recorded(&agent, &Printer::new(format, false, false), async |job, reference| {
        let found = reference.read_card(job).await?;
        let mut page = Page::default();
        let signature = if verify { Some(reference.verify_card(job, keys.as_deref()).await?) } else { None };
        is_verified = signature.as_ref().is_none_or(|signature| signature.status == SignatureStatus::Valid);
        match format {
            Format::Json if verify => print_json(&serde_json::json!({ "signature": signature })),
            Format::Json => print(
                &[lens_protocol::json::without_bom(&job.session().content(&found.json)?).trim_ascii(), b"\n"].concat(),
            ),
            Format::Text => page.card(&found.card, signature.as_ref()),
        }
        page.print();
        Ok(())
    })
    .await?;
    Ok(is_verified)
}

pub async fn send(send: Send, format: Format, matches: &ArgMatches) -> Result<(), Problem> {
    let message = message::from_flags(&send, matches)?.into();
    let printer = Printer::new(format, send.stream, true);
    recorded(&send.agent, &printer, async |job, reference| {
        let link = Link::connect(job, reference).await?;
        link.check_references(&send.reference_task)?;
        let receiver = Receiver::new(&ReceiverSettings {
            host: send.host.clone(),
            port: send.port,
            public_url: send.public_url.clone(),
        })?;
        let options = SendOptions {
            stream: send.stream && !send.poll && !send.push && link.can_stream(),
            blocking: !(send.stream || send.poll || send.push || send.return_at_once),
            accepted_output_modes: send.accept.clone(),
            history_length: send.history,
            push: if send.push { Some(receiver.hook(job.session(), &link).await?) } else { None },
        };
        let call = Call::Send { message, options };
        if send.return_at_once {
            return link.call(job, &call).await.map(drop);
        }
        let follow = Follow { poll_interval: send.agent.poll_interval, history_length: send.history };
        take_turn(&link, job, &call, follow, &printer).await
    })
    .await
}

pub async fn task(command: TaskCommand, format: Format) -> Result<(), Problem> {
    let (task, call, history_length, stream) = match command {
        TaskCommand::Get { task, history, wait: true } => {
            let call = Call::Get { task: task.id.clone(), history_length: history };
            (task, call, history, false)
        }
        TaskCommand::Subscribe { task, stream } => {
            let call = Call::Subscribe { task: task.id.clone() };
            (task, call, None, stream)
        }
        TaskCommand::Get { task, history, wait: false } => {
            return call_once(&task.agent, format, Call::Get { task: task.id, history_length: history }).await;
        }
        TaskCommand::Cancel(task) => return call_once(&task.agent, format, Call::Cancel { task: task.id }).await,
        TaskCommand::List(list) => {
            let filter = ListFilter {
                context_id: list.context_id,
                state: list.status,
                changed_after: list.since.as_deref().map(lens_app::compose::point_in_time).transpose()?,
                page_size: list.page_size,
                page_token: list.page_token,
                history_length: list.history,
                include_artifacts: list.with_artifacts,
            };
            return call_once(&list.agent, format, Call::List(filter)).await;
        }
        TaskCommand::PushConfig(command) => return push_config(command, format).await,
    };
    let printer = Printer::new(format, stream, stream);
    let follow = Follow { poll_interval: task.agent.poll_interval, history_length };
    recorded(&task.agent, &printer, async |job, reference| {
        take_turn(&*Link::connect(job, reference).await?, job, &call, follow, &printer).await
    })
    .await
}

async fn push_config(command: PushConfigCommand, format: Format) -> Result<(), Problem> {
    let (agent, call) = match command {
        PushConfigCommand::Create { url, config_id, token, auth_scheme, auth_credentials, task } => {
            let config = PushConfig { id: config_id, url, token, auth_scheme, auth_credentials };
            (task.agent, Call::PushSet { task: task.id, config: lens_app::compose::push_config(config)? })
        }
        PushConfigCommand::Get { task, config_id } => {
            // Servers name a config that was set without an id after its task.
            let config = config_id.unwrap_or_else(|| task.id.clone());
            (task.agent, Call::PushGet { task: task.id, config })
        }
        PushConfigCommand::List(task) => (task.agent, Call::PushList { task: task.id }),
        PushConfigCommand::Delete { task, config_id } => {
            (task.agent, Call::PushDelete { task: task.id, config: config_id })
        }
    };
    call_once(&agent, format, call).await
}

pub async fn rerun(script: Script, agent: Agent, format: Format) -> Result<(), Problem> {
    let script = recordings::open(&script.file)?.script(script.from.as_deref())?;
    let (count, follow) = (script.turn_count(), Follow { poll_interval: agent.poll_interval, history_length: None });
    if let Some(existing) = agent.record.as_ref().filter(|path| path.exists()) {
        return Err(Problem::new(ProblemKind::Input, "The recording exists already")
            .cause(format!("{} would hold both runs, and could not be compared.", existing.display()))
            .remedy("Give --record a new name."));
    }
    recorded(&agent, &Printer::silent(), async |job, reference| {
        script.rerun(&*Link::connect(job, reference).await?, job, follow).await
    })
    .await?;
    match format {
        Format::Json => print_json(&serde_json::json!({ "turns": count })),
        Format::Text => print(
            format!(
                "Turns: {count}
"
            )
            .as_bytes(),
        ),
    }
    Ok(())
}
