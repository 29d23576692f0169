limn_library(control
  SOURCES
    admission.cpp
    client.cpp
    connection_methods.cpp
    design_methods.cpp
    desk_methods.cpp
    media_methods.cpp
    methods.cpp
    output_methods.cpp
    server.cpp
    session.cpp
    show_methods.cpp
    site.cpp
    token.cpp
  USES limn_engine)
