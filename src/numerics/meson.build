replay_sources += files(
  'block.cpp',
  'chunk.cpp',
  'distribution.cpp',
  'net_sums.cpp',
  'parallel_sum.cpp',
  'precise_form.cpp',
  'product_form.cpp',
  'rbm_sums.cpp',
  'scaled.cpp',
  'total.cpp',
)
