limn_library(sound
  SOURCES
    card_clock.cpp
    decoded_sound.cpp
    leg_follower.cpp
    leg_sound.cpp
    mixer.cpp
    output.cpp
    player.cpp
    sound_cache.cpp
  USES limn_scene limn_show)
