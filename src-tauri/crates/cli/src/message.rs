//! Builds the message that `send`'s flags describe.

use std::io::Read;
use std::path::Path;

use clap::ArgMatches;
use lens_app::{MAX_FILE_BYTES, compose, read_file, too_large};
use lens_protocol::model::{Message, Part};
use lens_protocol::problem::{Problem, ProblemKind};

use crate::args::Send;

fn data_part(path: &Path) -> Result<Part, Problem> {
    if path != Path::new("-") {
        return compose::data_part(&path.display().to_string(), &read_file(path)?);
    }
    let mut text = Vec::new();
    let read = std::io::stdin().take(MAX_FILE_BYTES + 1).read_to_end(&mut text);
    match read.map_err(|error| Problem::new(ProblemKind::Input, "Could not read stdin").cause(error))? {
        length if length as u64 > MAX_FILE_BYTES => Err(too_large("stdin")),
        _ => compose::data_part("the data on stdin", &text),
    }
}

fn file_part(given: &str) -> Result<Part, Problem> {
    if given.contains("://") { compose::url_part(given) } else { compose::file_part_from(Path::new(given)) }
}

pub fn from_flags(send: &Send, matches: &ArgMatches) -> Result<Message, Problem> {
    let places = |flag| matches.indices_of(flag).into_iter().flatten();
    let texts = places("text").zip(send.text.iter().map(|text| Ok(Part::text(text))));
    let files = places("file").zip(send.file.iter().map(|given| file_part(given)));
    let data = places("data").zip(send.data.iter().map(|path| data_part(path)));
    let mut parts =
        texts.chain(files).chain(data).map(|(place, part)| Ok((place, part?))).collect::<Result<Vec<_>, Problem>>()?;
    parts.sort_by_key(|(place, _)| *place);
    for (place, media_type) in places("media_type").zip(&send.media_type) {
        let (_, part) = parts.iter_mut().rfind(|(own, _)| *own < place).ok_or_else(|| {
            Problem::new(ProblemKind::Input, "--media-type has no part to describe")
                .cause("It applies to the --text, --file or --data before it.")
                .remedy("Put it after that flag.")
        })?;
        part.media_type = Some(media_type.clone());
    }
    Ok(Message {
        task_id: send.task_id.clone(),
        context_id: send.context_id.clone(),
        reference_task_ids: send.reference_task.clone(),
        ..compose::message(parts.into_iter().map(|(_, part)| part).collect(), send.metadata.as_deref())?
    })
}
