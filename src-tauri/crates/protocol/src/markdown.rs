//! Parses Markdown into a tree that the window only has to draw. Nothing in the tree is HTML.

use linkify::{LinkFinder, LinkKind};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};

use crate::view::{Align, Element, Markup};

/// Deeper structure is flattened, so that neither side can be made to overflow its stack.
const MAX_DEPTH: usize = 24;

#[derive(Default)]
struct Builder {
    root: Vec<Markup>,
    /// The elements that are open, outermost first.
    open: Vec<(Element, Vec<Markup>)>,
    flattened: usize,
    alignments: Vec<Alignment>,
}

pub fn parse(text: &str) -> Vec<Markup> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_OLD_FOOTNOTES;
    let mut builder = Builder::default();
    for event in TextMergeStream::new(Parser::new_ext(text, options)) {
        match event {
            Event::Start(_) if builder.open.len() == MAX_DEPTH => builder.flattened += 1,
            Event::Start(tag) => builder.start(tag),
            Event::End(_) if builder.flattened > 0 => builder.flattened -= 1,
            Event::End(_) => builder.end(),
            Event::Text(text) => builder.text(&text),
            Event::Code(code) => builder.leaf(Element::Code, &code),
            // People expect a model's single line breaks to show.
            Event::SoftBreak | Event::HardBreak => builder.leaf(Element::Break, ""),
            Event::FootnoteReference(label) => builder.add(Markup::Text(format!("[{label}]"))),
            Event::Rule => builder.leaf(Element::Rule, ""),
            Event::TaskListMarker(done) => builder.leaf(Element::Checkbox { done }, ""),
            Event::Html(text) | Event::InlineHtml(text) | Event::InlineMath(text) | Event::DisplayMath(text) => {
                builder.add(Markup::Text(text.into_string()));
            }
        }
    }
    builder.root
}

impl Builder {
    fn add(&mut self, markup: Markup) {
        self.open.last_mut().map_or(&mut self.root, |(_, children)| children).push(markup);
    }

    fn leaf(&mut self, element: Element, text: &str) {
        let children = (!text.is_empty()).then(|| Markup::Text(text.into())).into_iter().collect();
        self.add(Markup::Element { element, children });
    }

    /// Bare URLs become links, except where the text is code or a link already.
    fn text(&mut self, text: &str) {
        let is_literal = |(element, _): &(Element, _)| {
            matches!(element, Element::CodeBlock { .. } | Element::Link { .. } | Element::Image { .. })
        };
        if !text.contains("://") || self.open.iter().any(is_literal) {
            return self.add(Markup::Text(text.into()));
        }
        for span in LinkFinder::new().kinds(&[LinkKind::Url]).spans(text) {
            match span.kind() {
                Some(_) => self.leaf(Element::Link { url: span.as_str().into() }, span.as_str()),
                None => self.add(Markup::Text(span.as_str().into())),
            }
        }
    }

    fn start(&mut self, tag: Tag<'_>) {
        let element = match tag {
            Tag::Heading { level, .. } => Element::Heading { level: level as u8 },
            Tag::BlockQuote(_) => Element::Quote,
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => Element::CodeBlock {
                language: info.split([' ', ',']).next().filter(|name| !name.is_empty()).map(String::from),
            },
            Tag::CodeBlock(_) | Tag::HtmlBlock => Element::CodeBlock { language: None },
            Tag::List(start) => Element::List { start: start.map(|first| first as u32) },
            Tag::FootnoteDefinition(label) => {
                return self.open.push((Element::Quote, vec![Markup::Text(format!("[{label}]"))]));
            }
            Tag::Item => Element::Item,
            Tag::Table(alignments) => {
                self.alignments = alignments;
                Element::Table
            }
            Tag::TableHead | Tag::TableRow => Element::TableRow,
            Tag::TableCell => self.cell(),
            Tag::Emphasis => Element::Emphasis,
            Tag::Strong => Element::Strong,
            Tag::Strikethrough => Element::Strikethrough,
            Tag::Link { dest_url, .. } => Element::Link { url: dest_url.into_string() },
            Tag::Image { dest_url, .. } => Element::Image { url: dest_url.into_string() },
            _ => Element::Paragraph,
        };
        self.open.push((element, Vec::new()));
    }

    fn cell(&self) -> Element {
        let mut counts = self.open.iter().rev().map(|(_, children)| children.len());
        let (column, row) = (counts.next().unwrap_or_default(), counts.next().unwrap_or_default());
        let align = match self.alignments.get(column) {
            Some(Alignment::Center) => Align::Center,
            Some(Alignment::Right) => Align::Right,
            _ => Align::Left,
        };
        Element::TableCell { heading: row == 0, align }
    }

    fn end(&mut self) {
        if let Some((element, children)) = self.open.pop() {
            self.add(Markup::Element { element, children });
        }
    }
}
