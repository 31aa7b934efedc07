//! What agent frameworks mean by the metadata that they put on parts.

use crate::json::Json;
use crate::model::{Part, PartContent};

/// Google's Agent Development Kit, and kagent.
const PREFIXES: [&str; 2] = ["adk_", "kagent_"];
/// A larger data part is not parsed for the sake of a name and an id.
const MAX_PARSED_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, PartialEq)]
pub enum Convention {
    Thought,
    Tool { id: Option<String>, name: Option<String>, is_result: bool },
}

impl Convention {
    pub fn of(part: &Part) -> Option<Self> {
        let data = if let PartContent::Data(data) = &part.content { data.get() } else { "" };
        // LangGraph marks nothing, and puts results under this name.
        let has_results = data.trim_start_matches(['{', ' ', '\n']).starts_with("\"tool_results\"");
        if part.metadata.is_none() && !has_results {
            return None;
        }
        let metadata =
            part.metadata.as_ref().and_then(|json| Json::parse_all(json.get().as_bytes()).ok()).unwrap_or_default();
        let marked = |name: &str| PREFIXES.iter().find_map(|prefix| metadata.get(&format!("{prefix}{name}")));
        if matches!(marked("thought"), Some(Json::Bool(true))) && part.as_text().is_some() {
            return Some(Self::Thought);
        }
        let (is_result, default_name) = match marked("type").or(metadata.get("type")).and_then(Json::as_str) {
            Some("function_call" | "tool-call") => (false, None),
            Some("function_response" | "tool-call-result") => (true, None),
            Some("executable_code") => (false, Some("Code")),
            Some("code_execution_result") => (true, Some("Code")),
            _ if has_results => (true, None),
            _ => return None,
        };
        let data = Some(data)
            .filter(|data| data.len() <= MAX_PARSED_BYTES)
            .and_then(|data| Json::parse_all(data.as_bytes()).ok())
            .unwrap_or_default();
        let about = data.get("tool_results").and_then(|results| results.items().first()).unwrap_or(&data);
        let named = |in_data: &[&str], in_metadata| {
            in_data.iter().find_map(|name| about.str_at(name)).or(metadata.str_at(in_metadata)).map(String::from)
        };
        let name = named(&["name"], "toolCallName").or(default_name.map(String::from));
        Some(Self::Tool { id: named(&["id", "toolCallId"], "toolCallId"), name, is_result })
    }
}
