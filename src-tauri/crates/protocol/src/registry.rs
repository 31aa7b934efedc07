//! Lists of agents. A2A defines no format for one, so this reads the shapes that registries use.

use serde_json::value::RawValue;
use url::Url;

use crate::decode::{Reader, read_card};
use crate::json::{Json, raw_members, why_invalid, without_bom};
use crate::view::Card;

const LIST_MEMBERS: [&str; 7] = ["agents", "cards", "agentCards", "entries", "items", "results", "data"];
const CARD_MEMBERS: [&str; 3] = ["card", "agentCard", "agent_card"];
const LINK_MEMBERS: [&str; 4] = ["wellKnownURI", "agentCardUrl", "cardUrl", "wellKnownUrl"];

/// One agent in a registry: its card, a link to its card, or both.
#[derive(Debug, Clone, Default)]
pub struct Listing {
    /// For a bare link, just what the registry says of the agent.
    pub card: Card,
    pub card_json: Option<String>,
    pub link: Option<String>,
}

/// What a registry lists, and why each entry that is no agent was skipped.
#[derive(Debug, Default)]
pub struct Listings {
    pub found: Vec<Listing>,
    pub skipped: Vec<String>,
}

impl Listing {
    /// Every word must be in the name, the description, or a skill or its tags. `tag:x` must be a whole tag.
    pub fn matches(&self, query: &str) -> bool {
        let card = &self.card;
        let tags = || card.skills.iter().flat_map(|skill| &skill.tags);
        let skills =
            card.skills.iter().flat_map(|skill| [&skill.id, &skill.name].into_iter().chain(&skill.description));
        let texts = [&card.name].into_iter().chain(&card.description).chain(skills).chain(tags());
        query.to_lowercase().split_whitespace().all(|word| match word.strip_prefix("tag:") {
            Some(wanted) => tags().any(|tag| tag.to_lowercase().replace(' ', "-") == wanted),
            None => texts.clone().any(|text| text.to_lowercase().contains(word)),
        })
    }
}

/// `base` resolves relative links. The error is a sentence that says why this is no registry.
pub fn read(text: &[u8], base: Option<&Url>) -> Result<Listings, String> {
    let entries = match without_bom(text).trim_ascii_start().first() {
        Some(b'{' | b'[' | b'`' | b'/') => entries_of_json(text)?,
        Some(b'<') => return Err("It is a web page, not a list of cards.".into()),
        _ => return links_in_lines(text, base),
    };
    let mut listings = Listings::default();
    let is_single = entries.len() == 1;
    for (index, entry) in entries.into_iter().enumerate() {
        match listing(entry.get(), base) {
            Ok(listing) => listings.found.push(listing),
            Err(why) if is_single => return Err(why),
            Err(why) => listings.skipped.push(format!("Entry {}: {why}", index + 1)),
        }
    }
    Ok(listings)
}

/// The members of an array, wrapped or not; or each document of JSON Lines; or one card.
fn entries_of_json(text: &[u8]) -> Result<Vec<&RawValue>, String> {
    let documents = serde_json::Deserializer::from_slice(without_bom(text)).into_iter::<&RawValue>();
    let documents: Vec<_> = documents.collect::<Result<_, _>>().map_err(|error| why_invalid(text, &error))?;
    let &[document] = &documents[..] else { return Ok(documents) };
    let is_card = read_card(&mut Reader::default(), document.get().as_bytes()).is_ok();
    let wrapped =
        raw_members(document.get()).into_iter().filter(|(name, _)| !is_card && LIST_MEMBERS.contains(&name.as_ref()));
    let mut arrays = std::iter::once(document).chain(wrapped.map(|(_, value)| value));
    Ok(arrays.find_map(|array| serde_json::from_str(array.get()).ok()).unwrap_or(documents))
}

fn links_in_lines(text: &[u8], base: Option<&Url>) -> Result<Listings, String> {
    let text = str::from_utf8(without_bom(text))
        .map_err(|_| "It is not UTF-8 text.")?
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let mut listings = Listings::default();
    for (index, line) in
        text.lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
    {
        match web_link(line, base).filter(|_| line.contains("://") && !line.contains(' ')) {
            Some(link) => listings.found.push(linked(link, &Json::Null)),
            None => listings.skipped.push(format!("Line {}: It is not an http or https URL.", index + 1)),
        }
    }
    if listings.found.is_empty() { Err("It is neither JSON nor a list of URLs.".into()) } else { Ok(listings) }
}

/// Only http and https, so that a registry cannot point at a file on this machine.
fn web_link(link: &str, base: Option<&Url>) -> Option<String> {
    Url::options()
        .base_url(base)
        .parse(link)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .map(String::from)
}

fn linked(link: String, about: &Json<'_>) -> Listing {
    let name = about.str_at("name").or(about.str_at("displayName")).unwrap_or(&link).to_owned();
    let tags: Vec<_> = about.items_at("tags").iter().filter_map(Json::as_str).map(String::from).collect();
    let skills = (!tags.is_empty()).then(|| crate::view::Skill { tags, ..Default::default() });
    let card = Card {
        name,
        description: about.str_at("description").map(String::from),
        skills: skills.into_iter().collect(),
        ..Card::default()
    };
    Listing { card, card_json: None, link: Some(link) }
}

fn listing(entry: &str, base: Option<&Url>) -> Result<Listing, String> {
    let json = Json::parse_all(entry.as_bytes()).map_err(|error| why_invalid(entry.as_bytes(), &error))?;
    let nested = raw_members(entry)
        .into_iter()
        .find(|(name, value)| CARD_MEMBERS.contains(&name.as_ref()) && value.get().starts_with('{'));
    let card_json = nested.map_or(entry, |(_, card)| card.get());
    let link = LINK_MEMBERS.iter().chain(&CARD_MEMBERS).find_map(|name| web_link(json.str_at(name)?, base));
    match read_card(&mut Reader::default(), card_json.as_bytes()) {
        Ok(card) => Ok(Listing { card, card_json: Some(card_json.into()), link }),
        Err(why) => {
            let link = link.or_else(|| web_link(json.as_str().or(json.str_at("url"))?, base));
            link.map(|link| linked(link, &json)).ok_or(why)
        }
    }
}
