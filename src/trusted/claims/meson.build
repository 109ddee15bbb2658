trusted_sources += files(
  'evidence.cpp',
  'instance.cpp',
  'parameters.cpp',
  'result.cpp',
  'route.cpp',
  'stored_value.cpp',
  'walk.cpp',
  'witnesses.cpp',
)
