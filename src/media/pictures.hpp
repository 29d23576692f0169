#pragma once

namespace limn::media {

/// Lets decode_picture() read more than PNG and JPEG: HEIC, AVIF, WebP, TIFF, and FFmpeg's other pictures. Call it
/// before any thread starts.
void add_picture_decoders();

}  // namespace limn::media
