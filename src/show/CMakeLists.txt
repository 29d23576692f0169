limn_library(show
  SOURCES
    control_learner.cpp
    cue_dispatcher.cpp
    hours.cpp
    playlist.cpp
    playlist_runner.cpp
    restart_points.cpp
    rollback_guard.cpp
    show.cpp
    show_clock.cpp
    start_plan.cpp
    switcher.cpp
  USES limn_base)
