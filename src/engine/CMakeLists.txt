limn_library(engine
  SOURCES
    engine.cpp
    event_loop.cpp
    osc_receiver.cpp
    plan_loader.cpp
    player.cpp
    program_path.cpp
    render_thread.cpp
    session_file.cpp
    show_folder.cpp
    show_reader.cpp
    status_file.cpp
    still.cpp
    venue.cpp
    vet/cache.cpp
    vet/child.cpp
    vet/test_card.cpp
    vet/trial.cpp
    vet/vetter.cpp
    vet/worker.cpp
  USES limn_input limn_render
  HIDES uv::uv)
