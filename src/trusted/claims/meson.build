trusted_sources += files(
  'evidence.cpp',
  'parameters.cpp',
  'result.cpp',
  'route.cpp',
  'stored_value.cpp',
  'walk.cpp',
  'witnesses.cpp',
)
