//! Small copies of large images. Handing the webview 25 MB stalls it for several frames, and it then keeps every pixel.

use std::io::Cursor;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageReader, ImageResult};
use lens_protocol::media::too_many_pixels;

const SMALL_BYTES: usize = 2 << 20;
/// Enough for the largest tile at two pixels to a point.
const WIDTH: u32 = 1800;
const HEIGHT: u32 = 560;

/// A PNG, or none if the image is small, or is one that only the webview may be able to decode.
pub fn of(bytes: &[u8]) -> Option<Vec<u8>> {
    if bytes.len() <= SMALL_BYTES || too_many_pixels(bytes).is_some() { None } else { shrink(bytes).ok() }
}

fn shrink(bytes: &[u8]) -> ImageResult<Vec<u8>> {
    let mut decoder = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?.into_decoder()?;
    let (orientation, profile) = (decoder.orientation()?, decoder.icc_profile()?);
    let whole = DynamicImage::from_decoder(decoder)?;
    let mut small = whole.thumbnail(WIDTH.min(whole.width()), HEIGHT.min(whole.height()));
    small.apply_orientation(orientation);
    let mut png = Vec::new();
    let mut encoder = PngEncoder::new(&mut png);
    if let Some(profile) = profile {
        encoder.set_icc_profile(profile).map_err(image::ImageError::Unsupported)?;
    }
    small.write_with_encoder(encoder).map(|()| png)
}

#[cfg(test)]
mod tests {
    use image::codecs::jpeg::JpegEncoder;
    use image::{GenericImageView, Rgb, RgbImage};

    use super::*;

    /// EXIF with one field, which says to turn the picture a quarter clockwise.
    const TURNED: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";

    #[test]
    fn a_large_photograph_is_shrunk_and_stands_as_its_camera_was_held() {
        let red_on_the_left = RgbImage::from_fn(1400, 700, |x, _| Rgb(if x < 700 { [255, 0, 0] } else { [0, 0, 255] }));
        let mut jpeg = Vec::new();
        let mut encoder = JpegEncoder::new(&mut jpeg);
        encoder.set_exif_metadata(TURNED.into()).unwrap();
        red_on_the_left.write_with_encoder(encoder).unwrap();
        assert_eq!(of(&jpeg), None);

        jpeg.resize(SMALL_BYTES + 1, 0);
        let small = image::load_from_memory(&of(&jpeg).unwrap()).unwrap();
        assert_eq!(small.dimensions(), (560, 1120));
        assert!(small.get_pixel(9, 9)[0] > 200 && small.get_pixel(9, 1110)[2] > 200);
        assert_eq!(of(&jpeg[2..].repeat(2)), None);
    }
}
