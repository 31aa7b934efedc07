//! Lays a region's report out as a two-page PDF.

use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

use super::sales::{QUARTERS, Region};

const REGULAR: Name<'_> = Name(b"Regular");
const BOLD: Name<'_> = Name(b"Bold");

fn write(page: &mut Content, font: Name<'_>, size: f32, (x, y): (f32, f32), text: &str) {
    page.set_fill_rgb(0.1, 0.12, 0.17)
        .begin_text()
        .set_font(font, size)
        .next_line(x, y)
        .show(Str(text.as_bytes()))
        .end_text();
}

fn bar(page: &mut Content, (x, y): (f32, f32), (width, height): (f32, f32)) {
    page.set_fill_rgb(0.31, 0.27, 0.9).rect(x, y, width, height).fill_nonzero();
}

fn page(title: &str, subtitle: &str) -> Content {
    let mut page = Content::new();
    bar(&mut page, (0.0, 826.0), (595.0, 16.0));
    write(&mut page, BOLD, 34.0, (56.0, 750.0), title);
    write(&mut page, REGULAR, 18.0, (56.0, 716.0), subtitle);
    write(
        &mut page,
        REGULAR,
        11.0,
        (56.0, 48.0),
        "Written by the scripted demo agent of A2A Lens. The figures are invented.",
    );
    page
}

fn revenue_page(region: &Region) -> Content {
    let mut page =
        page("Market report", &format!("{}: revenue grew {}% in the third quarter", region.name, region.growth()));
    for (index, (quarter, revenue)) in QUARTERS.iter().zip(region.revenue).enumerate() {
        let (x, height) = (66.0 + index as f32 * 122.0, revenue as f32 * 2.6);
        bar(&mut page, (x, 390.0), (90.0, height));
        write(&mut page, BOLD, 16.0, (x + 24.0, 400.0 + height), &format!("${revenue}M"));
        write(&mut page, REGULAR, 16.0, (x + 34.0, 364.0), quarter);
    }
    page
}

fn markets_page(region: &Region) -> Content {
    let mut page = page("Growth by market", "Third quarter, on the quarter before");
    for (index, (market, growth)) in region.markets.into_iter().enumerate() {
        let (y, width) = (640.0 - index as f32 * 52.0, growth as f32 * 11.0);
        write(&mut page, REGULAR, 16.0, (56.0, y + 8.0), market);
        bar(&mut page, (180.0, y), (width, 28.0));
        write(&mut page, BOLD, 16.0, (190.0 + width, y + 8.0), &format!("{growth}%"));
    }
    page
}

pub fn pdf(region: &Region) -> Vec<u8> {
    let [catalog, tree, regular, bold, first, first_content, second, second_content] =
        [1, 2, 3, 4, 5, 6, 7, 8].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([first, second]).count(2);
    pdf.type1_font(regular).base_font(Name(b"Helvetica"));
    pdf.type1_font(bold).base_font(Name(b"Helvetica-Bold"));
    for (id, content_id, content) in
        [(first, first_content, revenue_page(region)), (second, second_content, markets_page(region))]
    {
        pdf.stream(content_id, &content.finish());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, 595.0, 842.0)).contents(content_id);
        page.resources().fonts().pair(REGULAR, regular).pair(BOLD, bold);
    }
    pdf.finish()
}
