limn_library(input
  SOURCES
    analyser.cpp
    audio_feed.cpp
    band_filter.cpp
    control_messages.cpp
    kick_detector.cpp
    midi_watch.cpp
    osc.cpp
    osc_router.cpp
    sound_analysis.cpp
  USES limn_scene)

# Apart, so that a program with no use for devices does not load their libraries.
limn_library(system_midi
  SOURCES system_midi.cpp
  USES limn_input
  HIDES portmidi::portmidi)
if(APPLE)
  target_link_libraries(limn_system_midi PRIVATE "-framework CoreMIDI" "-framework CoreFoundation")
endif()
