core_sources += files(
  'decide.cpp',
  'finders.cpp',
)
