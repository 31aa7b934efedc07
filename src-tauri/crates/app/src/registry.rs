//! A registry of agents: a URL, a file or a folder that lists cards.

use std::path::{Path, PathBuf};

use lens_protocol::endpoint;
use lens_protocol::problem::{Problem, ProblemKind};
use lens_protocol::registry::{self, Listing, Listings};
use lens_protocol::view::{Page, Window};
use url::Url;

use crate::address::Address;
use crate::disk::read_file;
use crate::problems::storage_problem;
use crate::session::Session;
use crate::types::{RegistryEntry, RegistrySummary};

/// How many levels of a folder are searched: enough for `agents/NAME/.well-known/agent-card.json`.
const FOLDER_DEPTH: usize = 4;

pub struct Registry {
    location: String,
    url: Option<Url>,
    /// Each with the file that holds its card and nothing else, if there is one.
    listings: Vec<(Listing, Option<PathBuf>)>,
    skipped: Vec<String>,
}

fn not_a_registry(why: String) -> Problem {
    Problem::new(ProblemKind::CardInvalid, "This is not a list of agent cards")
        .cause(why)
        .remedy("Give a JSON array of cards or of their URLs, a text file of URLs, or a folder of card files.")
}

impl Registry {
    /// Only the registry itself is fetched, never the cards that it links to.
    pub async fn open(typed: &str) -> Result<Self, Problem> {
        let place = if Path::new(typed.trim()).is_dir() {
            Address::CardFile(typed.trim().into())
        } else {
            Address::parse(typed)?.0
        };
        let mut registry = Self { location: place.name(), url: None, listings: Vec::new(), skipped: Vec::new() };
        match place {
            Address::Web(url) => {
                let session = Session::scratch()?;
                let with_credentials = crate::address::url_with_scheme(typed.trim())?;
                let text = session.content(&session.clone().download(with_credentials.as_str(), None).await?)?;
                registry.add(registry::read(&text, Some(&url)).map_err(not_a_registry)?, None);
                registry.url = Some(url);
            }
            Address::CardFile(folder) if folder.is_dir() => registry.add_folder(&folder)?,
            Address::CardFile(file) => registry.add_file(&file, &read_file(&file)?).map_err(not_a_registry)?,
        }
        registry.listings.sort_by_cached_key(|(listing, _)| listing.card.name.to_lowercase());
        Ok(registry)
    }

    fn add(&mut self, listings: Listings, own_file: Option<&Path>) {
        self.listings.extend(listings.found.into_iter().map(|listing| (listing, own_file.map(Into::into))));
        self.skipped.extend(listings.skipped);
    }

    fn add_file(&mut self, file: &Path, text: &[u8]) -> Result<(), String> {
        let is_one_card = lens_protocol::decode::read_card(&mut Default::default(), text).is_ok();
        self.add(registry::read(text, None)?, is_one_card.then_some(file));
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Problem> {
        let is_searched =
            |entry: &walkdir::DirEntry| !matches!(entry.file_name().to_str(), Some("node_modules" | ".git" | "target"));
        for entry in walkdir::WalkDir::new(folder)
            .max_depth(FOLDER_DEPTH)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_searched)
        {
            let file = match entry {
                Ok(entry) => entry.into_path(),
                Err(error) if error.depth() == 0 => return Err(storage_problem("read the folder", folder, error)),
                Err(error) => {
                    self.skipped.push(error.to_string());
                    continue;
                }
            };
            if file.is_file() && file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
                let added =
                    read_file(&file).map_err(|problem| problem.cause).and_then(|text| self.add_file(&file, &text));
                let name = file.strip_prefix(folder).unwrap_or(&file).display();
                self.skipped.extend(added.err().map(|why| format!("{name}: {why}")));
            }
        }
        Ok(())
    }

    pub fn summary(&self) -> RegistrySummary {
        RegistrySummary {
            location: self.location.clone(),
            count: self.listings.len() as u32,
            skipped: self.skipped.clone(),
        }
    }

    pub fn search(&self, query: &str, window: Window) -> Page<RegistryEntry> {
        let found: Vec<usize> =
            (0..self.listings.len()).filter(|&index| self.listings[index].0.matches(query)).collect();
        Page::of(&found, window, |&index| self.entry(index))
    }

    fn entry(&self, index: usize) -> RegistryEntry {
        let (listing, file) = &self.listings[index];
        let (card, interface) = (&listing.card, listing.card.interfaces.first());
        let mut tags: Vec<String> = card.skills.iter().flat_map(|skill| skill.tags.clone()).collect();
        tags.sort();
        tags.dedup();
        let endpoints = card.interfaces.iter().filter_map(|interface| endpoint::resolve(interface, None));
        let mut reached = endpoints.chain(listing.link.as_deref().and_then(|link| Url::parse(link).ok()));
        RegistryEntry {
            index: index as u32,
            name: card.name.clone(),
            description: card.description.clone(),
            card: file.as_ref().map(|file| file.display().to_string()).or(listing.link.clone()),
            endpoint: interface.map(|interface| interface.url.clone()),
            interface: interface.map(|interface| interface.label.clone()),
            skills: card.skills.iter().map(|skill| skill.name.clone()).filter(|name| !name.is_empty()).collect(),
            tags,
            warning: reached.find_map(|url| Some(endpoint::flaw(&url, Some(self.url.as_ref()?))?.describe(&url))),
        }
    }

    /// What to connect to for an entry: its card's file or URL, or else the card itself.
    pub fn address(&self, index: u32) -> Option<String> {
        let (listing, _) = self.listings.get(index as usize)?;
        self.entry(index as usize).card.or(listing.card_json.clone())
    }
}
