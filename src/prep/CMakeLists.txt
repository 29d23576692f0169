find_package(OpenCV CONFIG REQUIRED COMPONENTS calib3d core features2d imgcodecs imgproc video videoio)
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
limn_import(onnxruntime::onnxruntime onnxruntime/core/session/onnxruntime_cxx_api.h onnxruntime)

# A library of its own, so that `limn doctor` can check the models without what fetches or runs them.
limn_library(model_store SOURCES models/model_store.cpp models/sha256.cpp USES limn_platform HIDES OpenSSL::Crypto)

limn_library(prep
  SOURCES
    models/download.cpp
    models/fetch.cpp
    networks/dino.cpp
    networks/network.cpp
    networks/sam_decoder.cpp
    networks/sam_encoder.cpp
    networks/weights.cpp
    output_picture.cpp
    pack/colour_selection.cpp
    pack/depth_file.cpp
    pack/draft.cpp
    pack/edit.cpp
    pack/edit_by_ids.cpp
    pack/edit_by_strokes.cpp
    pack/edit_grid.cpp
    pack/edit_keep.cpp
    pack/label_colours.cpp
    pack/label_image.cpp
    pack/label_strokes.cpp
    pack/manifest.cpp
    pack/mask_folder.cpp
    pack/morphology.cpp
    pack/outline.cpp
    pack/overview.cpp
    pack/pack_folder.cpp
    pack/pack_history.cpp
    pack/patch.cpp
    pack/polygon_fill.cpp
    pack/proposal_store.cpp
    pack/reconcile.cpp
    pack/reframe.cpp
    pack/selections.cpp
    pack/shape.cpp
    pack/stroke_painter.cpp
    pack/strokes.cpp
    pack/trace.cpp
    photo/lit_area.cpp
    photo/match.cpp
    photo/photo_check.cpp
    photo/rectify.cpp
    photo/segment.cpp
    pictures.cpp
    progress.cpp
    scan/canvas_layout.cpp
    scan/code_map.cpp
    scan/decoder.cpp
    scan/denoise.cpp
    scan/depth_picture.cpp
    scan/field_fit.cpp
    scan/frame_sources.cpp
    scan/gains.cpp
    scan/joined_photo.cpp
    scan/markings.cpp
    scan/moved_outputs.cpp
    scan/output_scans.cpp
    scan/parallax.cpp
    scan/realign.cpp
    scan/realign_outputs.cpp
    scan/scan_steps.cpp
    scan/smooth_map.cpp
    scan/stored_scan.cpp
    scan/surface_view.cpp
    things/candidate.cpp
    things/find_alike.cpp
    things/find_prompted.cpp
    things/find_things.cpp
    things/fine_mask.cpp
    things/likeness.cpp
    things/partition.cpp
    things/sam_photo.cpp
    things/segmenter.cpp
    things/snap.cpp
    things/straighten.cpp
  USES limn_model_store limn_project limn_surface limn_warp ${OpenCV_LIBS}
  HIDES CURL::libcurl Eigen3::Eigen onnxruntime::onnxruntime)
target_link_libraries(limn_prep PRIVATE limn_camera_permission)
