find_package(OpenCV CONFIG REQUIRED COMPONENTS calib3d core features2d imgcodecs imgproc video videoio)
find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
limn_import(onnxruntime::onnxruntime onnxruntime/core/session/onnxruntime_cxx_api.h onnxruntime)

# A library of its own, so that `limn doctor` can check the models without what fetches or runs them.
limn_library(model_store SOURCES models/model_store.cpp models/sha256.cpp USES limn_platform HIDES OpenSSL::Crypto)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources models/model_store.cpp models/sha256.cpp)
limn_library(prep
  SOURCES ${sources}
  USES limn_model_store limn_project limn_surface limn_warp ${OpenCV_LIBS}
  HIDES CURL::libcurl Eigen3::Eigen onnxruntime::onnxruntime)
target_link_libraries(limn_prep PRIVATE limn_camera_permission)
