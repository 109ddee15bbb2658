core_sources += files(
  'search.cpp',
)
