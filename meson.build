project('boltzcheck', 'cpp',
  version: '0.3.0',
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

# Each least version is the oldest that was tried. FLINT 2 and MPFI have no pkg-config file to ask.
flint = cpp.find_library('flint')
flint_version = cpp.get_define('FLINT_VERSION', prefix: '#include <flint/flint.h>').strip('"')
assert(flint_version.version_compare('>= 2.9'), 'FLINT 2.9 or later is needed; found ' + flint_version)
mpfi = cpp.find_library('mpfi')
mpfi_version = cpp.get_define('MPFI_VERSION_STRING', prefix: '#include <mpfi.h>').strip('"')
assert(mpfi_version.version_compare('>= 1.5'), 'MPFI 1.5 or later is needed; found ' + mpfi_version)

libraries = [
  dependency('threads'),
  dependency('boost', version: '>= 1.74'),
  flint,
  mpfi,
  dependency('mpfr', version: '>= 4.2'),
  dependency('gmp', version: '>= 6.2'),
  dependency('fmt', version: '>= 9.1'),
  dependency('nlohmann_json', version: '>= 3.11'),
  dependency('eigen3', version: '>= 3.4', include_type: 'system'),
  dependency('libhwy', version: '>= 1.0'),
  dependency('tbb', version: '>= 2021.8'),
  cpp.find_library('tbbmalloc'),
  dependency('nettle', version: '>= 3.8'),
  dependency('zlib', version: '>= 1.2'),
  dependency('libzip', version: '>= 1.7'),
  dependency('matio', version: '>= 1.5.23', include_type: 'system'),
  dependency('hdf5-serial', version: '>= 1.10').partial_dependency(link_args: true),  # matio names its headers' folder.
  dependency('icu-uc', version: '>= 72'),
]

wheel = get_option('wheel')
subdir('proofs')
subdir('coq')
subdir('src')
if wheel
  interpreter = import('python').find_installation()
  pybind11 = dependency('pybind11', version: '>= 2.10', include_type: 'system')
  subdir('python/boltzcheck')
  subdir_done()
endif

boltzcheck = executable('boltzcheck', program_sources,
  dependencies: [core_dep, dependency('CLI11', version: '>= 2.1')],
  cpp_pch: 'pch/common.hpp',
  link_depends: layers_checked,
  override_options: standard + ['optimization=1'],  # It only parses flags and prints, and so builds sooner.
  install: true)

# It is offered no search, no report and nothing of the evaluator, so it cannot come to rest on them.
checker = executable('boltzcheck-check', 'src/checker/main.cpp',
  link_with: [prover, base, kernel],
  link_depends: layers_checked,
  install: true,
  kwargs: common)

# The program writes these from its own options.
manuals = []
datadir = get_option('datadir')
foreach file, how : meson.can_run_host_binaries() ? {
  'boltzcheck.1': [['--man'], get_option('mandir') / 'man1'],
  'boltzcheck.bash': [['--completion', 'bash'], datadir / 'bash-completion/completions'],
  '_boltzcheck': [['--completion', 'zsh'], datadir / 'zsh/site-functions'],
  'boltzcheck.fish': [['--completion', 'fish'], datadir / 'fish/vendor_completions.d'],
} : {}
  manuals += custom_target(file, output: file, command: [boltzcheck, how[0]], capture: true,
    install: true, install_dir: how[1])
endforeach
install_subdir('editors', install_dir: datadir / 'boltzcheck')

install_subdir('include/boltzcheck', install_dir: get_option('includedir'))
install_subdir('proofs', install_dir: get_option('datadir') / 'boltzcheck',
  exclude_files: ['meson.build', 'releases.txt'])
import('pkgconfig').generate(core,
  description: 'Exact and symbolic checks of RBM and deep belief net theory')

if not meson.is_subproject() and not get_option('tests').disabled()
  interpreter = import('python').find_installation(get_option('test_python'), required: false)
  pybind11 = dependency('pybind11', version: '>= 2.10', include_type: 'system', required: false)
  # Without them the package's tests fail, and nothing else does.
  python_module = []
  if interpreter.found() and pybind11.found() and interpreter.dependency(required: false).found()
    subdir('python/boltzcheck')
  endif
  subdir('tests')
  subdir('bench')
endif
