find_package(OpenCV CONFIG REQUIRED COMPONENTS calib3d core features2d imgcodecs imgproc video videoio)
find_package(CURL REQUIRED)
limn_import(onnxruntime::onnxruntime onnxruntime/core/session/onnxruntime_cxx_api.h onnxruntime)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
limn_library(prep
  SOURCES ${sources}
  USES limn_project limn_surface limn_warp ${OpenCV_LIBS}
  HIDES CURL::libcurl Eigen3::Eigen onnxruntime::onnxruntime)
target_link_libraries(limn_prep PRIVATE limn_camera_permission)
