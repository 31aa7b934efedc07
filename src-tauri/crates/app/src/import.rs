//! Makes a recording from other recordings and other tools' files.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::UNIX_EPOCH;

use lens_protocol::fold::Fold;
use lens_protocol::frame::FrameKind;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::query::{Span, StepEdits};
use lens_protocol::skew;
use lens_protocol::view::Millis;
use lens_recording::{Error, Masker, Recording, Source, interchange};

use crate::disk::write_whole;
use crate::long_work::Permit;
use crate::problems::{file_problem, storage_problem, unreadable};
use crate::search::fold_of;
use crate::session::Session;
use crate::types::{ClockShift, ImportReport};

const MAX_IMPORT_BYTES: u64 = 1 << 30;

/// What one file holds.
#[derive(Default)]
struct Input {
    sources: Vec<Source>,
    title: Option<String>,
    notes: Vec<(u32, String)>,
    edits: StepEdits,
    /// For each of its positions, the uid of the source and the frame's index there.
    places: Vec<(Arc<str>, usize)>,
}

/// Whether it is meant to be a recording, which is then refused as one if it is not.
pub fn is_recording(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == lens_recording::EXTENSION)
        || !matches!(Recording::open(path), Err(Error::Foreign))
}

fn read_recording(path: &Path) -> Result<Input, Error> {
    let file = Recording::open(path)?;
    let (sources, mut places) = (file.sources()?, Vec::new());
    for source in &sources {
        let uid: Arc<str> = source.uid.as_str().into();
        places.extend(source.frames.iter().enumerate().map(|(index, frame)| (frame.position, (uid.clone(), index))));
    }
    places.sort_unstable_by_key(|(position, _)| *position);
    let places = places.into_iter().map(|(_, place)| place).collect();
    Ok(Input { sources, title: file.title()?, notes: file.notes()?, edits: file.step_edits()?, places })
}

fn read_foreign(path: &Path, key: &[u8], report: &mut ImportReport) -> Result<Input, Problem> {
    let refused = |why: String| {
        Problem::new(ProblemKind::BadResponse, "Could not import the file")
            .cause(format!("{}: {why}", path.display()))
            .remedy("Give a recording, a HAR file, saved server-sent events or JSON Lines of events. The file was left as it was.")
    };
    let unreadable = |error| storage_problem("read the file", path, error);
    let about = std::fs::metadata(path).map_err(unreadable)?;
    if about.len() > MAX_IMPORT_BYTES {
        return Err(refused(format!("It is over the limit of {} GiB.", MAX_IMPORT_BYTES >> 30)));
    }
    let saved = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    let (bytes, name) =
        (std::fs::read(path).map_err(unreadable)?, path.file_name().unwrap_or_default().to_string_lossy());
    let imported = interchange::import(&bytes, &name, saved.as_micros() as i64, Masker::new(key)).map_err(refused)?;
    report.skipped += imported.skipped;
    report.without_body += imported.without_body;
    let source = Source { uid: uuid::Uuid::new_v4().to_string(), kind: "import".into(), frames: imported.frames };
    Ok(Input { sources: vec![source], ..Input::default() })
}

impl Input {
    fn spans(&self) -> Vec<Span> {
        let mut frames: Vec<_> = self.sources.iter().flat_map(|source| &source.frames).collect();
        frames.sort_by_key(|frame| frame.position);
        let mut fold = Fold::default();
        frames.into_iter().for_each(|frame| fold.push(frame, &mut |_| {}));
        fold.at(u32::MAX).spans()
    }

    /// Writes what the user had added, at the frames that it was about.
    fn carry_over(self, into: &Recording, position_of: impl Fn(&str, usize) -> Option<u32>) -> Result<(), Error> {
        let moved = |position: u32| {
            self.places.get(position.max(1) as usize - 1).and_then(|(uid, index)| position_of(uid, *index))
        };
        into.set_title(into.title()?.or(self.title).as_deref())?;
        let earlier = into.notes()?;
        for (position, text) in self.notes.iter().filter_map(|(position, text)| Some((moved(*position)?, text))) {
            let other = earlier.iter().find(|(own, other)| *own == position && other != text);
            into.set_note(position, Some(other.map_or(text.clone(), |(_, other)| format!("{other}\n{text}")).trim()))?;
        }
        let mut edits = into.step_edits()?;
        edits.extend(self.edits.iter().filter_map(|(key, edit)| {
            let (position, name) = key.split_once('-')?;
            Some((format!("{}-{name}", moved(position.parse().ok()?)?), edit.clone()))
        }));
        into.set_step_edits(&edits)
    }
}

/// Opens a recording, or reads a card, a HAR file or a saved stream into one that is not kept.
pub async fn open_any(path: &Path) -> Result<Arc<Session>, Problem> {
    if is_recording(path) {
        return Session::open(path, &[], Arc::default());
    }
    let session = Session::scratch()?;
    let not_a_card = match crate::disk::read_file(path).and_then(|json| crate::discovery::check_card(&json)) {
        Ok(()) => {
            let reference = crate::Reference::new(
                &std::path::absolute(path).unwrap_or(path.into()).to_string_lossy(),
                Default::default(),
                Default::default(),
            )?;
            return reference.read_card(&crate::Job::start(&session, None)).await.map(|_| session.clone());
        }
        Err(problem) => problem,
    };
    let is_json = path.extension().is_some_and(|extension| extension == "json");
    let input = read_foreign(path, &[], &mut ImportReport::default())
        .map_err(|problem| if is_json { not_a_card } else { problem })?;
    session.store.file.lock().merge(input.sources).map_err(|error| unreadable(path, error))?;
    session.store.look_for_others().map_err(|error| unreadable(path, error)).map(|()| session.clone())
}

/// Merges the files into a new recording, which must not exist yet.
pub fn import(
    paths: &[PathBuf],
    into: &Path,
    fingerprint_key: &[u8],
    aligns_clocks: bool,
    permit: &Permit,
) -> Result<ImportReport, Problem> {
    if into.exists() {
        return Err(Problem::new(ProblemKind::Input, "The recording exists already")
            .cause(format!("{} would be replaced.", into.display()))
            .remedy("Give a new name; to add to it, list it among the files."));
    }
    let mut report = ImportReport::default();
    let read = |path: &PathBuf| match is_recording(path) {
        true => read_recording(path).map_err(|error| unreadable(path, error)),
        false => read_foreign(path, fingerprint_key, &mut report),
    };
    let mut inputs: Vec<_> = paths.iter().map(read).collect::<Result<_, _>>()?;
    if aligns_clocks && inputs.len() > 1 {
        let offsets = skew::offsets(&inputs.iter().map(Input::spans).collect::<Vec<_>>());
        for ((input, path), offset) in inputs.iter_mut().zip(paths).zip(offsets).filter(|(_, offset)| *offset != 0) {
            let frames = input.sources.iter_mut().flat_map(|source| &mut source.frames);
            frames.for_each(|frame| frame.time = frame.time.saturating_add(offset));
            report.clock_shifts.push(ClockShift { file: path.display().to_string(), by: Millis::from_micros(offset) });
        }
    }

    let mut sources = Vec::<Source>::new();
    for source in inputs.iter_mut().flat_map(|input| std::mem::take(&mut input.sources)) {
        // A copy that was saved earlier holds the start of the same source.
        match sources.iter_mut().find(|known| known.uid == source.uid) {
            Some(known) if known.frames.len() < source.frames.len() => *known = source,
            Some(_) => {}
            None => sources.push(source),
        }
    }
    let frames = sources.iter().flat_map(|source| &source.frames);
    report.exchanges = frames.filter(|frame| matches!(frame.kind, FrameKind::Request(_))).count() as u32;
    let uids: Vec<_> = sources.iter().map(|source| source.uid.clone()).collect();
    let fill = |file: &mut Recording| {
        let positions = file.merge(sources)?;
        let position_of =
            |uid: &str, index: usize| positions[uids.iter().position(|own| own == uid)?].get(index).copied();
        inputs.into_iter().try_for_each(|input| input.carry_over(file, position_of))?;
        file.set_digest(&fold_of(file)?.at(u32::MAX).digest())
    };
    write_whole(into, false, |draft| permit.with(&mut Recording::open_or_create(draft)?, fill))
        .map_err(|error| file_problem("write the file", into, error))?;
    Ok(report)
}
