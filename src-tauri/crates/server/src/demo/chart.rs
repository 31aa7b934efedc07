//! Draws a region's revenue as a PNG bar chart.

use super::sales::{QUARTERS, Region};

const WIDTH: usize = 960;
const HEIGHT: usize = 640;
const BASELINE: usize = 560;
const PIXELS_PER_MILLION: usize = 5;
/// White, grid lines, earlier bars, the latest bar, labels.
const PALETTE: [u8; 15] = [255, 255, 255, 232, 234, 240, 165, 168, 247, 79, 70, 229, 75, 85, 104];

/// Five columns by seven rows, for the only characters that the labels use.
fn glyph(character: char) -> [u8; 7] {
    match character {
        '0' => [14, 17, 17, 17, 17, 17, 14],
        '1' => [4, 12, 4, 4, 4, 4, 14],
        '2' => [14, 17, 1, 2, 4, 8, 31],
        '3' => [14, 17, 1, 6, 1, 17, 14],
        '4' => [2, 6, 10, 18, 31, 2, 2],
        '5' => [31, 16, 30, 1, 1, 17, 14],
        '6' => [6, 8, 16, 30, 17, 17, 14],
        '7' => [31, 1, 2, 4, 4, 4, 4],
        '8' => [14, 17, 17, 14, 17, 17, 14],
        '9' => [14, 17, 17, 15, 1, 2, 12],
        _ => [14, 17, 17, 17, 21, 18, 13],
    }
}

struct Canvas(Vec<u8>);

impl Canvas {
    fn fill(&mut self, left: usize, top: usize, width: usize, height: usize, colour: u8) {
        for row in top..top + height {
            self.0[row * WIDTH + left..][..width].fill(colour);
        }
    }

    fn label(&mut self, text: &str, centre: usize, top: usize) {
        const DOT: usize = 5;
        let left = centre - (text.len() * 6 - 1) * DOT / 2;
        for (index, character) in text.chars().enumerate() {
            for (row, dots) in glyph(character).into_iter().enumerate() {
                for column in (0..5).filter(|column| dots & (16 >> column) != 0) {
                    self.fill(left + (index * 6 + column) * DOT, top + row * DOT, DOT, DOT, 4);
                }
            }
        }
    }
}

pub fn png(region: &Region) -> Vec<u8> {
    let mut canvas = Canvas(vec![0; WIDTH * HEIGHT]);
    for line in 0..=4 {
        canvas.fill(40, BASELINE - line * 25 * PIXELS_PER_MILLION, WIDTH - 80, 3, 1);
    }
    for (index, (quarter, revenue)) in QUARTERS.iter().zip(region.revenue).enumerate() {
        let (centre, height) = (165 + index * 210, revenue as usize * PIXELS_PER_MILLION);
        canvas.fill(centre - 65, BASELINE - height, 130, height, if index == 3 { 3 } else { 2 });
        canvas.label(&revenue.to_string(), centre, BASELINE - height - 52);
        canvas.label(quarter, centre, BASELINE + 22);
    }
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(&PALETTE[..]);
    encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(&canvas.0))
        .expect("the canvas has the stated size");
    bytes
}
