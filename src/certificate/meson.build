replay_sources += files(
  'certificate.cpp',
  'recheck.cpp',
  'release.cpp',
  'replay.cpp',
  'shards.cpp',
)
