project('boltzcheck', 'cpp',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 0.61',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'optimization=2', 'warning_level=2'])

cpp = meson.get_compiler('cpp')
python = find_program('python3')

# The error bounds of the floating-point kernels count each rounding, so the compiler may fuse none.
add_project_arguments('-ffp-contract=off', language: 'cpp')

libraries = [
  dependency('threads'),
  dependency('boost'),
  cpp.find_library('flint'),
  cpp.find_library('mpfi'),
  dependency('mpfr'),
  dependency('gmp'),
  dependency('fmt'),
  dependency('nlohmann_json'),
  dependency('libhwy'),
  dependency('tbb'),
  dependency('nettle'),
  dependency('libzip'),
  dependency('matio', include_type: 'system'),
]

subdir('proofs')
subdir('src')
boltzcheck = executable('boltzcheck', program_sources, dependencies: core_dep, install: true)

if not meson.is_subproject() and not get_option('tests').disabled()
  subdir('tests')
endif
