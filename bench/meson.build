# The peers that bench/run needs. Nothing here is built by default.

executable('peak_rate', 'peak_rate.cpp', dependencies: dependency('libhwy'), build_by_default: false)

arb = cpp.find_library('flint-arb', required: false)
if arb.found() or cpp.has_header('flint/arb.h')
  executable('arb_log_z', 'arb_log_z.cpp', dependencies: [arb, cpp.find_library('flint')], build_by_default: false)
endif
