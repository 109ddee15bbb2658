core_sources += files(
  'new_unit.cpp',
  'sharing.cpp',
  'spikes.cpp',
  'tolerance.cpp',
  'training.cpp',
)
