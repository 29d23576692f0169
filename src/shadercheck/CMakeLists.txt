limn_library(shadercheck
  SOURCES
    min_stable_duration.cpp
    shader_benchmark.cpp
    shader_validator.cpp
    thumbnail.cpp
    validation_cache.cpp
    validation_request.cpp
    validator_process.cpp
    worker.cpp
  USES limn_render)
