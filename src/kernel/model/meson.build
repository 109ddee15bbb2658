kernel_sources += files(
  'continuity.cpp',
  'doubles.cpp',
  'elimination_order.cpp',
  'enclosure.cpp',
  'formulas.cpp',
  'interval_matrix.cpp',
  'marginal.cpp',
  'model.cpp',
  'rank.cpp',
  'stages.cpp',
)
