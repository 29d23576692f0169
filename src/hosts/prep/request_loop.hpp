#pragma once

namespace limn::hosts {

/// Answers an engine's requests, one at a time, on the socket that is this process's standard input. Each message is a
/// line of JSON. Before an answer come any number of {"progress": {"task", "done", "total"}, "saving": BOOL}.
///
/// An empty line, or the socket's closing, ends the process. Work that is saving is finished and answered first.
void serve_engine();

}  // namespace limn::hosts
