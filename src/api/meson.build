core_sources += files(
  'claims.cpp',
  'log_z.cpp',
)
