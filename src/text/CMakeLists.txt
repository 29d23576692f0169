limn_library(text
  SOURCES
    caption.cpp
    font.cpp
    layout.cpp
    outline.cpp
    raster.cpp
    runs.cpp
  USES limn_formats
  HIDES Freetype::Freetype fribidi::fribidi harfbuzz::harfbuzz utf8proc::utf8proc)
