//! Pasting files and images, which WebKitGTK does not hand to the page.

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use lens_app::Attachments;
use lens_app::types::Attachment;
use lens_protocol::problem::{Problem, ProblemKind};

/// The copied files if there are any, or else the copied image; none if the clipboard holds neither.
pub fn attach(attachments: &Attachments) -> Result<Vec<Attachment>, Problem> {
    let unreadable = |error: &dyn std::error::Error| {
        Problem::new(ProblemKind::Input, "Could not paste").cause(error).remedy("Attach the file with the File button.")
    };
    let mut clipboard = arboard::Clipboard::new().map_err(|error| unreadable(&error))?;
    if let Some(paths) = clipboard.get().file_list().ok().filter(|paths| !paths.is_empty()) {
        // File managers end each line of the list with CRLF, of which the library leaves the CR.
        return paths
            .iter()
            .map(|path| attachments.add_path(path.to_string_lossy().trim_end_matches('\r').as_ref()))
            .collect();
    }
    let Ok(image) = clipboard.get_image() else { return Ok(Vec::new()) };
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes)
        .write_image(&image.bytes, image.width as u32, image.height as u32, ExtendedColorType::Rgba8)
        .map_err(|error| unreadable(&error))?;
    Ok(vec![attachments.add_bytes("pasted.png".into(), "image/png", bytes)?])
}
