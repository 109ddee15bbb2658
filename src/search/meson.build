core_sources += files(
  'challenge.cpp',
  'decide.cpp',
  'finders.cpp',
)
