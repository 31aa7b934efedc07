//! Names for the bytes in a recording, and the views of parts that hand those names out.

use bytes::Bytes;

use super::Moment;
use crate::media;
use crate::model::{Part, PartContent};
use crate::view::{BodyAt, Content, PartKind, PartView, Size};

#[derive(Debug, Clone, Copy)]
pub(super) enum ContentKey {
    /// With the length, because a text grows.
    Piece {
        body: usize,
        piece: usize,
        length: usize,
    },
    Card(usize),
    /// A card, and one of its verifications.
    Signed(usize, usize),
    Metadata(usize),
    Frame(u32),
    Payload(u32),
}

impl From<ContentKey> for Content {
    fn from(key: ContentKey) -> Self {
        Self(match key {
            ContentKey::Piece { body, piece, length } => format!("part-{body}-{piece}-{length}"),
            ContentKey::Card(card) => format!("card-{card}"),
            ContentKey::Signed(card, attempt) => format!("signed-{card}-{attempt}"),
            ContentKey::Metadata(message) => format!("metadata-{message}"),
            ContentKey::Frame(position) => format!("frame-{position}"),
            ContentKey::Payload(position) => format!("payload-{position}"),
        })
    }
}

/// Where the bytes that a [`Content`] names are. The fold does not keep frames.
pub enum ContentSource {
    Here(Bytes),
    Frame(u32),
    /// See [`Moment::payload`].
    PayloadOfFrame(u32),
}

/// A part as it goes to disk.
pub struct SavedPart {
    pub filename: String,
    pub bytes: Bytes,
}

fn bytes_of(part: &Part, length: usize) -> Option<Bytes> {
    match &part.content {
        PartContent::File(bytes) => Some(bytes.clone()),
        _ => part.bytes().get(..length).map(Bytes::copy_from_slice),
    }
}

impl Moment<'_> {
    pub fn content(&self, content: &Content) -> Option<ContentSource> {
        let fold = self.fold;
        let (kind, numbers) = content.0.split_once('-')?;
        let numbers: Vec<usize> = numbers.split('-').map(str::parse).collect::<Result<_, _>>().ok()?;
        let bytes = match (kind, &numbers[..]) {
            ("part", &[body, piece, length]) => bytes_of(&fold.bodies.get(body)?.pieces.get(piece)?.part, length)?,
            ("card", &[card]) => fold.cards.get(card)?.json.clone(),
            ("signed", &[card, attempt]) => fold.cards.get(card)?.verified.0.get(attempt)?.1.payload.clone().into(),
            ("metadata", &[message]) => fold.messages.get(message)?.metadata.as_ref()?.get().to_owned().into(),
            ("frame", &[position]) => return position.try_into().ok().map(ContentSource::Frame),
            ("payload", &[position]) => return position.try_into().ok().map(ContentSource::PayloadOfFrame),
            _ => return None,
        };
        Some(ContentSource::Here(bytes))
    }

    fn download(&self, url: &str) -> Option<usize> {
        self.fold.downloads.get(url)?.at(self.position).copied()
    }

    pub fn downloaded(&self, url: &str) -> Option<Content> {
        self.part_view(self.download(url)?, 0, "").content
    }

    pub(super) fn part_view(&self, body: usize, piece: usize, default_stem: &str) -> PartView {
        let record = &self.fold.bodies[body].pieces[piece];
        let (part, length) = (&record.part, record.length_at(self.position));
        let media_type = media::media_type(part);
        let mut view = PartView {
            kind: match part.content {
                PartContent::Text(_) => PartKind::Text,
                PartContent::Data(_) => PartKind::Data,
                PartContent::File(_) => PartKind::File,
                PartContent::Url(_) => PartKind::Url,
                PartContent::Unknown(_) => PartKind::Unknown,
            },
            content: Some(ContentKey::Piece { body, piece, length }.into()),
            filename: part.filename.clone(),
            save_as: String::new(),
            viewer: media::viewer(part, length, media_type.as_deref()),
            refusal: media::too_many_pixels(part.bytes()),
            media_type,
            size: Some(Size(length)),
            url: None,
        };
        if let PartContent::Url(url) = &part.content {
            let fetched = self.download(url).map(|body| self.part_view(body, 0, ""));
            (view.content, view.size) = fetched.as_ref().map_or((None, None), |got| (got.content.clone(), got.size));
            view.media_type = fetched.and_then(|got| got.media_type).or(view.media_type);
            if let Some(got) = self.download(url).map(|body| &self.fold.bodies[body].pieces[0].part) {
                let named =
                    Part { filename: part.filename.clone().or_else(|| media::filename_in_url(url)), ..got.clone() };
                view.refusal = media::too_many_pixels(named.bytes());
                view.viewer = media::viewer(&named, named.bytes().len(), view.media_type.as_deref());
            }
            view.url = Some(url.clone());
        }
        view.save_as = media::save_name(part, view.media_type.as_deref(), default_stem);
        view
    }

    /// A URL part that was never fetched is saved as a link.
    pub fn saved_parts(&self, at: BodyAt) -> Vec<SavedPart> {
        let (then, body) = (self.fold.at(at.position), at.body as usize);
        let Some(record) = self.fold.bodies.get(body) else { return Vec::new() };
        let stem = self.fold.artifacts.iter().find(|artifact| artifact.shown.at(at.position) == Some(&body));
        let stem = stem.map_or("part", |artifact| then.artifact_stem(artifact));
        let saved = |piece: usize| {
            let view = then.part_view(body, piece, stem);
            Some(match view.url.as_deref().and_then(|url| self.downloaded(url)).or(view.content) {
                Some(content) => match self.content(&content)? {
                    ContentSource::Here(bytes) => SavedPart { filename: view.save_as, bytes },
                    _ => return None,
                },
                None => SavedPart {
                    filename: format!("{}.url.txt", view.save_as),
                    bytes: format!("{}\n", view.url?).into(),
                },
            })
        };
        (0..record.pieces_at(at.position).len()).filter_map(saved).collect()
    }
}
