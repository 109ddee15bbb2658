core_sources += files(
  'build.cpp',
  'depth.cpp',
  'evaluate.cpp',
  'evaluate_exactly.cpp',
  'experiment.cpp',
  'improve.cpp',
  'sharing_error.cpp',
  'statistics.cpp',
  'written_model.cpp',
)
