find_package(OpenCV CONFIG REQUIRED COMPONENTS calib3d core features2d imgcodecs imgproc video videoio)

limn_library(prep
  SOURCES
    output_picture.cpp
    pack/draft.cpp
    pack/edit.cpp
    pack/label_colours.cpp
    pack/label_image.cpp
    pack/mask_folder.cpp
    pack/overview.cpp
    pack/pack_folder.cpp
    pack/reconcile.cpp
    pack/reframe.cpp
    pack/selections.cpp
    pack/strokes.cpp
    photo/lit_area.cpp
    photo/match.cpp
    photo/rectify.cpp
    photo/segment.cpp
    pictures.cpp
    scan/decoder.cpp
    scan/frame_sources.cpp
    scan/realign.cpp
    scan/smooth_map.cpp
    scan/stored_scan.cpp
  USES limn_project limn_surface limn_warp ${OpenCV_LIBS}
  HIDES Eigen3::Eigen)
target_link_libraries(limn_prep PRIVATE limn_camera_permission)
