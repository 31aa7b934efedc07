//! Text in blocks, JSON as a tree, file names, and the judging of endpoints.

use lens_protocol::endpoint::{self, Flaw};
use lens_protocol::fold::Fold;
use lens_protocol::model::Part;
use lens_protocol::view::{Block, JsonRow, RowBody, TextBlock, Window};
use lens_protocol::{json_tree, media};
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

fn blocks<'a>(chunks: impl IntoIterator<Item = &'a str>) -> Vec<TextBlock> {
    blocks_at(&fold_of(chunks), u32::MAX)
}

fn fold_of<'a>(chunks: impl IntoIterator<Item = &'a str>) -> Fold {
    streamed(chunks.into_iter().enumerate().map(|(index, text)| chunk(text, index > 0))).fold()
}

fn blocks_at(fold: &Fold, position: u32) -> Vec<TextBlock> {
    let text_of = |body| match body {
        RowBody::Content(row) => {
            if let Block::Text(block) = row.block {
                Some(block)
            } else {
                None
            }
        }
        _ => None,
    };
    // The first is the user's message.
    fold.at(position).conversation(Window::ALL).items.into_iter().filter_map(|row| text_of(row.body)).skip(1).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn blocks_hold_the_whole_text_however_it_was_chunked(
        runs in prop::collection::vec((prop::sample::select(vec!["word ", "語", "\n\n", "One.\n\n", "```\n", "| a |\n|---|\n", "🌷x"]), 1..900usize), 1..20),
    ) {
        let chunks: Vec<String> = runs.iter().map(|(piece, count)| piece.repeat(*count)).collect();
        let (whole, streamed) = (chunks.concat(), blocks(chunks.iter().map(String::as_str)));
        prop_assert_eq!(&streamed.iter().map(|block| block.text.as_str()).collect::<String>(), &whole);
        prop_assert!(streamed.iter().all(|block| (1..=6144).contains(&block.text.len())));
        prop_assert_eq!(streamed, blocks([whole.as_str()]));

        let texts = |blocks: Vec<TextBlock>| blocks.into_iter().map(|block| block.text).collect::<Vec<_>>();
        let (all, half) = (fold_of(chunks.iter().map(String::as_str)), chunks.len().div_ceil(2));
        // The request and the response come before the chunks.
        let at_half = 2 + half as u32;
        prop_assert_eq!(texts(blocks_at(&all, at_half)), texts(blocks([chunks[..half].concat().as_str()])));
    }

    #[test]
    fn a_file_name_cannot_leave_its_folder(name in r#"(\.\.|/|\\|:|CON|a|\x00| |語){0,8}"#) {
        let saved = media::save_name(&Part::file(name.clone(), "image/png", vec![]), Some("image/png"), &name);
        let components: Vec<_> = std::path::Path::new(&saved).components().collect();
        prop_assert!(matches!(components[..], [std::path::Component::Normal(_)]) && !saved.contains(['\\', ':', '\0']), "{}", saved);
    }
}

#[test]
fn a_long_answer_is_cut_often_but_not_within_a_list() {
    let section = format!("## Steps\n\n{}", "1. Do this.\n\n    It belongs to the step.\n\n".repeat(10));
    assert_eq!(blocks([section.repeat(15).as_str()]).len(), 1);
    let blocks = blocks([section.repeat(100).as_str()]);
    assert!(blocks[1..].iter().all(|block| block.text.starts_with("## Steps") && block.text.len() <= 2048));
}

#[test]
fn a_cut_through_a_fence_or_a_table_reopens_it() {
    for (head, line, kind) in
        [("```rust\n", "let x = 1;\n\n", "codeBlock"), ("| a | b |\n| --- | --- |\n", "| 1 | 2 |\n", "table")]
    {
        let blocks = blocks([format!("{head}{}", line.repeat(2000)).as_str()]);
        let outermost = |block: &TextBlock| {
            json!(block.markup)
                .as_array()
                .unwrap()
                .iter()
                .map(|node| node["element"]["kind"].clone())
                .collect::<Vec<_>>()
        };
        assert!(blocks.len() > 2 && blocks.iter().all(|block| outermost(block) == [kind]));
    }
}

#[test]
fn markdown_keeps_html_as_text_and_links_bare_urls() {
    let markup = json!(
        blocks(["<script>\nx()\n</script>\n\n**a** <b> https://e.example/x.\n`http://no`\n\n| h |\n| --: |\n| 1 |"])[0]
            .markup
    );
    let kinds = [
        "codeBlock",
        "paragraph",
        "strong",
        "link",
        "break",
        "code",
        "table",
        "tableRow",
        "tableCell",
        "tableRow",
        "tableCell",
    ];
    assert_eq!((all(&markup, "kind"), all(&markup, "url")), (kinds.to_vec(), vec!["https://e.example/x"]));
    assert_eq!((&markup[0]["children"][0], &markup[1]["children"][2]), (&json!("<script>\n"), &json!("<b>")));
    let cells = [0, 1].map(|row| markup[2]["children"][row]["children"][0]["element"].clone());
    assert_eq!(
        cells,
        [true, false].map(|heading| json!({ "kind": "tableCell", "heading": heading, "align": "right" }))
    );
}

#[test]
fn markdown_nested_thousands_deep_is_flattened_and_keeps_its_words() {
    let markup = json!(blocks([format!("{} deep", ">".repeat(5000)).as_str()])[0].markup);
    assert_eq!((all(&markup, "kind").len(), markup.to_string().contains("deep")), (24, true));
}

#[test]
fn a_large_document_opens_at_its_top_and_keeps_every_digit() {
    let document =
        format!(r#"{{"rows":[{}],"end":"\u8a9e"}}"#, vec![r#"{"id":12345678901234567890123}"#; 1000].join(","));
    let rows = |toggled: &[u32]| json_tree::rows(document.as_bytes(), toggled, Window::ALL).unwrap().items;
    let text = |row: &JsonRow| (row.key.clone().unwrap_or_default(), row.text.clone());
    let closed = rows(&[]);
    assert_eq!(
        (closed.len(), text(&closed[1]), text(&closed[1002])),
        (1003, ("rows".into(), "[1000 items]".into()), ("end".into(), "\"語\"".into()))
    );
    assert_eq!(text(&rows(&[closed[2].node])[3]), ("id".into(), "12345678901234567890123".into()));
    assert_eq!(rows(&[closed[1].node]).len(), 3);
}

#[test]
fn the_bytes_outrank_the_declared_type_only_for_what_can_be_previewed() {
    let cases: [(&[u8], &str, &str); 4] = [
        (b"\x89PNG\r\n\x1a\n", "application/octet-stream", "image/png"),
        (b"%PDF-1.4\n", "text/plain", "application/pdf"),
        (b"BMW,2027\n", "text/csv; charset=utf-8", "text/csv"),
        (b"PK\x03\x04\0\0", "application/x-slides", "application/x-slides"),
    ];
    for (bytes, declared, found) in cases {
        assert_eq!(media::media_type(&Part::file("file", declared, bytes)).as_deref(), Some(found));
    }
}

#[test]
fn an_endpoint_is_judged_against_where_its_card_was() {
    for (card, named, flaw) in [
        ("https://shop.example", "https://api.shop.example", None),
        ("https://shop.example", "http://0.0.0.0:8000", Some(Flaw::Wildcard)),
        ("https://shop.example", "http://localhost:8000", Some(Flaw::Loopback)),
        ("https://shop.example", "http://[::ffff:127.0.0.1]", Some(Flaw::Loopback)),
        ("https://shop.example", "http://10.0.0.7", Some(Flaw::Private)),
        ("https://shop.example", "http://[fd00::7]", Some(Flaw::Private)),
        ("http://localhost:8000", "http://127.0.0.1:9000", None),
        ("http://localhost:8000", "http://agent:8000", Some(Flaw::Private)),
        ("http://agent:8000", "http://10.0.0.7:8000", None),
        ("http://10.0.0.7", "http://localhost", Some(Flaw::Loopback)),
    ] {
        assert_eq!(endpoint::flaw(&named.parse().unwrap(), Some(&card.parse().unwrap())), flaw, "{card} names {named}");
    }
}
