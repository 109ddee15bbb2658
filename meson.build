project('boltzcheck', 'cpp',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 0.61',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'optimization=2', 'warning_level=2'])

cpp = meson.get_compiler('cpp')
python = find_program('python3')

# The error bounds of the floating-point kernels count each rounding, so the compiler may fuse none.
add_project_arguments('-ffp-contract=off', language: 'cpp')

# The library is position-independent. Without this, no call within it could be inlined.
add_project_arguments(cpp.get_supported_arguments('-fno-semantic-interposition'), language: 'cpp')

# Before version 0.63, Meson gives a subproject its parent's standard.
standard = ['cpp_std=c++20']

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
  dependency('zlib'),
  dependency('libzip'),
  dependency('matio', include_type: 'system'),
  dependency('hdf5-serial').partial_dependency(link_args: true),  # matio names its headers' folder.
  dependency('icu-uc'),
  dependency('icu-i18n'),
]

wheel = get_option('wheel')
subdir('proofs')
subdir('src')
if wheel
  interpreter = import('python').find_installation()
  pybind11 = dependency('pybind11', include_type: 'system')
  subdir('python/boltzcheck')
  subdir_done()
endif

boltzcheck = executable('boltzcheck', program_sources,
  dependencies: core_dep,
  override_options: standard,
  install: true)

install_subdir('include/boltzcheck', install_dir: get_option('includedir'))
install_subdir('proofs', install_dir: get_option('datadir') / 'boltzcheck',
  exclude_files: ['meson.build', 'releases.txt'])
import('pkgconfig').generate(core,
  description: 'Exact and symbolic checks of RBM and deep belief net theory')

if not meson.is_subproject() and not get_option('tests').disabled()
  interpreter = import('python').find_installation(get_option('test_python'), required: false)
  pybind11 = dependency('pybind11', include_type: 'system', required: false)
  # Without them the package's tests fail, and nothing else does.
  python_module = []
  if interpreter.found() and pybind11.found() and interpreter.dependency(required: false).found()
    subdir('python/boltzcheck')
  endif
  subdir('tests')
  subdir('bench')
endif
